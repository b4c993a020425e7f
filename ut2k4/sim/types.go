package sim

import "github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"

// Rules are the game settings that the simulator follows. Each zero value is the game's default.
type Rules = model.Rules

// Logs says where and how stats logs are written.
type Logs = model.Logs

// Quirks are ways in which real servers' WebAdmin differs from that of a stock English build 3369 on Windows.
type Quirks = model.Quirks

// Bridge loads fairfrag's mutator into the server.
//
// The mutator carries out orders as they arrive, but its timeouts run on the server's clock.
// Advance the server by a few seconds at a time, and let fairfrag reply in between.
type Bridge = model.Bridge

// Map is one entry of a map list.
type Map = model.Map

// GameType is one of the game types that the simulator plays.
type GameType = model.GameType

// The game types.
const (
	CTF              = model.CTF
	InstagibCTF      = model.InstagibCTF
	VehicleCTF       = model.VehicleCTF
	BombingRun       = model.BombingRun
	DoubleDomination = model.DoubleDomination
	Onslaught        = model.Onslaught
	Assault          = model.Assault
	TeamDeathmatch   = model.TeamDeathmatch
	Deathmatch       = model.Deathmatch
	LastManStanding  = model.LastManStanding
	TAM              = model.TAM   // 3SPN's Team ArenaMaster
	Freon            = model.Freon // TAM in which the dead freeze, and can be thawed
)

// Person is someone who may connect. Only Name is required; the other fields have defaults.
type Person = model.Person

// State is a snapshot of the server.
type State = model.State

// Phase is the stage that the current map is in.
type Phase = model.Phase

// The phases.
const (
	Loading = model.Loading // between two maps
	Pending = model.Pending // waiting for the match to start
	Warmup  = model.Warmup  // UTComp's warm-up, which the game itself treats as a running match
	Playing = model.Playing
	Over    = model.Over // the match has ended
)

// Seat describes one human, bot or spectator on the server.
type Seat = model.Seat

// Team is red or blue. The zero value stands for a spectator, a free-for-all player, or no preference.
type Team = model.Team

// The teams.
const (
	NoTeam = model.NoTeam
	Red    = model.Red
	Blue   = model.Blue
)

// Event is something that a player on the server could have noticed.
type Event = model.Event

// EventKind says what an Event is.
type EventKind = model.EventKind

// The kinds of event. Name and Team are those of the player concerned.
const (
	MapLoaded   = model.MapLoaded   // sets Map
	WarmupBegan = model.WarmupBegan // UTComp's warm-up, or Assault's practice round
	MatchBegan  = model.MatchBegan  // sets Roster
	MatchEnded  = model.MatchEnded  // sets Roster and TeamScores; Team is the winner, and Text is Match.Reason
	Scored      = model.Scored      // sets TeamScores; Text says how, such as "captures the flag"
	Joined      = model.Joined      // a human or a bot joined
	Left        = model.Left        // a human or a bot left
	Spectated   = model.Spectated   // a player became a spectator
	Returned    = model.Returned    // a spectator became a player
	Renamed     = model.Renamed     // Text is the new name
	Switched    = model.Switched    // a player changed to Team by their own choice
	Moved       = model.Moved       // the bridge or 3SPN moved a player to Team
	Retuned     = model.Retuned     // a bot was given another Difficulty
	Said        = model.Said        // everyone saw Text; Name is empty if the server said it
	Lost        = model.Lost        // like Said, but the line was dropped for exceeding the chat budget
	Mutated     = model.Mutated     // Name typed "mutate " and Text
	Told        = model.Told        // only Name saw Text, in their console
	Shown       = model.Shown       // like Told, and also in the middle of the screen
	Asked       = model.Asked       // like Shown, and the mutator waits for a yes or a no
)

// Stats count, since the server started, the things that fairfrag must not cause, or not too often.
type Stats = model.Stats

// Match is the true result of one map, taken from the scoreboard and not from the log.
// Its durations are in game seconds, like the log's timestamps.
type Match = model.Match

// Score is one person's result in a match, summed over all the times that they joined it.
type Score = model.Score

// Counter names something that is counted, such as {"captures", ""}, {"kills", "DamTypeRocket"} or {"victims", key}.
type Counter = model.Counter

// WebFault is a way for WebAdmin to fail.
type WebFault = model.WebFault

// The faults.
const (
	Healthy = model.Healthy
	Hang    = model.Hang   // accepts requests and does not reply, until the fault changes
	Refuse  = model.Refuse // closes each connection at once
	CutOff  = model.CutOff // acts on a request, and closes the connection before the page is complete
	Denied  = model.Denied // the account has lost its rights
)
