// Package bridge is the link to the FairFrag mutator: its UnrealScript source, and the Go end of its connection.
// docs/bridge.md describes the protocol.
package bridge

import (
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// protocolVersion changes only if a mutator that is already compiled can no longer be served.
const protocolVersion = "1"

// Revision is the revision of the mutator that [WriteSource] writes.
// A revision only adds orders, which an older mutator ignores,
// and fields at the end of a line, which an older mutator leaves at their zero values.
const Revision = 2

// State is a snapshot of the server.
type State struct {
	Phase      string // "waiting" (a warm-up included), "playing" or "ended"
	Map        string
	GameClass  string
	TeamGame   bool
	VsBots     bool
	FreeSwitch bool // bPlayersBalanceTeams is off, so players can join either team by themselves
	TeamScores [2]int
	Players    []Player

	// The rest needs revision 2. Times are in real seconds, as on the scoreboard.

	Played        time.Duration
	TimeLimit     time.Duration // of the match or, in Onslaught and Assault, of the round; zero for none
	TimeLeft      time.Duration // of TimeLimit; zero in overtime
	GoalScore     int           // zero for none
	BetweenRounds bool
	CanSwitch     bool // the mutator would accept a Switch: teams are playing, and the end is not near
}

// Player is a human or a bot in a State.
type Player struct {
	ID         int
	Name       string
	Key        string // private; empty for a bot, while stats logging is off, and after the match
	GlobalID   string // private
	Team       balancer.Team
	Score      int
	Difficulty int
	Bot        bool
	Spectator  bool
	Admin      bool
	Movable    bool // the match has not begun, or they have not spawned in it
	Carrier    bool // of a flag or the ball

	// The rest needs revision 2.

	InVehicle bool
	Answer    Answer
	Switching bool // a Switch is waiting to put them on the other team
	Switched  bool // a Switch has moved them in this match, so no other will
}

// Answer is what the mutator has seen a player reply to an [Ask] in this match.
type Answer int

// The answers. The mutator switches only players who are NotAsked or have said Yes.
const (
	NotAsked   Answer = iota
	Unanswered        // the question may still be open, or have run out
	Yes               // also after `volunteer`
	No                // `!no` or `mutate no` also takes back a Yes
)

// Mutate is a command that a player typed, after `mutate` or in chat.
type Mutate struct {
	Player int
	Admin  bool
	Text   string // as typed, with its "!" if it had one
	Chat   bool
}
