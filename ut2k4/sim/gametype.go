package sim

import "slices"

// GameType is a game type whose scores can be read from a log.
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

// gameClass is what a game type's script class fixes.
type gameClass struct {
	class, name string
	parents     string // the classes between it and DeathMatch
	goal        int    // GoalScore
	netWait     int
}

var gameClasses = [...]gameClass{
	CTF:              {"XGame.xCTFGame", "Capture the Flag", "CTFGame TeamGame", 3, 5},
	InstagibCTF:      {"XGame.InstagibCTF", "Instagib CTF", "xCTFGame CTFGame TeamGame", 3, 5},
	VehicleCTF:       {"XGame.xVehicleCTFGame", "Vehicle CTF", "xCTFGame CTFGame TeamGame", 3, 5},
	BombingRun:       {"XGame.xBombingRun", "Bombing Run", "TeamGame", 15, 5},
	DoubleDomination: {"XGame.xDoubleDom", "Double Domination", "TeamGame", 3, 5},
	Onslaught:        {"Onslaught.ONSOnslaughtGame", "Onslaught", "TeamGame", 3, 15},
	Assault:          {"UT2k4Assault.ASGameInfo", "Assault", "TeamGame", 0, 15},
	TeamDeathmatch:   {"XGame.xTeamGame", "Team DeathMatch", "TeamGame", 60, 5},
	Deathmatch:       {"XGame.xDeathMatch", "DeathMatch", "", 25, 5},
	LastManStanding:  {"BonusPack.xLastManStandingGame", "Last Man Standing", "xDeathMatch", 0, 10},
	TAM:              {"WS3SPN.TeamArenaMaster", "Team ArenaMaster", "Team_GameBase TeamGame", 10, 5},
	Freon:            {"WS3SPN.Freon", "Freon", "TeamArenaMaster Team_GameBase TeamGame", 10, 5},
}

// String returns the name that the game shows.
func (g GameType) String() string { return gameClasses[g].name }

// Class returns the script class, with its package.
func (g GameType) Class() string { return gameClasses[g].class }

// TeamGame reports whether red plays blue.
func (g GameType) TeamGame() bool { return g != Deathmatch && g != LastManStanding }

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

// MapsOf returns a map list of these game types, or of all the stock ones if none is named.
func MapsOf(types ...GameType) []Map {
	return slices.DeleteFunc(slices.Clone(stockMaps), func(m Map) bool {
		return !slices.Contains(types, m.Type) && (len(types) > 0 || m.Type.arena())
	})
}
