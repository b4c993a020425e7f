// Package referee makes the decisions about the teams of one server: who plays on which team, which bots there are,
// and who is asked to switch. It does no I/O. The caller passes in each roster and the time, and carries out the orders.
//
// Each job has its own type: teamDraw before the start, latecomers for those who join later, offers for a match
// that has become uneven, and clanWar. [Referee] holds their state and gives them a situation to decide on.
package referee

import (
	"maps"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// emptyTimeout is how long a server must be without people to count as emptied. It has to outlast a map change.
const emptyTimeout = time.Minute

// Referee decides for one server. It is not safe for concurrent use.
type Referee struct {
	settings balancer.Settings
	roster   Roster // the latest; kept while offline, to compare the next one with
	offline  bool

	version    int       // see Version
	changedAt  time.Time // when the humans, their teams or the phase last changed
	emptySince time.Time // zero while people are there

	reservation reservation
	lastTeams   map[string]balancer.Team // the previous map's teams, by identity
	session     session
	match       match
}

// session is the state that lasts until the server has emptied.
type session struct {
	paused     bool
	war        clanWar
	clanTags   clanTags
	friends    friends
	volunteers volunteers
}

func newSession() session {
	return session{clanTags: clanTags{}, friends: friends{}, volunteers: volunteers{}}
}

// match is the state that lasts until the map changes.
type match struct {
	draw       teamDraw
	latecomers latecomers
	offers     offers
	moves      moveLog

	// chosen holds the teams that people picked or the game gave them, as opposed to those that the referee ordered.
	chosen lineup

	bots        []balancer.Bot
	botsVersion int // the Version that the bots were fitted at
}

// newMatch takes the number of people who were playing when the last map ended.
func newMatch(expected int) match {
	return match{draw: teamDraw{expected: expected}, latecomers: newLatecomers(), offers: newOffers(), moves: moveLog{}, chosen: lineup{}}
}

// New returns a Referee that is offline until its first call of Observe.
func New(settings balancer.Settings) *Referee {
	return &Referee{settings: settings, offline: true, roster: Roster{Phase: Offline}, session: newSession(), match: newMatch(0)}
}

// Configure replaces the settings.
func (r *Referee) Configure(settings balancer.Settings) {
	if settings != r.settings {
		r.settings = settings
		r.rebalance()
	}
}

// Reserve puts these players on these teams when they arrive, until the given time. It replaces the last reservation.
// An empty reservation is ignored: it comes from a lobby match of guests, which anyone can set up.
func (r *Referee) Reserve(teams map[ranks.PlayerID]balancer.Team, until time.Time) {
	if len(teams) > 0 {
		r.reservation = reservation{teams: teams, until: until}
		r.rebalance()
	}
}

// Observe records the server's latest roster.
func (r *Referee) Observe(now time.Time, next Roster) {
	last := r.roster
	if next.startsNewMatch(last) {
		r.lastTeams, r.match = r.match.latecomers.played, newMatch(len(last.Humans()))
		r.session.war.endMap(last.Humans())
		last.Players = nil
	}
	if !r.emptySince.IsZero() && now.Sub(r.emptySince) > emptyTimeout {
		r.session = newSession()
	}
	if next.HasPeople() {
		r.emptySince = time.Time{}
	} else if r.emptySince.IsZero() {
		r.emptySince = now
	}

	next.Players = r.session.clanTags.fillIn(next.Players)
	humans, before := next.Humans(), lineupOf(last.Humans())
	if r.offline || next.Phase != last.Phase || !maps.Equal(lineupOf(humans), before) {
		r.version, r.changedAt = r.version+1, now
	}
	r.roster, r.offline = next, false

	m := &r.match
	if len(humans) > 0 && m.draw.hold.firstArrival.IsZero() {
		m.draw.hold.firstArrival = now
	}
	m.latecomers.see(humans, next.Phase)
	m.offers.see(humans, next.Phase)
	r.session.war.see(humans, m.recordChoices(humans, before), m.chosen, next.Phase)
}

// recordChoices updates m.chosen, and returns those who have changed teams by themselves since the lineup before.
func (m *match) recordChoices(humans []Player, before lineup) (switchers []Player) {
	for _, p := range humans {
		if was, present := before[p.ID]; !present {
			m.chosen[p.ID] = p.Team
		} else if was != p.Team && !p.Switched && !m.moves.confirm(p) {
			m.chosen[p.ID], switchers = p.Team, append(switchers, p)
		}
	}
	return switchers
}

// SetOffline records that the link no longer answers. The next call of Observe undoes it.
func (r *Referee) SetOffline() { r.offline = true }

// Roster returns the latest roster, whose Phase is Offline if the link has been lost since. Do not change its Players.
func (r *Referee) Roster() Roster {
	roster := r.roster
	if r.offline {
		roster.Phase = Offline
	}
	return roster
}

// Participants returns everyone who plays, each bot with the skill and rating that its difficulty stands for.
// Before the start it includes the bots that will be added, since the game spawns none until then.
func (r *Referee) Participants() []Player {
	return participants(r.situation(time.Time{}), r.roster.Phase == Waiting && r.active() && r.settings.Bots)
}

// Version is a number that rises whenever the humans, their teams or the settings change, or someone calls for a balance.
func (r *Referee) Version() int { return r.version }

// rebalance has the teams and the bots decided again, as if the players had changed.
func (r *Referee) rebalance() {
	r.version++
	r.match.draw.requested = true
}

// enabled is false if the configuration or an admin has switched balancing off.
func (r *Referee) enabled() bool { return r.settings.Strategy != balancer.Off && !r.session.paused }

// active is false where the teams and the bots are left alone.
func (r *Referee) active() bool { return r.roster.TwoTeams() && r.enabled() }

// Decide returns what to do about the latest roster.
func (r *Referee) Decide(now time.Time) (o Orders) {
	if r.offline {
		return o
	}
	m := &r.match
	if !r.active() {
		return m.offers.withdraw(r.roster)
	}
	s := r.situation(now)
	switch {
	case s.Phase == Playing:
		o = r.duringPlay(s)
	case s.Phase != Waiting || len(s.humans) == 0:
	case s.Can.Move:
		o = m.draw.order(s, m.moves, &m.latecomers, &m.offers)
	default:
		o = m.draw.request(s, &m.offers)
	}
	o.OwnBots = r.settings.Bots
	o.Announce = append(o.Announce, r.session.war.announcement(len(s.humans))...)
	return o
}

func (r *Referee) duringPlay(s situation) Orders {
	m := &r.match
	// Bots wait for the roster that shows the moves, so that none is added only to be removed.
	if moves := m.latecomers.place(s); len(moves) > 0 {
		m.moves.add(moves)
		return Orders{Moves: moves}
	}
	o := m.offers.decide(s)
	// Ratings change whenever any server finishes a match. The bots should change only with the players.
	if m.botsVersion != r.version {
		m.bots, m.botsVersion = wantedBots(s), r.version
	}
	o.FitBots, o.Bots = r.settings.Bots, m.bots
	if !s.Can.AdjustBots && s.settings.Rated() { // the other strategies prescribe each bot's difficulty
		o.Bots = reuseBots(s.Bots(), m.bots)
	}
	o.Notes = append(o.Notes, m.moves.notes(s.humans)...)
	if s.Can.Move {
		o.Notes = append(o.Notes, r.reservation.notes(s.now, s.humans)...)
	}
	return o
}
