package model

import "slices"

// Phase is the stage that the current map is in.
type Phase string

// The phases.
const (
	Loading Phase = "loading" // between two maps
	Pending Phase = "pending" // waiting for the match to start
	Warmup  Phase = "warmup"  // UTComp's warm-up, which the game itself treats as a running match
	Playing Phase = "playing"
	Over    Phase = "over" // the match has ended
)

// Seat describes one human, bot or spectator on the server.
type Seat struct {
	Name       string
	Key        string // empty for a bot
	Team       Team
	Bot        bool
	Difficulty int // of a bot
	Spectator  bool
	Waiting    bool // a player who has not spawned yet
	Score      float64
	Skill      float64 // the hidden Person.Skill, or a bot's equivalent
}

// State is a snapshot of the server.
type State struct {
	Phase      Phase
	Map        Map        // the next one while Phase is Loading
	Roster     []Seat     // in order of arrival
	TeamScores [2]float64 // red, blue
	MinPlayers int
	Linked     bool // the bridge mutator is connected, and fairfrag has accepted it
}

// Count returns how many humans and bots are on a team.
func (st State) Count(team Team) (humans, bots int) {
	for _, seat := range st.Roster {
		switch {
		case seat.Team != team || seat.Spectator:
		case seat.Bot:
			bots++
		default:
			humans++
		}
	}
	return humans, bots
}

// Seat returns the roster's entry of that name.
func (st State) Seat(name string) (Seat, bool) {
	if i := slices.IndexFunc(st.Roster, func(seat Seat) bool { return seat.Name == name }); i >= 0 {
		return st.Roster[i], true
	}
	return Seat{}, false
}
