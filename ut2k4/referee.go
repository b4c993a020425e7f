package ut2k4

import (
	"maps"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// referee decides about the teams of one server. It is told what is seen and the time, and does no I/O.
type referee struct {
	settings balancer.Settings
	roster   roster // the latest; kept while offline, to compare with
	offline  bool
	// changes counts the times that the humans or their teams changed, or someone called for a balance.
	changes      int
	seenChanging time.Time // when a roster last differed from the one before

	reserved      map[ranks.PlayerID]balancer.Team
	reservedUntil time.Time
	reservedAnew  bool

	lastSides map[string]balancer.Team // the previous map's teams, by identity
	expected  int                      // how many were playing when it ended
	match     match
}

// match is what the referee remembers until the map changes.
type match struct {
	firstArrival time.Time
	drawn        lineup // the teams of the last draw
	drawnAt      time.Time
	drawAsked    bool
	announced    string // the switches last asked for in chat
	moved        map[int]*moved

	sides  map[string]balancer.Team // by identity, for everyone who has played in this match
	placed lineup                   // where those who have yet to spawn belong

	bots    []balancer.Bot
	botsFor int // the value of changes that they were fitted to
}

// orders are what the referee wants done now. Each link carries them out in its own way.
type orders struct {
	moves []move
	notes []note
	hold  time.Duration // keep the match from starting for this long
	// announce asks players to switch by themselves, where they cannot be moved.
	announce []string
	// switchRefused is true when the teams would be fairer, but the game lets nobody switch.
	switchRefused bool
	noBots        bool // the game should start without bots of its own
	fitBots       bool
	bots          []balancer.Bot // every bot that there should be
	again         time.Time      // when to decide again even if nothing happens; zero for never
}

type move struct {
	player player
	to     balancer.Team
}

func newReferee(settings balancer.Settings) *referee {
	return &referee{settings: settings, offline: true, roster: roster{phase: Offline}, match: newMatch()}
}

func newMatch() match {
	return match{sides: map[string]balancer.Team{}, placed: lineup{}, moved: map[int]*moved{}}
}

// see takes in a whole roster.
func (r *referee) see(now time.Time, next roster) {
	last := r.roster
	// Under ?QuickStart a map has no wait.
	restarted := next.phase != last.phase && (next.phase == Waiting || last.phase == Ended)
	if restarted || (next.link == last.link && next.mapName != last.mapName) {
		r.lastSides, r.expected, r.match = r.match.sides, len(last.humans()), newMatch()
	}
	humans := next.humans()
	if r.offline || next.phase != last.phase || !maps.Equal(lineupOf(humans), lineupOf(last.humans())) {
		r.changes, r.seenChanging = r.changes+1, now
	}
	r.roster, r.offline = next, false

	if len(humans) > 0 && r.match.firstArrival.IsZero() {
		r.match.firstArrival = now
	}
	for _, p := range humans {
		if next.phase == Playing && !p.movable {
			r.match.sides[p.identity()] = p.team
		}
	}
}

// lose notes that a link no longer answers.
func (r *referee) lose(link Link) {
	if r.roster.link == link {
		r.offline = true
	}
}

func (r *referee) phase() Phase {
	if r.offline {
		return Offline
	}
	return r.roster.phase
}

// rebalance makes the next decision afresh, as if the players had changed.
func (r *referee) rebalance() {
	r.changes++
	r.match.drawAsked = true
}

func (r *referee) decide(now time.Time) orders {
	switch {
	case !r.roster.balanced():
	case r.phase() == Waiting:
		return r.beforeStart(now)
	case r.phase() == Playing:
		// Bots wait for the roster that shows the moves, so that none is added only to be removed.
		if moves := r.placeLatecomers(now); len(moves) > 0 {
			r.noteMoves(moves)
			return orders{moves: moves}
		}
		// Ratings drift, and other servers finish matches. Bots change only with the players.
		if r.match.botsFor != r.changes {
			r.match.bots, r.match.botsFor = wantedBots(r.roster.humans(), r.settings), r.changes
		}
		return orders{fitBots: true, bots: r.match.bots, notes: append(r.tellMoved(), r.misplaced(now)...)}
	}
	return orders{}
}
