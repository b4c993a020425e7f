// Package ut2k4 is the sidecar of one UT2004 server: it watches who plays, draws teams, fits bots and answers commands.
package ut2k4

import (
	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// Phase is how far the current map has come.
type Phase string

// The phases.
const (
	Offline Phase = "offline" // no link answers, or the map is changing
	Waiting Phase = "waiting" // before the start, a warm-up included
	Playing Phase = "playing"
	Ended   Phase = "ended"
)

// View is what the public may see of a server right now. It holds nothing private.
type View struct {
	Name     string
	Address  string // host:port for join links; may be empty
	Link     string // "bridge", "webadmin", or empty while offline
	Phase    Phase
	Map      string
	GameType string
	TeamGame bool
	Players  []Seat // red, then blue, then those on no team
	// TeamScores are red's and blue's points. WebAdmin does not show them, so HasScores can be false.
	TeamScores [2]float64
	HasScores  bool
	RedChance  float64 // to win, 0 to 1; one half unless both teams have players
}

// Seat is one player, bot or spectator in a View.
type Seat struct {
	Name       string
	Player     ranks.PlayerID // zero for a bot, and for someone unknown or hidden
	Team       balancer.Team
	Bot        bool
	Difficulty int // of a bot: 0 (Novice) to 7 (Godlike)
	Spectator  bool
	Score      float64
	Skill      float64
	Rating     float64
	Rank       int // zero while unranked
}
