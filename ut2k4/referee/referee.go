// Package referee decides about the teams of one server: who plays where, which bots there are, and who is asked to switch.
// It is shown each roster and the time, returns orders, and does no I/O.
package referee

import (
	"maps"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// emptyFor is how long a server must be without people to count as emptied. It is without them at each map change too.
const emptyFor = time.Minute

// Referee looks after one server. It is not safe for concurrent use.
type Referee struct {
	settings balancer.Settings
	roster   Roster // the latest; kept while offline, to compare with
	offline  bool
	// changes counts the times that the humans or their teams changed, or someone called for a balance.
	changes    int
	changedAt  time.Time // when the line-up last differed from the one before
	emptySince time.Time // zero while people are there

	reservation reservation
	lastSides   map[string]balancer.Team // the previous map's teams, by identity
	expected    int                      // how many were playing when it ended
	evening     evening
	match       match
}

// evening is what the referee remembers until the server has emptied.
type evening struct {
	paused     bool
	war        war
	clans      clans
	friends    friends
	volunteers map[string]bool // by person
}

// match is what the referee remembers until the map changes.
type match struct {
	draw   draw
	moved  moveNotes
	offers offers

	chosen lineup                   // the teams that people picked, or the game gave them
	sides  map[string]balancer.Team // by identity, for everyone who has played in this match
	placed lineup                   // where those who have yet to spawn belong
	war    warNotes

	bots    []balancer.Bot
	botsFor int // the value of changes that they were fitted to
}

// Orders are what the referee wants done now. Apart from Notes, they keep within the Abilities of the latest roster.
type Orders struct {
	Moves     []Move // at once
	Switches  []Move // at the player's next death
	Cancels   []Player
	Questions []Note // open for AnswerTime
	Alerts    []Note // shown in the middle of the screen
	Notes     []Note
	Announce  []string      // lines for everyone
	Hold      time.Duration // keep the match from starting for this long
	// SwitchRefused is true when the teams would be fairer, but the game lets nobody switch.
	SwitchRefused bool

	OwnBots bool // the game should add and remove no bots of its own
	FitBots bool
	Bots    []balancer.Bot // with FitBots, every bot that there should be

	Again time.Time // when to decide again even if nothing happens; zero for never
}

// Move is a player and the team that they should be on.
type Move struct {
	Player Player
	To     balancer.Team
}

// Note is a private line for a player.
type Note struct {
	To   Player
	Text string
}

// New returns a referee who has yet to see the server.
func New(settings balancer.Settings) *Referee {
	return &Referee{settings: settings, offline: true, roster: Roster{Phase: Offline}, evening: newEvening(), match: newMatch()}
}

func newEvening() evening {
	return evening{clans: clans{}, friends: friends{}, volunteers: map[string]bool{}}
}

func newMatch() match {
	return match{moved: moveNotes{}, offers: newOffers(), chosen: lineup{}, sides: map[string]balancer.Team{}, placed: lineup{}}
}

// Configure replaces the settings.
func (r *Referee) Configure(settings balancer.Settings) {
	if settings != r.settings {
		r.settings = settings
		r.rebalance()
	}
}

// See takes in a whole roster.
func (r *Referee) See(now time.Time, next Roster) {
	last := r.roster
	// Under ?QuickStart a map has no wait. Links of different abilities spell a map's name differently.
	restarted := next.Phase != last.Phase && (next.Phase == Waiting || last.Phase == Ended)
	if restarted || next.Can == last.Can && next.Map != last.Map {
		r.lastSides, r.expected, r.match = r.match.sides, len(last.Humans()), newMatch()
		r.evening.war = r.evening.war.afterMap(last.Humans())
		last.Players = nil
	}
	if !r.emptySince.IsZero() && now.Sub(r.emptySince) > emptyFor {
		r.evening = newEvening()
	}
	if next.Attended() {
		r.emptySince = time.Time{}
	} else if r.emptySince.IsZero() {
		r.emptySince = now
	}

	next.Players = r.evening.clans.mark(next.Players)
	humans, before := next.Humans(), lineupOf(last.Humans())
	if r.offline || next.Phase != last.Phase || !maps.Equal(lineupOf(humans), before) {
		r.changes, r.changedAt = r.changes+1, now
	}
	r.roster, r.offline = next, false

	if len(humans) > 0 && r.match.draw.firstArrival.IsZero() {
		r.match.draw.firstArrival = now
	}
	var switchers []Player // by their own wish
	for _, p := range humans {
		if was, present := before[p.ID]; !present {
			r.match.chosen[p.ID] = p.Team
		} else if was != p.Team && !p.Switched && !r.match.moved.explains(p) {
			r.match.chosen[p.ID], switchers = p.Team, append(switchers, p)
		}
		if next.Phase == Playing && !p.Movable {
			r.match.sides[p.identity()] = p.Team
		}
		r.match.offers.see(p, next.Phase)
	}
	r.followWar(humans, switchers)
}

// Lose notes that the link no longer answers.
func (r *Referee) Lose() { r.offline = true }

// Roster returns the latest roster, whose Phase is Offline if the link has been lost since. Do not change its Players.
func (r *Referee) Roster() Roster {
	roster := r.roster
	if r.offline {
		roster.Phase = Offline
	}
	return roster
}

// Changes rises whenever the humans, their teams or the settings change, or someone calls for a balance.
func (r *Referee) Changes() int { return r.changes }

// rebalance makes the next decision afresh, as if the players had changed.
func (r *Referee) rebalance() {
	r.changes++
	r.match.draw.called = true
}

// active is false where the teams and the bots are left alone.
func (r *Referee) active() bool {
	return r.roster.TwoTeams() && r.settings.Strategy != balancer.Off && !r.evening.paused
}

// Decide returns what to do about the latest roster.
func (r *Referee) Decide(now time.Time) (o Orders) {
	if r.offline {
		return o
	}
	if !r.active() {
		return r.withdrawOffers()
	}
	switch r.roster.Phase {
	case Waiting:
		o = r.beforeStart(now)
	case Playing:
		o = r.duringPlay(now)
	}
	o.OwnBots = r.settings.Bots
	o.Announce = append(o.Announce, r.warNews()...)
	return o
}

func (r *Referee) duringPlay(now time.Time) Orders {
	// Bots wait for the roster that shows the moves, so that none is added only to be removed.
	if moves := r.placeLatecomers(now); len(moves) > 0 {
		r.match.moved.add(moves)
		return Orders{Moves: moves}
	}
	o := r.mend(now)
	// Ratings drift, and other servers finish matches. Bots change only with the players.
	if r.match.botsFor != r.changes {
		r.match.bots, r.match.botsFor = r.wantedBots(), r.changes
	}
	o.FitBots, o.Bots = r.settings.Bots, r.match.bots
	o.Notes = append(o.Notes, r.match.moved.tell(r.roster.Humans())...)
	if r.roster.Can.Move {
		o.Notes = append(o.Notes, r.reservation.tellMisplaced(now, r.roster.Humans())...)
	}
	return o
}

// rules are the settings, with what the server has learnt of players and bots.
func (r *Referee) rules() balancer.Settings {
	s := r.settings
	s.TypicalSkill, s.BotSkills = rating.Typical, r.roster.BotWorth.Worth
	s.MinPlayersPerTeam = min(s.MinPlayersPerTeam, MaxHeadCount/2)
	s.Bots = s.Bots && !r.evening.war.on()
	return s
}

// weigh returns the humans as the balancer takes them, each on the team that they are on now.
func (r *Referee) weigh(humans []Player) []balancer.Player {
	parties := r.evening.friends.parties(humans)
	weighed := make([]balancer.Player, len(humans))
	for i, p := range humans {
		w := r.settings.Player(p.Name, p.Standing.Games, p.Standing.Skill, p.Standing.Estimate.Value)
		w.Team, w.LastTeam, w.Party = p.Team, r.lastSides[p.identity()], parties[i]
		weighed[i] = w
	}
	return weighed
}

// fixedTeam is the team that the lobby or a clan war has a player on, or NoTeam.
func (r *Referee) fixedTeam(now time.Time, p Player) balancer.Team {
	if team := r.reservation.team(now, p); team != balancer.NoTeam {
		return team
	}
	return r.evening.war.side(p)
}
