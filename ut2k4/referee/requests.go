package referee

import (
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
)

// Where the link cannot move players, they are asked in chat to switch by themselves.

// requestDraw asks for the switches of a draw, once the line-up has settled and the last request has had its time.
func (r *Referee) requestDraw(now time.Time, humans []Player) (o Orders) {
	d, offers := &r.match.draw, &r.match.offers
	sameHumans := len(humans) == len(d.teams) && !slices.ContainsFunc(humans, func(p Player) bool { return d.teams[p.ID] == balancer.NoTeam })
	if !d.called && (sameHumans || now.Sub(r.changedAt) < settleTime || now.Before(offers.openUntil)) {
		return o
	}
	d.teams, d.called = lineupOf(humans), false
	moves := r.drawMoves(now, humans)
	allowed := allowedSwitches(moves, humans, r.roster.FreeSwitch)
	o.SwitchRefused = len(allowed) < len(moves)
	// The draw leaves those who have been asked where they are, unless their team is fixed.
	allowed = slices.DeleteFunc(allowed, func(m Move) bool { return offers.asked[m.Player.identity()] })
	if len(allowed) > 0 {
		offers.open(now, allowed)
		o.Announce = request(allowed, "")
	}
	return o
}

// allowedSwitches returns the moves that the game would let players make by themselves.
// Under bPlayersBalanceTeams that is only to the smaller team (TeamGame.PickTeam).
// A move that just makes the other team the larger is half of a swap, unless there is no move the other way.
func allowedSwitches(moves []Move, humans []Player, freeSwitch bool) []Move {
	if freeSwitch {
		return moves
	}
	lead := 1
	if slices.ContainsFunc(moves, func(m Move) bool { return m.To != moves[0].To }) {
		lead = 2
	}
	size := map[balancer.Team]int{balancer.Red: OnTeam(humans, balancer.Red), balancer.Blue: OnTeam(humans, balancer.Blue)}
	var allowed []Move
	for _, m := range moves {
		if size[m.To]+lead <= size[m.To.Other()] {
			allowed = append(allowed, m)
			size[m.To]++
			size[m.To.Other()]--
		}
	}
	return allowed
}

func request(moves []Move, when string) []string {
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
