package referee

import (
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

const (
	// AnswerTime is how long a player has to answer a question, or to heed a request.
	AnswerTime = 25 * time.Second
	// longestSwitch is how long a switch may wait for its player to die. It is longer than a round of TAM or Freon.
	longestSwitch = 4 * time.Minute
	// unevenFor is how long a gap must have stood. Whoever has just dropped out often comes back.
	unevenFor = 10 * time.Second
)

// An offer has to take more off the balancer's Gap than the trouble that it causes, which is the sum of these.
const (
	offerCost = 0.01
	moveCost  = 0.01  // for each player who changes teams
	askCost   = 0.006 // for each who has not agreed yet
)

// offers is who has been asked to switch teams in this match, and what came of it. Players are known by identity,
// so that reconnecting brings no second question.
type offers struct {
	asked     map[string]bool
	declined  map[string]bool
	used      map[string]bool // a switch has been ordered for them
	thanked   map[string]bool
	starters  map[string]bool // they were there before the start
	waitingOn []int           // the IDs of those whose question is open
	openUntil time.Time
	orderedAt time.Time

	unevenSince time.Time
	called      bool // a player has asked for a balance, so the gap need not stand first
}

func newOffers() offers {
	set := func() map[string]bool { return map[string]bool{} }
	return offers{asked: set(), declined: set(), used: set(), thanked: set(), starters: set()}
}

func (f *offers) see(p Player, phase Phase) {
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
		f.used[p.identity()] = true
	}
}

func (f *offers) open(now time.Time, moves []Move) {
	f.waitingOn, f.openUntil = nil, now.Add(AnswerTime)
	for _, m := range moves {
		f.asked[m.Player.identity()], f.waitingOn = true, append(f.waitingOn, m.Player.ID)
	}
}

func (f *offers) awaits(now time.Time, p Player) bool {
	return now.Before(f.openUntil) && slices.Contains(f.waitingOn, p.ID) && !p.Agreed && !f.declined[p.identity()]
}

// pending is true while anyone may still answer a question, or heed a request.
func (f *offers) pending(now time.Time, humans []Player) bool {
	return slices.ContainsFunc(humans, func(p Player) bool { return f.awaits(now, p) })
}

func isSwitching(p Player) bool { return p.Switching }

// withdrawOffers cancels every open question and switch, now that nobody is to be moved.
func (r *Referee) withdrawOffers() Orders {
	f := &r.match.offers
	open := r.roster.Filter(func(p Player) bool { return r.roster.Can.Switch && (p.Switching || slices.Contains(f.waitingOn, p.ID)) })
	f.waitingOn = nil
	return cancel(open)
}

// cancel calls off these players' questions and switches, and tells those who were about to change teams.
func cancel(players []Player) Orders {
	o := Orders{Cancels: players}
	for _, p := range players {
		if p.Switching {
			o.Notes = append(o.Notes, Note{p, "You stay on " + p.Team.String() + " after all."})
		}
	}
	return o
}

// mend finds the move or swap that is most worth its trouble, asks those whom it concerns, and orders it once they agree.
func (r *Referee) mend(now time.Time) (o Orders) {
	f, humans := &r.match.offers, r.roster.Humans()
	called := f.called
	f.called = false
	if r.settings.Midmatch == balancer.MidmatchOff {
		return r.withdrawOffers()
	}
	if slices.ContainsFunc(humans, isSwitching) {
		return cancel(r.needlessSwitches(now, humans))
	}
	var moves []Move
	if called || !r.roster.EndIsNear { // a link that cannot tell the time leaves that to whoever called
		moves = r.bestOffer(now, humans)
	}
	if len(moves) == 0 {
		f.unevenSince = time.Time{}
	} else if f.unevenSince.IsZero() {
		f.unevenSince = now
	}
	if called {
		f.unevenSince = now.Add(-unevenFor)
	}
	unasked := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return r.mayMove(m.Player) })
	switch due := f.unevenSince.Add(unevenFor); {
	case len(moves) == 0:
	case now.Before(due):
		o.Again = due
	case len(unasked) == 0:
		o.Switches, f.orderedAt = moves, now
		for _, m := range moves {
			f.used[m.Player.identity()] = true
			o.Alerts = append(o.Alerts, Note{m.Player, "For fair teams, you join " + m.To.String() + " at your next death, at no cost."})
		}
	case f.pending(now, humans):
		o.Again = f.openUntil
	case r.roster.Can.Switch:
		f.open(now, unasked)
		for _, m := range unasked {
			o.Questions = append(o.Questions, Note{m.Player, "Teams are uneven. Will you switch to " + m.To.String() + "? Say yes or no."})
		}
	default:
		f.open(now, unasked)
		o.Announce = request(unasked, " while you are dead") // the game charges a living player a point
	}
	for _, p := range humans {
		if id := p.identity(); p.Agreed && f.asked[id] && !f.thanked[id] && !f.used[id] && !f.declined[id] {
			f.thanked[id] = true
			o.Notes = append(o.Notes, Note{p, "Thanks. You will be moved in this match if it helps. Say !no to take that back."})
		}
	}
	return o
}

// willing is true for someone who has agreed to switch in this match, or in any.
// The mutator moves nobody who has left its question unanswered, whatever they said before.
func (r *Referee) willing(p Player) bool {
	return p.Agreed || r.evening.volunteers[p.person()] && !p.Asked
}

// mayMove is true for a player who needs no question.
func (r *Referee) mayMove(p Player) bool {
	return r.roster.Can.Switch && (r.willing(p) || r.settings.Midmatch == balancer.MidmatchAuto && !p.Asked)
}

// staysPut is true for someone who has said no, or whose team is not theirs to choose.
func (r *Referee) staysPut(now time.Time, p Player) bool {
	return r.match.offers.declined[p.identity()] || r.fixedTeam(now, p) != balancer.NoTeam
}

// bestOffer returns the moves that take most off the gap for the trouble that they cause, if any are worth it.
func (r *Referee) bestOffer(now time.Time, humans []Player) (best []Move) {
	if reconnecting(humans) {
		return nil
	}
	f, players, rules := &r.match.offers, r.weigh(humans), r.rules()
	for i, p := range humans {
		ignored := f.asked[p.identity()] && !r.mayMove(p) && !f.awaits(now, p)
		players[i].Pinned = ignored || f.used[p.identity()] || p.Movable || r.staysPut(now, p)
	}
	least := balancer.Gap(players, rules) - offerCost
	for _, change := range balancer.Changes(players, rules) {
		moves, cost := movesOf(change, humans), change.Gap
		for _, m := range moves {
			cost += moveCost
			switch {
			case r.willing(m.Player):
			case r.mayMove(m.Player) && !f.starters[m.Player.identity()]:
				cost += askCost / 2 // of those who are not asked, latecomers have least to lose
			default:
				cost += askCost
			}
		}
		if cost < least && (r.roster.Can.Switch || r.gameAllows(moves)) {
			best, least = moves, cost
		}
	}
	return best
}

// reconnecting is true while someone's old connection lingers beside their new one, and makes a team look stronger than it is.
func reconnecting(humans []Player) bool {
	i := slices.IndexFunc(humans, func(p Player) bool { return p.Name == takenName })
	return i >= 0 && slices.ContainsFunc(humans, func(p Player) bool { return p.Name != takenName && p.identity() == humans[i].identity() })
}

// gameAllows reports whether players could make a Change by themselves. Its one-way moves go to the smaller team, which is always allowed.
func (r *Referee) gameAllows(moves []Move) bool { return len(moves) == 1 || r.roster.FreeSwitch }

func movesOf(change balancer.Change, humans []Player) []Move {
	moves := make([]Move, len(change.Players))
	for i, index := range change.Players {
		moves[i] = Move{humans[index], humans[index].Team.Other()}
	}
	return moves
}

// needlessSwitches returns the players whose switch no longer helps, is no longer wanted, or has waited too long.
func (r *Referee) needlessSwitches(now time.Time, humans []Player) []Player {
	f, players := &r.match.offers, r.weigh(humans)
	gap := balancer.Gap(players, r.rules())
	var switching []Player
	wanted := now.Sub(f.orderedAt) < longestSwitch
	for i, p := range humans {
		if p.Switching {
			switching, players[i].Team = append(switching, p), p.Team.Other()
			wanted = wanted && r.mayMove(p) && !r.staysPut(now, p)
		}
	}
	if wanted && balancer.Gap(players, r.rules()) < gap {
		return nil
	}
	return switching
}
