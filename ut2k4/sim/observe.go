package sim

import "slices"

// EventKind says what an Event is.
type EventKind string

// The kinds of event. Name and Team are those of the player concerned.
const (
	MapLoaded   EventKind = "map"     // with Map
	WarmupBegan EventKind = "warm-up" // UTComp's, or Assault's practice round
	MatchBegan  EventKind = "start"   // with Roster
	MatchEnded  EventKind = "end"     // with Roster and TeamScores; Team has won, and Text is Match.Reason
	Scored      EventKind = "goal"    // with TeamScores; Text is the deed
	Joined      EventKind = "join"    // a human or a bot
	Left        EventKind = "leave"
	Spectated   EventKind = "spectate"
	Returned    EventKind = "return" // from the spectators
	Renamed     EventKind = "rename" // Text is the new name
	Switched    EventKind = "switch" // to Team, by their own wish
	Moved       EventKind = "move"   // to Team, by the bridge
	Retuned     EventKind = "tune"   // a bot was given another Difficulty
	Said        EventKind = "say"    // everyone saw Text; Name is empty if the server said it
	Lost        EventKind = "lost"   // as Said, but the chat budget swallowed it
	Mutated     EventKind = "mutate" // Name typed "mutate " and Text
	Told        EventKind = "tell"   // only Name saw Text
	Shown       EventKind = "show"   // as Told, and in the middle of the screen
	Asked       EventKind = "ask"    // as Shown, and the mutator awaits a yes or a no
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
	TeamScores [2]float64
	Roster     []Seat
}

// Seat is one human, bot or spectator on the server.
type Seat struct {
	Name       string
	Key        string // empty for a bot
	Team       Team
	Bot        bool
	Difficulty int
	Spectator  bool
	Waiting    bool // a player who has not spawned yet
	Score      float64
	Skill      float64 // the hidden one
}

// State is the server at one moment.
type State struct {
	Phase      Phase
	Map        Map
	Roster     []Seat // in order of arrival
	TeamScores [2]float64
	MinPlayers int
	Linked     bool // fairfrag has welcomed the bridge mutator
}

// Stats count what a sidecar must not do, or do too often, since the server began.
type Stats struct {
	ChatLost      int // lines swallowed by the budget, the players' too
	HumansKicked  int
	MovedMidMatch int // humans whom the bridge moved after they had spawned in real play
	MovedInPlay   int // those of them who were alive during a round, carried a flag or sat in a vehicle
	PointsLost    int // times that the bridge changed a human's score or deaths, or a team's score, in real play
	IniWrites     int // times that the admin's ini was saved
	Requests      int
	MaxInFlight   int // the most requests that WebAdmin had at once
}

// keptEvents bounds the memory of a server whose events nobody takes.
const keptEvents = 1 << 13

func (s *Server) emit(e Event) {
	if len(s.events) == 2*keptEvents {
		s.events = slices.Delete(s.events, 0, keptEvents)
	}
	s.events = append(s.events, e)
	s.notice(e)
}

func (l *level) announce(kind EventKind, p *player) {
	l.s.emit(Event{Kind: kind, Name: p.name, Team: p.team, Bot: p.bot(), Difficulty: p.difficulty})
}

func (l *level) roster() []Seat {
	seats := make([]Seat, 0, len(l.players))
	for _, p := range slices.Backward(l.players) {
		seat := Seat{
			Name: p.name, Team: p.team, Bot: p.bot(), Difficulty: p.difficulty,
			Spectator: p.onlySpectator, Waiting: p.waiting, Score: p.score, Skill: p.skill(),
		}
		if !p.bot() {
			seat.Key = p.person.Key
		}
		seats = append(seats, seat)
	}
	return seats
}

// State returns the server as it is now.
func (s *Server) State() State {
	defer s.enter()()
	l := s.level
	if l == nil || l.travelIn > 0 {
		return State{Phase: Loading, Map: s.nextMap}
	}
	return State{
		Phase: l.phase, Map: l.Map, Roster: l.roster(), TeamScores: l.teamScores(), MinPlayers: l.MinPlayers,
		Linked: l.mutator.link != nil && l.mutator.link.commands != "",
	}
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

// Stats returns the counts so far.
func (s *Server) Stats() Stats {
	defer s.enter()()
	return s.stats
}

// TakeEvents returns what has happened since the last call, or the latest few thousand of it.
func (s *Server) TakeEvents() []Event {
	defer s.enter()()
	events := s.events
	s.events = nil
	return events
}

// TakeMatches returns the matches that have ended, or been cut short, since the last call.
func (s *Server) TakeMatches() []Match {
	defer s.enter()()
	matches := s.matches
	s.matches = nil
	return matches
}
