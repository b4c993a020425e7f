// Package event has a type for each kind of line in a stats log. Package statslog reads them, and has an alias for each.
package event

import (
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// Event is one line of a log: a pointer to one of the types below.
// Players appear by number, which belongs to one connection to one map.
type Event interface{ event() }

// Nobody is the player number of the world, and of events that concern no player.
const Nobody = -1

// NewGame (NG) opens a log, when the map has loaded.
type NewGame struct {
	Time      time.Time // the server's clock, in the zone that the Parser was given
	WallClock time.Time // the same date and time, taken as UTC; the log does not say in which zone it is
	Map       string
	GameClass string   // such as "XGame.xCTFGame"
	Mutators  []string // classes, such as "XGame.MutInstaGib"
}

// ServerInfo (SI) follows NewGame.
type ServerInfo struct {
	Name     string
	Settings Settings
}

// Settings are what the server browser shows, such as PlayersBalanceTeams. Keys are in lower case.
type Settings map[string]string

// Get returns the value of a setting named in any letter case, or "".
func (s Settings) Get(key string) string { return s[strings.ToLower(key)] }

// Connect (C) is logged on a login, and on a return from the spectators under the same number.
// OLStats also writes it for a bot, just before the bot's first event.
type Connect struct {
	Player int
	Key    string // the hash of the CD key in lower case; private; empty for a bot
}

// GlobalID (PS, OLStats only) follows a human's Connect.
type GlobalID struct {
	Player int
	ID     string // what WebAdmin shows, in lower case; private
}

// BotInfo (BI, OLStats only) follows a bot's Connect.
type BotInfo struct {
	Player     int
	Difficulty int // from 0 (Novice) to 7 (Godlike)
}

// Disconnect (D) is logged when a player leaves or becomes a spectator.
type Disconnect struct{ Player int }

// GameEvent (G) is a NameChange, a TeamChange, or something that the game type reports, such as flag_taken.
type GameEvent struct {
	Name   string
	Player int
	Detail string
}

// StartGame (SG) is logged when the match starts, and again when a warm-up ends.
type StartGame struct{}

// Score (S) holds the points that were logged for a player, which are not always the points given.
type Score struct {
	Player int
	Points float64
	Reason string
}

// TeamScore (T) holds the points that were logged for a team: 0 red, 1 blue.
type TeamScore struct {
	Team   int
	Points float64
	Reason string
}

// Kill (K or TK) is logged on a death, before the scores that it causes. The stock logger omits any with a bot in it.
type Kill struct {
	Killer, Victim int
	DamageType     string
	TeamMate       bool
}

// Special (P) is a spree, a combo or the like.
type Special struct {
	Player int
	Name   string
}

// Pickup (I, OLStats only) is logged when a player picks something up.
type Pickup struct {
	Player int
	Class  string // such as "ShockAmmoPickup"
}

// Accuracy (PA, OLStats only) sums up a player's use of one weapon. It follows their Disconnect, or the EndGame.
type Accuracy struct {
	Player              int
	Weapon              string // a class, such as "FlakCannon"
	Shots, Hits, Damage int
}

// EndGame (EG) ends the match. Only OLStats writes more after it.
type EndGame struct {
	Reason  string // in lower case
	Players []int  // highest score first
}

// Other is a line with a tag that has no bearing on results, such as a mod's.
type Other struct{ Tag string }

// Damaged is a line that cannot be read. Its time is 0 if that is unreadable too.
type Damaged struct {
	Err error // wraps statslog.ErrDamaged
}

func (*Pickup) event()     {}
func (*Accuracy) event()   {}
func (*Damaged) event()    {}
func (*NewGame) event()    {}
func (*ServerInfo) event() {}
func (*Connect) event()    {}
func (*GlobalID) event()   {}
func (*BotInfo) event()    {}
func (*Disconnect) event() {}
func (*GameEvent) event()  {}
func (*StartGame) event()  {}
func (*Score) event()      {}
func (*TeamScore) event()  {}
func (*Kill) event()       {}
func (*Special) event()    {}
func (*EndGame) event()    {}
func (*Other) event()      {}

// PlayedOut reports whether the match was played to its end. An unknown reason counts as cut short, so that nobody is named the winner.
func (e *EndGame) PlayedOut() bool { return slices.Contains(playedOutReasons, e.Reason) }

var playedOutReasons = []string{
	"timelimit", "fraglimit", "teamscorelimit", "roundlimit", "lastman", "triggered",
	"goalscorelimit", "draw", "artifacts", // these three come from mods
}

// EndReasons lists every known value of EndGame.Reason.
var EndReasons = append([]string{"mapchange", "serverquit", "endwarmup"}, playedOutReasons...)

// CutShort reports whether a map change or a shutdown ended the match.
func (e *EndGame) CutShort() bool { return e.Reason == "mapchange" || e.Reason == "serverquit" }

// EndsWarmUp reports whether only a warm-up has ended, so that the match is still to come.
func (e *EndGame) EndsWarmUp() bool { return e.Reason == "endwarmup" }

// Team returns the team whose number is in Detail, or NoTeam.
func (e *GameEvent) Team() balancer.Team {
	if len(e.Detail) != 1 {
		return balancer.NoTeam
	}
	return balancer.TeamAt(int(e.Detail[0]) - '0')
}

// LoginOf returns the player of an event that a login writes after its Connect, or Nobody for any other event.
func LoginOf(e Event) int {
	switch e := e.(type) {
	case *GlobalID:
		return e.Player
	case *GameEvent:
		if e.Name == "NameChange" {
			return e.Player
		}
	}
	return Nobody
}
