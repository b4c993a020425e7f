package referee

import (
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

const (
	drawEvery = 3 * time.Second
	// slowLoaders is how long after the first arrival the start waits for most of the last map's players.
	// The game alone waits nine seconds, which leaves many to join a match already drawn.
	slowLoaders = 16 * time.Second
	// longestLull is how long a draw can wait for people to stop arriving.
	longestLull = 3 * drawEvery
	// The game starts no sooner than shortestWait after the first arrival, and the mutator can hold it for longestHold more.
	shortestWait = 7 * time.Second
	longestHold  = 12 * time.Second
	// A wait that has outlasted longestCountdown is a warm-up or a tournament's, which ends when the players are ready.
	longestCountdown = 40 * time.Second
	// settleTime is how long the teams must have stood before anyone is told of a move, or asked to make one.
	settleTime = 5 * time.Second
)

// draw is the state of the draws before one match.
type draw struct {
	firstArrival time.Time
	teams        lineup // of the last draw
	at           time.Time
	called       bool // someone has asked for another

	heldFrom, heldUntil time.Time     // the latest hold of the start
	heldBefore          time.Duration // the holds before it
}

// hold notes that the start is held for this long from now.
func (d *draw) hold(now time.Time, length time.Duration) {
	d.heldBefore = d.held(now)
	d.heldFrom, d.heldUntil = now, now.Add(length)
}

// held is the most that the mutator can have used of its longestHold.
func (d *draw) held(now time.Time) time.Duration {
	uncounted := max(0, d.firstArrival.Add(shortestWait).Sub(d.heldFrom))
	return d.heldBefore + max(0, min(now.Sub(d.heldFrom), d.heldUntil.Sub(d.heldFrom))-uncounted)
}

// beforeStart draws the teams when the players have changed, and holds the start until that is done.
func (r *Referee) beforeStart(now time.Time) (o Orders) {
	humans, d := r.roster.Humans(), &r.match.draw
	if len(humans) == 0 {
		return o
	}
	if !r.roster.Can.Move {
		return r.requestDraw(now, humans)
	}
	defer func() { d.hold(now, o.Hold) }()
	if 4*len(humans) < 3*r.expected {
		o.Hold = max(0, d.firstArrival.Add(slowLoaders).Sub(now))
	}
	if !d.called && maps.Equal(lineupOf(humans), d.teams) {
		if settled := d.at.Add(settleTime); now.Before(settled) {
			o.Again = settled
		} else {
			o.Notes = r.match.moved.tell(humans)
		}
		return o
	}
	moves := r.drawMoves(now, humans)
	if wait := r.drawDelay(now, moves); wait > 0 {
		o.Hold, o.Again = max(o.Hold, wait), now.Add(wait)
		return o
	}
	d.teams, d.at, d.called = lineupOf(humans), now, false
	for _, m := range moves {
		d.teams[m.Player.ID] = m.To
	}
	r.match.placed = maps.Clone(d.teams)
	r.match.moved.add(moves)
	o.Moves = moves
	return o
}

// drawDelay is how long these moves should wait. Those that would move someone again wait until people have stopped arriving,
// but none waits for longer than the start can be held.
func (r *Referee) drawDelay(now time.Time, moves []Move) time.Duration {
	d, pause := &r.match.draw, drawEvery
	again := slices.ContainsFunc(moves, func(m Move) bool { return r.match.moved[m.Player.ID] != nil })
	if again && !d.called {
		pause = min(max(pause, r.changedAt.Sub(d.at)+drawEvery), longestLull)
	}
	wait := d.at.Add(pause).Sub(now)
	if now.Sub(d.firstArrival) > longestCountdown {
		return wait
	}
	return min(wait, longestHold-d.held(now))
}

// drawMoves returns who a draw would put on the other team.
func (r *Referee) drawMoves(now time.Time, humans []Player) []Move {
	players := r.weigh(humans)
	for i, p := range humans {
		if team := r.fixedTeam(now, p); team != balancer.NoTeam {
			players[i].Team, players[i].Pinned = team, true
		} else {
			players[i].Pinned = r.match.war.liningUp || r.match.offers.asked[p.identity()] // nobody is asked twice
		}
	}
	drawn, err := balancer.Draw(players, r.rules())
	if err != nil {
		return nil // more players than any server holds: leave them be
	}
	var moves []Move
	for i, p := range humans {
		if drawn.Teams[i] != p.Team {
			moves = append(moves, Move{p, drawn.Teams[i]})
		}
	}
	return moves
}
