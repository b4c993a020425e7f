package referee

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// These are what players and admins can ask of the referee.

// Balance has the next decision made afresh, and returns the reply to whoever called for it.
func (r *Referee) Balance(now time.Time, caller Player, admin bool) []string {
	r.offerPeace(caller, admin)
	switch {
	case !r.roster.TwoTeams():
		return []string{"There are no teams to balance in this game."}
	case !r.active():
		return []string{"Balancing is switched off."}
	case r.evening.war.on():
		return []string{r.evening.war.String(), "To mix the teams, someone of each clan says teams."}
	case r.roster.Phase == Ended:
		return []string{"The match is over. Teams are drawn before the next one."}
	}
	r.rebalance()
	humans := r.roster.Humans()
	if r.roster.Phase == Playing {
		return r.balanceDuringPlay(now, humans)
	}
	switch moves := r.drawMoves(now, humans); {
	case len(moves) == 0:
		return []string{"The teams are drawn: nobody needs to move."}
	case r.roster.Can.Move:
		return []string{"Drawing the teams."}
	case len(allowedSwitches(moves, humans, r.roster.FreeSwitch)) == 0:
		return []string{"The teams could be fairer, but this server does not let players swap."}
	}
	return nil // the draw will say who should switch
}

// balanceDuringPlay starts the offer that would otherwise wait for the gap to stand, or says why there is none.
func (r *Referee) balanceDuringPlay(now time.Time, humans []Player) []string {
	if len(balancer.Changes(r.weigh(humans), r.rules())) == 0 {
		return []string{"No move or swap would make the teams fairer."}
	}
	f, hasOffer := &r.match.offers, len(r.bestOffer(now, humans)) > 0
	switch {
	case r.settings.Midmatch == balancer.MidmatchOff, !r.roster.Can.Switch && (!hasOffer || f.pending(now, humans)):
		return r.nameFairest(now, humans)
	case !r.roster.Can.Switch:
		f.called = true
		return nil // the request will say who should switch
	case slices.ContainsFunc(humans, isSwitching):
		return []string{"A switch is waiting for its player's next death."}
	case r.roster.EndIsNear:
		return []string{"It is too late in the match to change the teams."}
	case !hasOffer:
		return []string{noOffer}
	}
	f.called = true
	if r.settings.Midmatch == balancer.MidmatchAuto {
		return []string{"Evening the teams."}
	}
	return []string{"Asking those whose switch would even the teams."}
}

const noOffer = "Nobody who can still be moved would make the teams much fairer."

// nameFairest says what the players could do by themselves. It names nobody who has said no, or whose team is fixed.
func (r *Referee) nameFairest(now time.Time, humans []Player) []string {
	players := r.weigh(humans)
	for i, p := range humans {
		players[i].Pinned = r.staysPut(now, p)
	}
	changes := balancer.Changes(players, r.rules())
	if len(changes) == 0 {
		return []string{noOffer}
	}
	for _, change := range changes {
		if moves := movesOf(change, humans); r.gameAllows(moves) {
			return []string{describe(moves), "Switch while you are dead, or the game takes a point."}
		}
	}
	return []string{describe(movesOf(changes[0], humans)), "This server does not let players swap, so play on."}
}

func describe(moves []Move) string {
	if len(moves) == 1 {
		return fmt.Sprintf("Fairest move: %s to %s.", moves[0].Player.Name, moves[0].To)
	}
	return fmt.Sprintf("Fairest swap: %s with %s.", moves[0].Player.Name, moves[1].Player.Name)
}

// Pause leaves the teams and the bots alone until it is undone or the server has emptied.
// It reports whether the referee is switched on afterwards, which the settings can prevent.
func (r *Referee) Pause(paused bool) (on bool) {
	r.evening.paused = paused
	r.rebalance()
	return !paused && r.settings.Strategy != balancer.Off
}

// Volunteer is a player's yes to every offer until the server has emptied. It is false if nobody is moved here anyway.
func (r *Referee) Volunteer(p Player) bool {
	r.evening.volunteers[p.person()] = true
	delete(r.match.offers.declined, p.identity())
	return r.roster.Can.Switch && r.settings.Midmatch != balancer.MidmatchOff && r.settings.Strategy != balancer.Off
}

// HasQuestion reports whether a player's yes answers anything: they have a question open, or have just agreed to one.
func (r *Referee) HasQuestion(now time.Time, p Player) bool {
	return r.roster.Can.Switch && (p.Agreed || r.match.offers.awaits(now, p))
}

// Decline takes back a player's yes, and spares them any question in this match.
// It is false if the admin has players moved without asking.
func (r *Referee) Decline(p Player) bool {
	maps.DeleteFunc(r.evening.volunteers, func(person string, _ bool) bool { return strings.HasPrefix(person, p.identity()+" ") })
	if r.settings.Midmatch == balancer.MidmatchAuto && r.roster.Can.Switch {
		return false
	}
	r.match.offers.declined[p.identity()] = true
	return true
}
