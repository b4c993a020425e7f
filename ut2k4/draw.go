package ut2k4

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

const (
	drawEvery = 3 * time.Second
	// slowLoaders is how long after the first arrival the start waits for most of the last map's players.
	// The game alone waits nine seconds, which leaves many to join a match already drawn.
	slowLoaders = 18 * time.Second
	// longestLull is how long a draw can wait for people to stop arriving. The mutator holds a countdown for 15 seconds at most.
	longestLull = 3 * drawEvery
	// tellAfter is how long the teams must have stood before those who were moved are told.
	tellAfter = 5 * time.Second
)

// beforeStart draws the teams when the players have changed, and holds the start until that is done.
func (r *referee) beforeStart(now time.Time) orders {
	humans := r.roster.humans()
	if len(humans) == 0 {
		return orders{}
	}
	o := orders{noBots: true}
	if 4*len(humans) < 3*r.expected {
		o.hold = max(0, r.match.firstArrival.Add(slowLoaders).Sub(now))
	}
	if !r.drawIsStale(humans) {
		if settled := r.match.drawnAt.Add(tellAfter); now.Before(settled) {
			o.again = settled
		} else {
			o.notes = r.tellMoved()
		}
		return o
	}
	moves := r.drawMoves(now, humans)
	if next := r.nextDraw(moves); now.Before(next) {
		o.hold, o.again = max(o.hold, next.Sub(now)), next
		return o
	}

	asked := r.match.drawAsked
	// People stop heeding a request that changes with each arrival, so another waits for a poll that shows nobody new.
	if r.roster.link == WebAdmin && r.match.announced != "" && !asked && now.Sub(r.seenChanging) < pollEvery/2 {
		return o
	}
	r.draw(now, humans, moves)
	if r.roster.link == Bridge {
		r.noteMoves(moves)
		o.moves = moves
		return o
	}
	allowed := allowedSwitches(moves, humans, r.roster.freeSwitch)
	o.switchRefused = len(allowed) < len(moves)
	lines := askToSwitch(allowed)
	if text := strings.Join(lines, " "); text != r.match.announced || asked {
		o.announce, r.match.announced = lines, text
	}
	return o
}

func (r *referee) drawIsStale(humans []player) bool {
	// Players who switch by themselves get there one by one, so only over the bridge does a wrong team call for a new draw.
	return r.match.drawAsked || !maps.EqualFunc(lineupOf(humans), r.match.drawn, func(is, drawn balancer.Team) bool {
		return is == drawn || r.roster.link != Bridge
	})
}

// nextDraw is when these moves may be made. Those that would move someone again wait until people have stopped arriving.
func (r *referee) nextDraw(moves []move) time.Time {
	pause := drawEvery
	again := slices.ContainsFunc(moves, func(m move) bool { return r.match.moved[m.player.id] != nil })
	if again && !r.match.drawAsked {
		pause = min(max(pause, r.seenChanging.Sub(r.match.drawnAt)+drawEvery), longestLull)
	}
	return r.match.drawnAt.Add(pause)
}

func (r *referee) draw(now time.Time, humans []player, moves []move) {
	r.match.drawn, r.match.drawnAt, r.match.drawAsked = lineupOf(humans), now, false
	for _, m := range moves {
		r.match.drawn[m.player.id] = m.to
	}
	r.match.placed = maps.Clone(r.match.drawn)
}

// drawMoves returns who a draw would put on the other team.
func (r *referee) drawMoves(now time.Time, humans []player) []move {
	players := weigh(humans, measureOf(r.settings.Strategy))
	for i, p := range humans {
		players[i].LastTeam = r.lastSides[p.identity()]
		if team := r.reservedTeam(now, p); team != balancer.NoTeam {
			players[i].Team, players[i].Pinned = team, true
		}
	}
	drawn, err := balancer.Draw(players, r.settings)
	if err != nil {
		return nil // more players than any server holds: leave them be
	}
	var moves []move
	for i, p := range humans {
		if drawn.Teams[i] != p.team {
			moves = append(moves, move{p, drawn.Teams[i]})
		}
	}
	return moves
}

// allowedSwitches returns the moves that the game would let players make by themselves.
// Under bPlayersBalanceTeams that is only to the smaller team (TeamGame.PickTeam).
// A move that just makes the other team the larger is half of a swap, unless the draw has no move the other way.
func allowedSwitches(moves []move, humans []player, freeSwitch bool) []move {
	if freeSwitch {
		return moves
	}
	lead := 1
	if slices.ContainsFunc(moves, func(m move) bool { return m.to != moves[0].to }) {
		lead = 2
	}
	return slices.DeleteFunc(slices.Clone(moves), func(m move) bool {
		if onTeam(humans, m.to)+lead > onTeam(humans, m.to.Other()) {
			return true
		}
		humans = withMove(humans, m)
		return false
	})
}

func withMove(humans []player, m move) []player {
	moved := slices.Clone(humans)
	moved[slices.IndexFunc(moved, func(p player) bool { return p.id == m.player.id })].team = m.to
	return moved
}

func askToSwitch(moves []move) []string {
	var lines []string
	for _, team := range bothTeams {
		var names []string
		for _, m := range moves {
			if m.to == team {
				names = append(names, m.player.name)
			}
		}
		if len(names) > 0 {
			lines = append(lines, wrap("For fair teams, please switch to "+team.String()+":", names)...)
		}
	}
	return lines
}

var bothTeams = [2]balancer.Team{balancer.Red, balancer.Blue}
