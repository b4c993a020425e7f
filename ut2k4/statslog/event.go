// Package statslog reads the stats logs of a UT2004 server, from the stock logger or from OLStats.
//
// A [Parser] turns bytes into events, a [Log] turns those into the result that the scoreboard showed,
// and a [Follower] does both for a folder while the game writes to it.
package statslog

import "github.com/fairfrag/fairfrag/ut2k4/statslog/event"

// These are the events of a [Parser]. Package [event] describes them.
//
//nolint:revive // the comment is for the whole group
type (
	Event        = event.Event
	NewGame      = event.NewGame
	ServerInfo   = event.ServerInfo
	Settings     = event.Settings
	Connect      = event.Connect
	GlobalID     = event.GlobalID
	BotInfo      = event.BotInfo
	Disconnect   = event.Disconnect
	GameEvent    = event.GameEvent
	StartGame    = event.StartGame
	Score        = event.Score
	TeamScore    = event.TeamScore
	Kill         = event.Kill
	Special      = event.Special
	Pickup       = event.Pickup
	Accuracy     = event.Accuracy
	EndGame      = event.EndGame
	Other        = event.Other
	Damaged      = event.Damaged
	Standing     = event.Standing
	TeamStanding = event.TeamStanding
	Helped       = event.Helped
	Winner       = event.Winner
)

// Nobody is the player number of the world, and of events that concern no player.
const Nobody = event.Nobody
