package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// consoleCommand is Actor.ConsoleCommand. That is native code, so this follows what admins report of it:
// "|" starts another command, get reads a class's default, getall the live objects, and set changes both.
func (l *level) consoleCommand(line string) string {
	var output strings.Builder
	for command := range strings.SplitSeq(line, "|") {
		args := append(strings.Fields(command), "", "", "", "")
		switch strings.ToLower(args[0]) {
		case "addbots":
			l.addBots(scriptInt(args[1]))
		case "addnamedbot":
			l.addNamedBot(args[1])
		case "killbots":
			l.killBots(scriptInt(args[1]))
		case "servertravel":
			mapName, class, _ := strings.Cut(strings.ToLower(args[1]), "?game=")
			l.travelTo(cmp.Or(class, l.Type.Class()), mapName)
		case "kick":
			if p := l.find(args[1]); p != nil {
				l.kick(p)
			}
		case "get", "getall", "set":
			output.WriteString(l.accessProperty(strings.ToLower(args[0]), args[1], args[2], args[3]))
		}
	}
	return output.String()
}

// scriptInt is the script's int(string): the leading digits, or 0.
func scriptInt(s string) int {
	var n int
	_, _ = fmt.Sscanf(s, "%d", &n)
	return n
}

// property is a script variable that the console can reach.
type property struct {
	name, class string
	get         func(*level) string
	set         func(*level, string) // nil where the simulator does not follow a change
	saved       bool                 // a config variable, which set also writes to the ini
}

var properties = []property{
	{
		name: "MinPlayers", class: "UnrealMPGameInfo", saved: true,
		get: func(l *level) string { return strconv.Itoa(l.MinPlayers) },
		set: func(l *level, v string) { l.MinPlayers = scriptInt(v) },
	},
	{
		name: "AdjustedDifficulty", class: "DeathMatch",
		get: func(l *level) string { return strconv.Itoa(l.adjustedDifficulty) + ".000000" },
		set: func(l *level, v string) { l.adjustedDifficulty = scriptInt(v) },
	},
	{
		name: "GameDifficulty", class: "GameInfo", saved: true,
		get: func(l *level) string { return strconv.Itoa(l.GameDifficulty) + ".000000" },
		set: func(l *level, v string) { l.GameDifficulty = scriptInt(v) },
	},
	{
		name: "bPlayersBalanceTeams", class: "TeamGame", saved: true,
		get: func(l *level) string { return scriptBool(!l.FreeSwitching) },
		set: func(l *level, v string) { l.FreeSwitching = !isTrue(v) },
	},
	{
		name: "bBalanceTeams", class: "TeamGame", saved: true,
		get: func(l *level) string { return scriptBool(!l.UnevenBots) },
		set: func(l *level, v string) { l.UnevenBots = !isTrue(v) },
	},
	{name: "bPlayersVsBots", class: "DeathMatch", get: func(l *level) string { return scriptBool(l.VsBots) }},
	{name: "NumBots", class: "GameInfo", get: func(l *level) string { return strconv.Itoa(l.numBots) }},
	{name: "NumPlayers", class: "GameInfo", get: func(l *level) string { return strconv.Itoa(l.numPlayers) }},
	{name: "bGameEnded", class: "GameInfo", get: func(l *level) string { return scriptBool(l.phase == Over) }},
	{name: "bWaitingToStartMatch", class: "GameInfo", get: func(l *level) string { return scriptBool(l.phase == Pending) }},
	{name: "bMatchHasBegun", class: "GameReplicationInfo", get: func(l *level) string { return scriptBool(l.running() || l.phase == Over) }},
	{name: "bInWarmup", class: "UTComp_Warmup", get: func(l *level) string { return scriptBool(l.inWarmup()) }},
}

func isTrue(s string) bool { return strings.EqualFold(s, "true") || scriptInt(s) != 0 }

// inWarmup is UTComp_Warmup.bInWarmup, which is set from the moment the map loads.
func (l *level) inWarmup() bool { return l.Warmup > 0 && (l.phase == Pending || l.phase == Warmup) }

func withoutPackage(class string) string { return class[strings.LastIndex(class, ".")+1:] }

// lineage lists the classes of the level's one object of that class, from its own up, or nothing if there is none.
func (l *level) lineage(class string) []string {
	game := slices.Concat([]string{withoutPackage(l.Type.Class())}, strings.Fields(gameClasses[l.Type].parents),
		[]string{"DeathMatch", "UnrealMPGameInfo", "GameInfo"})
	objects := [][]string{game, {"GameReplicationInfo"}}
	if l.Warmup > 0 {
		objects = append(objects, []string{"UTComp_Warmup"})
	}
	for _, classes := range objects {
		if indexFold(classes, class) >= 0 {
			return classes
		}
	}
	return nil
}

func indexFold(list []string, s string) int {
	return slices.IndexFunc(list, func(entry string) bool { return strings.EqualFold(entry, s) })
}

func (l *level) accessProperty(verb, class, name, value string) string {
	lineage := l.lineage(withoutPackage(class))
	if lineage == nil {
		return "Unrecognized class " + class
	}
	inherited := lineage[indexFold(lineage, withoutPackage(class)):]
	i := slices.IndexFunc(properties, func(p property) bool {
		return strings.EqualFold(p.name, name) && slices.Contains(inherited, p.class)
	})
	if i < 0 {
		return "Unrecognized property " + name
	}
	prop, defaults := properties[i], &level{Rules: l.s.cfg.Rules}
	switch {
	case verb == "get":
		return prop.get(defaults)
	case verb == "getall":
		return fmt.Sprintf("0) %s.%s.%s = %s", l.Name, lineage[0], prop.name, prop.get(l))
	case prop.set != nil:
		prop.set(l, value)
		if prop.saved {
			prop.set(defaults, value)
			l.s.cfg.Rules = defaults.Rules
			l.s.stats.IniWrites++
		}
	}
	return ""
}
