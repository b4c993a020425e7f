package referee

import (
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
)

const (
	// AnswerTime is how long a player has to answer a question, or to switch when asked in chat.
	AnswerTime = 25 * time.Second
	// switchTimeout is how long a switch may wait for its player to die. It is longer than a round of TAM or Freon.
	switchTimeout = 4 * time.Minute
	// offerDelay is how long the teams must be uneven before anyone is asked, because leavers often come straight back.
	offerDelay = 10 * time.Second
)

// An offer is made only if it narrows balancer.Gap by more than the sum of these costs.
const (
	offerCost = 0.01
	moveCost  = 0.01  // for each player who changes teams
	askCost   = 0.006 // for each of them who has not agreed yet
)

// offers evens a running match. It finds the best move or swap, asks the players concerned, and orders it once they agree.
type offers struct {
	// These sets hold identities, so that reconnecting brings no second question.
	asked    map[string]bool
	declined map[string]bool
	ordered  map[string]bool // a switch has been ordered for them
	thanked  map[string]bool
	starters map[string]bool // they were there before the start

	waitingOn lineup // those who were asked last, and the teams that they were asked to join
	openUntil time.Time
	orderedAt time.Time

	unevenSince time.Time
	requested   bool // a player has called for a balance, so offerDelay does not apply
}

func newOffers() offers {
	set := func() map[string]bool { return map[string]bool{} }
	return offers{asked: set(), declined: set(), ordered: set(), thanked: set(), starters: set()}
}

// see records the answers and switches that a roster shows.
func (f *offers) see(humans []Player, phase Phase) {
	for _, p := range humans {
		if phase == Waiting {
			f.starters[p.identity()] = true
		}
		if p.Asked {
			f.asked[p.identity()] = true
		}
		if p.Declined {
			f.declined[p.identity()] = true
		}
		if p.Switched {
			f.ordered[p.identity()] = true
		}
	}
}

// decide returns the next step towards even teams.
func (f *offers) decide(s situation) (o Orders) {
	requested := f.requested
	f.requested = false
	if s.settings.Midmatch == balancer.MidmatchOff {
		return f.withdraw(s.Roster)
	}
	if slices.ContainsFunc(s.humans, isSwitching) {
		return cancel(f.obsoleteSwitches(s))
	}
	var moves []Move
	if requested || !s.EndIsNear { // a link that cannot see the clock always has EndIsNear, and relies on the players' calls
		moves = f.best(s)
	}
	switch {
	case requested:
		f.unevenSince = s.now.Add(-offerDelay)
	case len(moves) == 0:
		f.unevenSince = time.Time{}
	case f.unevenSince.IsZero():
		f.unevenSince = s.now
	}
	if len(moves) > 0 {
		o = f.offer(s, moves)
	}
	o.Notes = append(o.Notes, f.thank(s.humans)...)
	return o
}

// offer orders the moves if nobody's answer is needed, and otherwise asks for the answers.
func (f *offers) offer(s situation, moves []Move) (o Orders) {
	toAsk := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return s.mayMoveUnasked(m.Player) })
	switch due := f.unevenSince.Add(offerDelay); {
	case s.now.Before(due):
		o.Again = due
	case len(toAsk) == 0:
		o.Switches, f.orderedAt = moves, s.now
		for _, m := range moves {
			f.ordered[m.Player.identity()] = true
			o.Alerts = append(o.Alerts, Note{m.Player, "For fair teams, you join " + m.To.String() + " " + s.switchTime() + ", at no cost."})
			if s.settings.Midmatch == balancer.MidmatchAsk {
				o.Notes = append(o.Notes, Note{m.Player, "Say !no before then to stay on your team."})
			}
		}
	case f.anyOpen(s):
		o.Again = f.openUntil
	case s.Can.Switch:
		f.open(s.now, toAsk)
		for _, m := range toAsk {
			o.Questions = append(o.Questions, Note{m.Player, "Teams are uneven. Will you switch to " + m.To.String() + ", at no cost? Say yes or no."})
		}
	default:
		f.open(s.now, toAsk)
		o.Announce = switchRequest(toAsk, " while you are dead") // the game charges a living player a point
	}
	return o
}

// thank returns a line for each player who has just said yes, and whose switch has not been ordered.
func (f *offers) thank(humans []Player) (notes []Note) {
	for _, p := range humans {
		if id := p.identity(); p.Agreed && f.asked[id] && !f.thanked[id] && !f.ordered[id] && !f.declined[id] {
			f.thanked[id] = true
			notes = append(notes, Note{p, "Thanks. You will be moved in this match if it helps. Say !no to take that back."})
		}
	}
	return notes
}

// best returns the move or swap that narrows the gap most after its costs, or nil if none is worth them.
func (f *offers) best(s situation) (best []Move) {
	if isReconnecting(s.humans) {
		return nil
	}
	players := s.balancerPlayers(s.humans)
	for i, p := range s.humans {
		ignoredQuestion := f.asked[p.identity()] && !s.mayMoveUnasked(p) && !f.isOpen(s.now, p)
		players[i].Pinned = ignoredQuestion || f.ordered[p.identity()] || p.Movable || f.mustStay(s, p)
	}
	least := balancer.Gap(players, s.settings) - offerCost
	for _, change := range balancer.Changes(players, s.settings) {
		moves, cost := movesOf(change, s.humans), change.Gap
		for _, m := range moves {
			cost += moveCost
			switch {
			case s.hasAgreed(m.Player):
			case s.mayMoveUnasked(m.Player) && !f.starters[m.Player.identity()]:
				cost += askCost / 2 // under midmatch = "auto", latecomers go before those who started the match
			default:
				cost += askCost
			}
		}
		if cost < least && (s.Can.Switch || s.gameAllows(moves) && !s.couldStack(moves)) {
			best, least = moves, cost
		}
	}
	return best
}

// obsoleteSwitches returns the players who are waiting to switch, if that no longer helps, is no longer agreed to,
// or has taken too long.
func (f *offers) obsoleteSwitches(s situation) []Player {
	players := s.balancerPlayers(s.humans)
	gap := balancer.Gap(players, s.settings)
	var switching []Player
	wanted := s.now.Sub(f.orderedAt) < switchTimeout
	for i, p := range s.humans {
		if p.Switching {
			switching, players[i].Team = append(switching, p), p.Team.Other()
			wanted = wanted && s.mayMoveUnasked(p) && !f.mustStay(s, p)
		}
	}
	if wanted && balancer.Gap(players, s.settings) < gap {
		return nil
	}
	return switching
}

// withdraw cancels every open question and every waiting switch.
func (f *offers) withdraw(r Roster) Orders {
	open := r.Filter(func(p Player) bool { return r.Can.Switch && (p.Switching || f.waitingOn[p.ID] != balancer.NoTeam) })
	f.waitingOn = nil
	return cancel(open)
}

// open records that these players have just been asked.
func (f *offers) open(now time.Time, moves []Move) {
	f.waitingOn, f.openUntil = lineup{}, now.Add(AnswerTime)
	for _, m := range moves {
		f.asked[m.Player.identity()], f.waitingOn[m.Player.ID] = true, m.To
	}
}

// isOpen reports whether p has been asked, has not answered, and still has time to.
func (f *offers) isOpen(now time.Time, p Player) bool {
	return now.Before(f.openUntil) && f.waitingOn[p.ID] != balancer.NoTeam && !p.Agreed && !f.declined[p.identity()]
}

func (f *offers) anyOpen(s situation) bool {
	return slices.ContainsFunc(s.humans, func(p Player) bool { return f.isOpen(s.now, p) })
}

// awaited returns the names of those who have been asked to switch, still have time to, and have not yet.
func (f *offers) awaited(s situation) (names []string) {
	for _, p := range s.humans {
		if f.isOpen(s.now, p) && p.Team != f.waitingOn[p.ID] {
			names = append(names, p.Name)
		}
	}
	return names
}

// mustStay is true for someone who has said no, or whose team is fixed.
func (f *offers) mustStay(s situation, p Player) bool {
	return f.declined[p.identity()] || s.fixedTeam(p) != balancer.NoTeam
}

// hasAgreed is true for someone who has said yes in this match, or is a volunteer.
// The mutator moves nobody who has left its question unanswered, even a volunteer.
func (s situation) hasAgreed(p Player) bool { return p.Agreed || s.volunteers.has(p) && !p.Asked }

// mayMoveUnasked is true for a player whose switch can be ordered without a question.
func (s situation) mayMoveUnasked(p Player) bool {
	return s.Can.Switch && (s.hasAgreed(p) || s.settings.Midmatch == balancer.MidmatchAuto && !p.Asked)
}

// gameAllows reports whether players could make the moves of a balancer.Change by themselves.
// A single move goes to the smaller team, which the game always allows.
func (s situation) gameAllows(moves []Move) bool { return len(moves) == 1 || s.FreeSwitch }

// couldStack reports whether asking for these moves in chat could put a team more than two humans ahead.
// Only some of those who are asked do switch, and they may all be going the same way.
func (s situation) couldStack(moves []Move) bool {
	joiners := map[balancer.Team]int{}
	for _, m := range moves {
		joiners[m.To]++
		if OnTeam(s.humans, m.To)-OnTeam(s.humans, m.To.Other())+2*joiners[m.To] > 2 {
			return true
		}
	}
	return false
}

// switchTime says in words when the mutator makes a switch.
func (s situation) switchTime() string {
	if s.OneLife {
		return "when this round ends"
	}
	return "at your next death"
}

func isSwitching(p Player) bool { return p.Switching }

// isReconnecting is true while someone's old connection is listed beside their new one, which makes a team look too strong.
func isReconnecting(humans []Player) bool {
	i := slices.IndexFunc(humans, func(p Player) bool { return p.Name == fallbackName })
	return i >= 0 && slices.ContainsFunc(humans, func(p Player) bool { return p.Name != fallbackName && p.identity() == humans[i].identity() })
}

func movesOf(change balancer.Change, humans []Player) []Move {
	moves := make([]Move, len(change.Players))
	for i, index := range change.Players {
		moves[i] = Move{humans[index], humans[index].Team.Other()}
	}
	return moves
}

// cancel withdraws these players' questions and switches, and tells those who were about to change teams.
func cancel(players []Player) Orders {
	o := Orders{Cancels: players}
	for _, p := range players {
		if p.Switching {
			o.Notes = append(o.Notes, Note{p, "You stay on " + p.Team.String() + " after all."})
		}
	}
	return o
}

// switchRequest returns the public lines that ask players to switch by themselves. when is empty or starts with a space.
func switchRequest(moves []Move, when string) []string {
	var lines []string
	for _, team := range Teams {
		var names []string
		for _, m := range moves {
			if m.To == team {
				names = append(names, m.Player.Name)
			}
		}
		if len(names) > 0 {
			lines = append(lines, chat.Wrap("For fair teams, please switch to "+team.String()+when+":", names)...)
		}
	}
	return lines
}
