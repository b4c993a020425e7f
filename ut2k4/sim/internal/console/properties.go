package console

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// property is a script variable that the console can reach.
type property struct {
	name, class string
	get         func(*world.Level) string
	set         func(*world.Level, string) // nil if the simulator ignores a change
	saved       bool                       // a config variable, which set also writes to the ini
}

var properties = []property{
	{
		name: "MinPlayers", class: "UnrealMPGameInfo", saved: true,
		get: func(l *world.Level) string { return strconv.Itoa(l.MinPlayers) },
		set: func(l *world.Level, v string) { l.MinPlayers = script.ParseInt(v) },
	},
	{
		name: "AdjustedDifficulty", class: "DeathMatch",
		get: func(l *world.Level) string { return strconv.Itoa(l.AdjustedDifficulty) + ".000000" },
		set: func(l *world.Level, v string) { l.AdjustedDifficulty = script.ParseInt(v) },
	},
	{
		name: "GameDifficulty", class: "GameInfo", saved: true,
		get: func(l *world.Level) string { return strconv.Itoa(l.GameDifficulty) + ".000000" },
		set: func(l *world.Level, v string) { l.GameDifficulty = script.ParseInt(v) },
	},
	{
		name: "bPlayersBalanceTeams", class: "TeamGame", saved: true,
		get: func(l *world.Level) string { return script.FormatBool(!l.FreeSwitching) },
		set: func(l *world.Level, v string) { l.FreeSwitching = !script.ParseBool(v) },
	},
	{
		name: "bBalanceTeams", class: "TeamGame", saved: true,
		get: func(l *world.Level) string { return script.FormatBool(!l.UnevenBots) },
		set: func(l *world.Level, v string) { l.UnevenBots = !script.ParseBool(v) },
	},
	{name: "bPlayersVsBots", class: "DeathMatch", get: func(l *world.Level) string { return script.FormatBool(l.VsBots) }},
	{name: "NumBots", class: "GameInfo", get: func(l *world.Level) string { return strconv.Itoa(l.NumBots) }},
	{name: "NumPlayers", class: "GameInfo", get: func(l *world.Level) string { return strconv.Itoa(l.NumPlayers) }},
	{name: "bGameEnded", class: "GameInfo", get: func(l *world.Level) string { return script.FormatBool(l.Phase == model.Over) }},
	{name: "bWaitingToStartMatch", class: "GameInfo", get: func(l *world.Level) string { return script.FormatBool(l.Phase == model.Pending) }},
	{name: "bMatchHasBegun", class: "GameReplicationInfo", get: func(l *world.Level) string { return script.FormatBool(l.Running() || l.Phase == model.Over) }},
	{name: "bInWarmup", class: "UTComp_Warmup", get: func(l *world.Level) string { return script.FormatBool(l.InWarmup()) }},
}

func withoutPackage(class string) string { return class[strings.LastIndex(class, ".")+1:] }

// findObject looks for the level's one object of a class, or of a subclass of it. It returns the object's own class,
// and the class that was asked for with all its ancestors. Both are empty if there is no such object.
func findObject(l *world.Level, class string) (own string, ancestry []string) {
	gameClasses := slices.Concat([]string{withoutPackage(l.Type.Class())}, strings.Fields(model.ClassOf(l.Type).Parents),
		[]string{"DeathMatch", "UnrealMPGameInfo", "GameInfo"})
	objects := [][]string{gameClasses, {"GameReplicationInfo"}}
	if l.Warmup > 0 {
		objects = append(objects, []string{"UTComp_Warmup"})
	}
	for _, classes := range objects {
		if i := slices.IndexFunc(classes, func(c string) bool { return strings.EqualFold(c, class) }); i >= 0 {
			return classes[0], classes[i:]
		}
	}
	return "", nil
}

// accessProperty runs get, which reads a class's default, getall, which reads the live object, or set, which changes both.
func accessProperty(g *game.Game, verb, class, name, value string) string {
	own, ancestry := findObject(g.Level, withoutPackage(class))
	if own == "" {
		return "Unrecognized class " + class
	}
	i := slices.IndexFunc(properties, func(p property) bool {
		return strings.EqualFold(p.name, name) && slices.Contains(ancestry, p.class)
	})
	if i < 0 {
		return "Unrecognized property " + name
	}
	prop, defaults := properties[i], &world.Level{Rules: g.Host.Ini}
	switch {
	case verb == "get":
		return prop.get(defaults)
	case verb == "getall":
		return fmt.Sprintf("0) %s.%s.%s = %s", g.Name, own, prop.name, prop.get(g.Level))
	case prop.set != nil:
		prop.set(g.Level, value)
		if prop.saved {
			prop.set(defaults, value)
			g.Host.Ini = defaults.Rules
			g.Host.Stats.IniWrites++
		}
	}
	return ""
}
