package referee

import (
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

const (
	// drawInterval is the least time between two draws.
	drawInterval = 3 * time.Second
	// maxDrawInterval is the longest that a draw waits for people to stop arriving.
	maxDrawInterval = 3 * drawInterval
	// loadingTime is how long after the first arrival the start waits for most of the last map's players.
	// The game itself waits nine seconds, after which many are still loading the map.
	loadingTime = 16 * time.Second
	// settleTime is how long the teams must be unchanged before anyone is told of a move, or asked to make one.
	settleTime = 5 * time.Second
)

// teamDraw picks the teams before a match starts, and again whenever the players change.
type teamDraw struct {
	expected  int       // how many were playing when the last map ended
	teams     lineup    // the result of the last draw
	at        time.Time // when that was made
	requested bool      // another is wanted although the players are the same
	hold      startHold
}

// order draws the teams over a link that can move players, and holds the start until that is done.
func (d *teamDraw) order(s situation, log moveLog, late *latecomers, offers *offers) (o Orders) {
	defer func() { d.hold.set(s.now, o.Hold) }()
	if 4*len(s.humans) < 3*d.expected {
		o.Hold = max(0, d.hold.firstArrival.Add(loadingTime).Sub(s.now))
	}
	if !d.requested && maps.Equal(lineupOf(s.humans), d.teams) {
		if settled := d.at.Add(settleTime); s.now.Before(settled) {
			o.Again = settled
		} else {
			o.Notes = log.notes(s.humans)
		}
		return o
	}
	moves := drawMoves(s, offers)
	if wait := d.delay(s, slices.ContainsFunc(moves, log.has)); wait > 0 {
		o.Hold, o.Again = max(o.Hold, wait), s.now.Add(wait)
		return o
	}
	d.teams, d.at, d.requested = lineupOf(s.humans), s.now, false
	for _, m := range moves {
		d.teams[m.Player.ID] = m.To
	}
	late.placed = maps.Clone(d.teams)
	log.add(moves)
	o.Moves = moves
	return o
}

// delay returns how long a draw should wait. One that would move someone a second time waits until people have
// stopped arriving, but none waits for longer than the start can be held.
func (d *teamDraw) delay(s situation, movesSomeoneAgain bool) time.Duration {
	interval := drawInterval
	if movesSomeoneAgain && !d.requested {
		interval = min(max(interval, s.changedAt.Sub(d.at)+drawInterval), maxDrawInterval)
	}
	return d.hold.limit(s.now, d.at.Add(interval).Sub(s.now))
}

// request draws the teams over a link that cannot move players, and asks them in chat to switch by themselves.
// It waits until the teams have settled, and until those asked last have had time to act.
func (d *teamDraw) request(s situation, offers *offers) (o Orders) {
	isNew := func(p Player) bool { return d.teams[p.ID] == balancer.NoTeam }
	sameHumans := len(s.humans) == len(d.teams) && !slices.ContainsFunc(s.humans, isNew)
	if !d.requested && (sameHumans || s.now.Sub(s.changedAt) < settleTime || s.now.Before(offers.openUntil)) {
		return o
	}
	d.teams, d.requested = lineupOf(s.humans), false
	moves := drawMoves(s, offers)
	allowed := allowedSwitches(s, moves)
	o.SwitchRefused = len(allowed) < len(moves)
	// drawMoves can still move someone who has been asked, if their team is fixed.
	allowed = slices.DeleteFunc(allowed, func(m Move) bool { return offers.asked[m.Player.identity()] })
	if len(allowed) > 0 {
		offers.open(s.now, allowed)
		o.Announce = switchRequest(allowed, "")
	}
	return o
}

// drawMoves returns the players whom a draw puts on the other team.
func drawMoves(s situation, offers *offers) []Move {
	players := s.balancerPlayers(s.humans)
	for i, p := range s.humans {
		if team := s.fixedTeam(p); team != balancer.NoTeam {
			players[i].Team, players[i].Pinned = team, true
		} else {
			players[i].Pinned = s.war.thisMap.liningUp || offers.asked[p.identity()] // nobody is asked twice
		}
	}
	drawn, err := balancer.Draw(players, s.settings)
	if err != nil {
		return nil // there are more players than any server holds
	}
	var moves []Move
	for i, p := range s.humans {
		if drawn.Teams[i] != p.Team {
			moves = append(moves, Move{p, drawn.Teams[i]})
		}
	}
	// Fixed teams and the picks of the other strategies are prescribed, so those are requested whole.
	isFixed := func(m Move) bool { return s.fixedTeam(m.Player) != balancer.NoTeam }
	if !s.Can.Move && s.FreeSwitch && s.settings.Rated() && s.couldStack(moves) && !slices.ContainsFunc(moves, isFixed) {
		return safeMoves(s, players)
	}
	return moves
}

// safeMoves takes the best move or swap, again and again, for as long as there is one that could not stack a team.
// players are s.humans, as the balancer takes them.
func safeMoves(s situation, players []balancer.Player) (moves []Move) {
	isSafe := func(c balancer.Change) bool { return !s.couldStack(slices.Concat(moves, movesOf(c, s.humans))) }
	for {
		changes := balancer.Changes(players, s.settings)
		best := slices.IndexFunc(changes, isSafe)
		if best < 0 {
			return moves
		}
		moves = append(moves, movesOf(changes[best], s.humans)...)
		for _, i := range changes[best].Players {
			players[i].Team, players[i].Pinned = players[i].Team.Other(), true
		}
	}
}

// allowedSwitches returns those of the moves that the game lets players make by themselves.
// Under bPlayersBalanceTeams they can only go to the smaller team (TeamGame.PickTeam).
func allowedSwitches(s situation, moves []Move) []Move {
	if s.FreeSwitch {
		return moves
	}
	// With moves in both directions, one that merely makes the other team the larger is half of a swap, and is left out.
	minShortfall := 1
	if slices.ContainsFunc(moves, func(m Move) bool { return m.To != moves[0].To }) {
		minShortfall = 2
	}
	size := [...]int{balancer.Red: OnTeam(s.humans, balancer.Red), balancer.Blue: OnTeam(s.humans, balancer.Blue)}
	var allowed []Move
	for _, m := range moves {
		if size[m.To]+minShortfall <= size[m.To.Other()] {
			allowed = append(allowed, m)
			size[m.To]++
			size[m.To.Other()]--
		}
	}
	return allowed
}

const (
	// The game starts no sooner than minWait after the first arrival, and the mutator can hold it for maxHold more.
	minWait = 7 * time.Second
	maxHold = 12 * time.Second
	// A wait of more than maxCountdown is a warm-up or a tournament's wait, which ends when the players are ready.
	maxCountdown = 40 * time.Second
)

// startHold estimates for how much longer the mutator can keep the match from starting.
type startHold struct {
	firstArrival time.Time
	from, until  time.Time     // the latest hold
	usedBefore   time.Duration // by the holds before it
}

// set records that the start is held for this long from now.
func (h *startHold) set(now time.Time, length time.Duration) {
	h.usedBefore = h.used(now)
	h.from, h.until = now, now.Add(length)
}

// used returns the most that the mutator can have used of maxHold. A hold uses none before the game's countdown begins.
func (h *startHold) used(now time.Time) time.Duration {
	free := max(0, h.firstArrival.Add(minWait).Sub(h.from))
	return h.usedBefore + max(0, min(now.Sub(h.from), h.until.Sub(h.from))-free)
}

// limit shortens a wait that the match might start in.
func (h *startHold) limit(now time.Time, wait time.Duration) time.Duration {
	if now.Sub(h.firstArrival) > maxCountdown {
		return wait
	}
	return min(wait, maxHold-h.used(now))
}
