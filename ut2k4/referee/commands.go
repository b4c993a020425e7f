package referee

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
)

// This file has the referee's part of the commands that players and admins type.

// Balance has the teams decided again at the next Decide, and returns the reply to the player who called for that.
// The reply is empty where the next Orders will announce who should switch.
func (r *Referee) Balance(now time.Time, caller Player, admin bool) []string {
	war := &r.session.war
	war.voteToEnd(caller, admin)
	switch {
	case !r.roster.TwoTeams():
		return []string{"There are no teams to balance in this game."}
	case !r.enabled():
		return []string{"Balancing is switched off."}
	case war.sides.on():
		return []string{war.sides.String(), "To mix the teams, one player of each clan must say teams."}
	case r.roster.Phase == Ended:
		return []string{"The match is over. Teams are drawn before the next one."}
	}
	r.rebalance()
	s, offers := r.situation(now), &r.match.offers
	if s.Phase != Playing {
		return replyBeforeStart(s, offers)
	}
	reply, offerNow := replyDuringPlay(s, offers)
	offers.requested = offers.requested || offerNow
	return reply
}

func replyBeforeStart(s situation, offers *offers) []string {
	switch moves := drawMoves(s, offers); {
	case len(moves) == 0:
		return []string{"The teams are drawn: nobody needs to move."}
	case s.Can.Move:
		return []string{"Drawing the teams."}
	case len(allowedSwitches(s, moves)) == 0:
		return []string{"The teams could be fairer, but this server does not let players swap."}
	}
	return nil
}

const noOffer = "No switch that is still possible would make the teams much fairer."

// replyDuringPlay also reports whether there is an offer to make now.
func replyDuringPlay(s situation, offers *offers) (reply []string, offerNow bool) {
	if len(balancer.Changes(s.balancerPlayers(s.humans), s.settings)) == 0 {
		return []string{"No move or swap would make the teams fairer."}, false
	}
	hasOffer, awaited := len(offers.best(s)) > 0, offers.awaited(s)
	switch {
	case !s.Can.Switch && len(awaited) > 0: // naming someone else now could make two players switch
		return chat.Wrap("Already asked to switch:", awaited), false
	case s.settings.Midmatch == balancer.MidmatchOff, !s.Can.Switch && (!hasOffer || offers.anyOpen(s)):
		return suggestSwitch(s, offers), false
	case !s.Can.Switch:
		return nil, true
	case slices.ContainsFunc(s.humans, isSwitching):
		return []string{"A player is about to switch, when they die or the round ends."}, false
	case s.EndIsNear:
		return []string{"It is too late in the match to change the teams."}, false
	case !hasOffer:
		return []string{noOffer}, false
	case s.settings.Midmatch == balancer.MidmatchAuto:
		return []string{"Evening the teams."}, true
	}
	return []string{"Asking those whose switch would even the teams."}, true
}

// suggestSwitch names the best move or swap, for players to make by themselves.
// It names nobody who has said no, or whose team is fixed.
func suggestSwitch(s situation, offers *offers) []string {
	players := s.balancerPlayers(s.humans)
	for i, p := range s.humans {
		players[i].Pinned = offers.mustStay(s, p)
	}
	changes := balancer.Changes(players, s.settings)
	if len(changes) == 0 {
		return []string{noOffer}
	}
	for _, change := range changes {
		if moves := movesOf(change, s.humans); s.gameAllows(moves) {
			return chat.Wrap(describeMoves(moves), []string{"Switch while you are dead, or you lose a point."})
		}
	}
	return chat.Wrap(describeMoves(movesOf(changes[0], s.humans)), []string{"But this server does not let players swap."})
}

func describeMoves(moves []Move) string {
	if len(moves) == 1 {
		return fmt.Sprintf("Fairest move: %s to %s.", moves[0].Player.Name, moves[0].To)
	}
	return fmt.Sprintf("Fairest swap: %s with %s.", moves[0].Player.Name, moves[1].Player.Name)
}

// SetPaused switches balancing off or on again. A pause also ends when the server has emptied.
// It reports whether balancing is on afterwards, which the settings can prevent.
func (r *Referee) SetPaused(paused bool) (on bool) {
	r.session.paused = paused
	r.rebalance()
	return r.enabled()
}

// volunteers is the set of players who may be switched without a question.
// It goes by name too, because people at a LAN party can share a key, and one must not agree to a move for another.
type volunteers map[volunteer]bool

type volunteer struct{ identity, name string }

func (p Player) asVolunteer() volunteer { return volunteer{p.identity(), strings.ToLower(p.Name)} }

func (v volunteers) has(p Player) bool { return v[p.asVolunteer()] }

// Volunteer records a player's yes to every offer, until the server has emptied.
// It returns false if this server moves nobody during a match.
func (r *Referee) Volunteer(p Player) bool {
	r.session.volunteers[p.asVolunteer()] = true
	delete(r.match.offers.declined, p.identity())
	return r.roster.Can.Switch && r.settings.Midmatch != balancer.MidmatchOff && r.settings.Strategy != balancer.Off
}

// HasQuestion reports whether a player's yes answers anything: they have a question open, or have agreed in this match.
func (r *Referee) HasQuestion(now time.Time, p Player) bool {
	return r.roster.Can.Switch && (p.Agreed || r.match.offers.isOpen(now, p))
}

// Decline takes back a player's yes, and keeps them from being asked in this match.
// It returns false if this server moves players without asking.
func (r *Referee) Decline(p Player) bool {
	maps.DeleteFunc(r.session.volunteers, func(v volunteer, _ bool) bool { return v.identity == p.identity() })
	if r.settings.Midmatch == balancer.MidmatchAuto && r.roster.Can.Switch {
		return false
	}
	r.match.offers.declined[p.identity()] = true
	return true
}

// Befriend records that p wants to play with friend.
func (r *Referee) Befriend(p, friend Player) Friendship {
	if r.settings.Strategy != balancer.Fair {
		return Unsupported
	}
	friendship := r.session.friends.add(p, friend, r.roster.Filter(func(q Player) bool { return !q.Bot }))
	if friendship != OneSided {
		r.rebalance()
	}
	return friendship
}

// Unfriend forgets whom p has asked to play with.
func (r *Referee) Unfriend(p Player) { delete(r.session.friends, p.identity()) }
