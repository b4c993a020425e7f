package match

import (
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
)

// GameType is what a game class says about its matches.
type GameType struct {
	Name   string // short, such as "CTF"
	Teams  bool
	Ranked bool // false where the scores cannot be rebuilt from the log
	known  bool
}

// gameTypes is keyed by class name alone, because mods put their version into the package name.
var gameTypes = map[string]struct {
	name  string
	teams bool
}{
	"xdeathmatch":          {"DM", false},
	"deathmatch":           {"DM", false},
	"xlastmanstandinggame": {"LMS", false},
	"xmutantgame":          {"Mutant", false},
	"arenamaster":          {"ArenaMaster", false},
	"xteamgame":            {"TDM", true},
	"teamgame":             {"TDM", true},
	"xctfgame":             {"CTF", true},
	"ctfgame":              {"CTF", true},
	"xvehiclectfgame":      {"VCTF", true},
	"instagibctf":          {"iCTF", true},
	"xbombingrun":          {"BR", true},
	"xdoubledom":           {"DOM", true},
	"onsonslaughtgame":     {"ONS", true},
	"asgameinfo":           {"AS", true},
	"invasion":             {"Invasion", true},
	"teamarenamaster":      {"TAM", true},
	"freon":                {"Freon", true},
}

// GameTypeOf describes a game class such as "XGame.xCTFGame". An unknown one is named after its class, and Teams is a guess.
func GameTypeOf(class string) GameType {
	name := class[strings.LastIndexByte(class, '.')+1:]
	lower := strings.ToLower(name)
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
	}
	ranked := !mentions("invasion", "mutant")
	if stock, ok := gameTypes[lower]; ok {
		return GameType{Name: stock.name, Teams: stock.teams, Ranked: ranked, known: true}
	}
	if name == "" {
		name = class
	}
	return GameType{Name: name, Teams: mentions("team", "ctf", "onslaught", "assault", "freon", "clanarena"), Ranked: ranked}
}

// IsUnique reports whether the game cannot write this line twice with the same time. Nobody dies or scores a goal twice in a second.
func IsUnique(g GameType, text string) bool {
	_, tag, rest := logtext.CutHead(text)
	last := rest[strings.LastIndexByte(rest, '\t')+1:]
	switch tag {
	case "K", "TK", "D", "PA", "PP", "EG":
		return true
	case "P":
		return last == "first_blood" || strings.HasPrefix(last, "spree_") || strings.HasPrefix(last, "multikill_")
	case "G":
		name, _ := logtext.CutTab(rest)
		return slices.Contains([]string{"flag_taken", "flag_dropped", "flag_captured", "flag_returned"}, name) ||
			strings.HasPrefix(name, "AS_") || strings.HasSuffix(name, "_Trophy")
	case "S", "T":
		return slices.Contains([]string{"self_frag", "ObjectiveScore", "enemy_core_destroyed", "pair_of_round_winner", "dom_teamscore", "reset"}, last) ||
			strings.HasPrefix(last, "flag_") || strings.HasPrefix(last, "ball_") || strings.HasSuffix(last, "_powercore_destroyed") ||
			last == "tdm_frag" && g.isTeamArena()
	}
	return false
}

func (g GameType) isTeamArena() bool { return g.Name == "TAM" || g.Name == "Freon" }

func (g GameType) isClanArena() bool { return strings.EqualFold(g.Name, "UTComp_ClanArena") }
