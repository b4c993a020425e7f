package model

// EventKind says what an Event is.
type EventKind string

// The kinds of event. Name and Team are those of the player concerned.
const (
	MapLoaded   EventKind = "map"      // sets Map
	WarmupBegan EventKind = "warm-up"  // UTComp's warm-up, or Assault's practice round
	MatchBegan  EventKind = "start"    // sets Roster
	MatchEnded  EventKind = "end"      // sets Roster and TeamScores; Team is the winner, and Text is Match.Reason
	Scored      EventKind = "goal"     // sets TeamScores; Text says how, such as "captures the flag"
	Joined      EventKind = "join"     // a human or a bot joined
	Left        EventKind = "leave"    // a human or a bot left
	Spectated   EventKind = "spectate" // a player became a spectator
	Returned    EventKind = "return"   // a spectator became a player
	Renamed     EventKind = "rename"   // Text is the new name
	Switched    EventKind = "switch"   // a player changed to Team by their own choice
	Moved       EventKind = "move"     // the bridge or 3SPN moved a player to Team
	Retuned     EventKind = "tune"     // a bot was given another Difficulty
	Said        EventKind = "say"      // everyone saw Text; Name is empty if the server said it
	Lost        EventKind = "lost"     // like Said, but the line was dropped for exceeding the chat budget
	Mutated     EventKind = "mutate"   // Name typed "mutate " and Text
	Told        EventKind = "tell"     // only Name saw Text, in their console
	Shown       EventKind = "show"     // like Told, and also in the middle of the screen
	Asked       EventKind = "ask"      // like Shown, and the mutator waits for a yes or a no
)

// Event is something that a player on the server could have noticed.
type Event struct {
	Kind       EventKind
	Name       string
	Team       Team
	Bot        bool
	Difficulty int
	Text       string
	Map        Map
	TeamScores [2]float64 // red, blue
	Roster     []Seat
}

// Stats count, since the server started, the things that fairfrag must not cause, or not too often.
type Stats struct {
	ChatLost      int // lines dropped for exceeding the chat budget, whoever said them
	HumansKicked  int
	MovedMidMatch int // humans whom the bridge moved after they had spawned in the match
	MovedInPlay   int // humans whom it moved while they were alive during a round, carried a flag or sat in a vehicle
	PointsLost    int // times that the bridge changed a human's score or deaths, or a team's score, during the match
	IniWrites     int // times that the admin's ini was saved
	Requests      int // to WebAdmin
	MaxInFlight   int // the most requests that WebAdmin had at once
}
