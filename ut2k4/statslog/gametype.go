package statslog

import (
	"slices"
	"strings"
)

// GameType is what a game class says about its matches.
type GameType struct {
	Name   string // short, such as "CTF"
	Teams  bool
	Ranked bool // false where the scores cannot be rebuilt from the log
	known  bool
}

// gameTypes is keyed by class name alone, for mods put their version in the package's.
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

// GameTypeOf describes a game class such as "XGame.xCTFGame". An unknown one is named after its class,
// and Teams is a guess from that name; a Log improves on it with what the server reports.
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
