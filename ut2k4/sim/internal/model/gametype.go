package model

import (
	"slices"
	"strings"
)

// GameType is one of the game types that the simulator plays.
type GameType int

// The game types.
const (
	CTF GameType = iota
	InstagibCTF
	VehicleCTF
	BombingRun
	DoubleDomination
	Onslaught
	Assault
	TeamDeathmatch
	Deathmatch
	LastManStanding
	TAM   // 3SPN's Team ArenaMaster
	Freon // TAM in which the dead freeze, and can be thawed
)

// GameClass has the default properties of a game type's script class.
type GameClass struct {
	Class, Name string
	Parents     string // the classes between it and DeathMatch, separated by spaces
	GoalScore   int
	NetWait     int // seconds
	TimeLimit   int // minutes; 0 if the game type ignores the time limit
}

var gameClasses = [...]GameClass{
	CTF:              {"XGame.xCTFGame", "Capture the Flag", "CTFGame TeamGame", 3, 5, 20},
	InstagibCTF:      {"XGame.InstagibCTF", "Instagib CTF", "xCTFGame CTFGame TeamGame", 3, 5, 20},
	VehicleCTF:       {"XGame.xVehicleCTFGame", "Vehicle CTF", "xCTFGame CTFGame TeamGame", 3, 5, 20},
	BombingRun:       {"XGame.xBombingRun", "Bombing Run", "TeamGame", 15, 5, 20},
	DoubleDomination: {"XGame.xDoubleDom", "Double Domination", "TeamGame", 3, 5, 20},
	Onslaught:        {"Onslaught.ONSOnslaughtGame", "Onslaught", "TeamGame", 3, 15, 20},
	Assault:          {"UT2k4Assault.ASGameInfo", "Assault", "TeamGame", 0, 15, 10},
	TeamDeathmatch:   {"XGame.xTeamGame", "Team DeathMatch", "TeamGame", 60, 5, 20},
	Deathmatch:       {"XGame.xDeathMatch", "DeathMatch", "", 25, 5, 20},
	LastManStanding:  {"BonusPack.xLastManStandingGame", "Last Man Standing", "xDeathMatch", 0, 10, 20},
	TAM:              {"WS3SPN.TeamArenaMaster", "Team ArenaMaster", "Team_GameBase TeamGame", 10, 5, 0},
	Freon:            {"WS3SPN.Freon", "Freon", "TeamArenaMaster Team_GameBase TeamGame", 10, 5, 0},
}

// ClassOf returns the script class of a game type.
func ClassOf(g GameType) *GameClass { return &gameClasses[g] }

// FindGameType returns the game type of a script class such as "XGame.xCTFGame", ignoring case.
func FindGameType(class string) (GameType, bool) {
	i := slices.IndexFunc(gameClasses[:], func(g GameClass) bool { return strings.EqualFold(g.Class, class) })
	return GameType(i), i >= 0
}

// String returns the name that the game shows.
func (g GameType) String() string { return gameClasses[g].Name }

// Class returns the script class, with its package.
func (g GameType) Class() string { return gameClasses[g].Class }

// TeamGame reports whether red plays blue.
func (g GameType) TeamGame() bool { return g != Deathmatch && g != LastManStanding }

// Is3SPN reports whether the game type is from the 3SPN mod, and so is played in rounds with one life each.
func (g GameType) Is3SPN() bool { return g == TAM || g == Freon }

// Map is one entry of a map list.
type Map struct {
	Name, Title string
	Type        GameType
}

var stockMaps = []Map{
	{"CTF-FaceClassic", "Face Classic", CTF},
	{"DM-Rankin", "Rankin", TeamDeathmatch},
	{"BR-Anubis", "Anubis", BombingRun},
	{"ONS-Torlan", "Torlan", Onslaught},
	{"DM-Deck17", "Deck 17", Deathmatch},
	{"DOM-SunTemple", "Sun Temple", DoubleDomination},
	{"AS-Convoy", "Convoy", Assault},
	{"CTF-Grendelkeep", "Grendelkeep", CTF},
	{"DM-Morpheus3", "Morpheus 3", LastManStanding},
	{"DM-Antalus", "Antalus", TeamDeathmatch},
	{"CTF-Citadel", "Citadel", InstagibCTF},
	{"ONS-Primeval", "Primeval", Onslaught},
	{"VCTF-Proving", "Proving Ground", VehicleCTF},
	{"CTF-Orbital2", "Orbital 2", CTF},
	{"DM-Goliath", "Goliath", TAM},
	{"DM-Asbestos", "Asbestos", Freon},
}

// FindMap looks for a map by name, ignoring case, in a server's map list and then among the stock maps.
func FindMap(list []Map, name string) (Map, bool) {
	for _, m := range slices.Concat(list, stockMaps) {
		if strings.EqualFold(m.Name, name) {
			return m, true
		}
	}
	return Map{}, false
}

// MapsOf returns a map list of these game types, or of all the stock ones if none is named.
func MapsOf(types ...GameType) []Map {
	return slices.DeleteFunc(slices.Clone(stockMaps), func(m Map) bool {
		return !slices.Contains(types, m.Type) && (len(types) > 0 || m.Type.Is3SPN())
	})
}
