package lobby

import (
	"slices"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/lobby/internal/queue"
	"github.com/fairfrag/fairfrag/lobby/internal/timer"
)

const (
	// MaxTimeout is the longest that a random request can wait for more players once it has enough.
	MaxTimeout = time.Hour
	// MaxWait is how long a search waits for enough players. It ends the search of a tab that was forgotten overnight.
	MaxWait = 2 * time.Hour
	// A search becomes an Opening once it has lasted announceAfter. There is at most one Opening every announceEvery.
	announceAfter = 15 * time.Second
	announceEvery = 10 * time.Minute
)

// SearchRequest is a request for a random match.
type SearchRequest struct {
	Min, Max int           // players in the match, the sender included
	Timeout  time.Duration // how long to wait for more once there are Min
	// RankMin and RankMax bound the others' ranks. Zero is no bound.
	// An unranked player comes after every rank, so any RankMax shuts them out.
	RankMin, RankMax int
}

func (w SearchRequest) validate() error {
	switch {
	case w.Min < 1 || w.Min > w.Max || w.Max > MaxPlayers:
		return Errorf(BadRequest, "A match has 1 to %d players, and the least must not be more than the most.", MaxPlayers)
	case w.Timeout < 0 || w.Timeout > MaxTimeout:
		return Errorf(BadRequest, "The wait for more players must be from 0 to %.0f seconds.", MaxTimeout.Seconds())
	case w.RankMin < 0 || w.RankMax < 0 || w.RankMax > 0 && w.RankMin > w.RankMax:
		return Errorf(BadRequest, "A range of ranks runs from the lower number to the higher, such as from 1 to 50.")
	}
	return nil
}

func (w SearchRequest) terms(rank int) queue.Terms {
	return queue.Terms{
		Rank: queueRank(rank), RankMin: int32(min(w.RankMin, queue.Unranked)), RankMax: queueRank(w.RankMax),
		Min: int16(w.Min), Max: int16(w.Max),
	}
}

func queueRank(rank int) int32 {
	if rank == 0 {
		return queue.Unranked
	}
	return int32(min(rank, queue.Unranked-1))
}

// Opening is a random match that anyone may join, and that is short of players.
type Opening struct {
	Players int
	Needed  int // the smallest size of the match, including Players
}

// Searches manages the requests for a random match.
type Searches struct {
	*core
	queue   queue.Queue[*search]
	pickups *Pickups
	ready   *readyCheck

	announcement timer.Timer
	announcedAt  time.Time
}

type group = queue.Group[*search]

// search is the place of one searching player. Its ticket is out of the queue while they are away.
type search struct {
	searches  *Searches
	player    *player
	ticket    queue.Ticket[*search]
	timeout   time.Duration
	counting  bool // the countdown has been started since the player's group last reached enough players
	countdown timer.Timer
	expiry    timer.Timer
}

// Search asks for a random match.
func (all *Searches) Search(id PlayerID, request SearchRequest) error {
	p, err := all.availablePlayer(id)
	if err != nil {
		return err
	}
	if err := request.validate(); err != nil {
		return err
	}
	all.leave(p)
	s := &search{searches: all, player: p, timeout: request.Timeout}
	s.ticket = queue.Ticket[*search]{Terms: request.terms(p.Rank), Seq: all.nextSeq(), Owner: s}
	s.begin()
	if !all.announcement.Running() && all.now().Sub(all.announcedAt) >= announceEvery {
		all.clock.Set(&all.announcement, announceAfter, func() { all.announceOpening(s) })
	}
	return nil
}

func (all *Searches) announceOpening(s *search) {
	g := s.ticket.Group()
	if g == nil || g.Enough {
		return
	}
	if terms := g.Terms(); terms.Admits(1) && terms.Admits(queue.Unranked) {
		all.announcedAt = all.now()
		all.out.Openings = append(all.out.Openings, Opening{Players: len(g.Tickets), Needed: int(terms.Min)})
	}
}

// begin starts a search, or starts it again in its old place in the queue.
func (s *search) begin() {
	all := s.searches
	all.setPlace(s.player, s)
	all.clock.Set(&s.expiry, MaxWait, s.expire)
	s.update(s.player)
}

func (s *search) expire() {
	if s.counting {
		s.searches.clock.Set(&s.expiry, time.Minute, s.expire)
		return
	}
	s.searches.dismiss(s.player, Left{Reason: "timed_out", Text: "Not enough players came in two hours. Search again, perhaps with a wider size or range of ranks."})
}

func (s *search) stopCountdown() {
	s.counting = false
	s.searches.clock.Stop(&s.countdown)
}

func (s *search) remove(*player) {
	s.searches.clock.Stop(&s.expiry)
	s.dequeue()
}

func (s *search) dequeue() {
	s.stopCountdown()
	if s.ticket.Group() != nil {
		s.searches.advance(s.searches.queue.Remove(&s.ticket)...)
	}
}

func (s *search) update(p *player) {
	switch g := s.ticket.Group(); {
	case p.Away:
		s.dequeue()
	case g == nil:
		s.searches.advance(s.searches.queue.Add(&s.ticket)...)
	default:
		s.searches.advance(g)
	}
}

func (s *search) sendState(*player) {}

func (s *search) keepsWhileAway(*player) bool { return false }

func (s *search) players() []*player {
	if g := s.ticket.Group(); g != nil {
		return owners(g)
	}
	return nil
}

func owners(g *group) []*player {
	players := make([]*player, len(g.Tickets))
	for i, t := range g.Tickets {
		players[i] = t.Owner.player
	}
	return players
}

// advance sends each changed group its roster, and starts its match if it is due and the players are ready.
func (all *Searches) advance(changed ...*group) {
	for _, g := range changed {
		players, terms := owners(g), g.Terms()
		left := all.updateCountdown(g)
		due := g.Enough && (len(players) == int(terms.Max) || left <= 0)
		passed := due && all.ready.advance(players)

		roster := newRoster(MatchID("r"+strconv.FormatUint(g.ID, 36)), Random, players)
		roster.Min, roster.Max, roster.Choice = int(terms.Min), int(terms.Max), countVotes(players, nil)
		if g.Enough && !due {
			roster.StartsIn = new(left.Seconds())
		}
		all.broadcast(ids(players), roster)
		switch {
		case passed:
			all.start(g, roster.Match)
		case due:
			all.broadcast(ids(players), waitingForReady)
		default:
			all.broadcast(ids(players), all.explain(roster))
		}
	}
}

// updateCountdown sets or stops a group's countdown, and returns what is left of it.
// Each player's timeout runs from when they were first in a group that had enough, and the first to run out counts.
func (all *Searches) updateCountdown(g *group) time.Duration {
	left := MaxTimeout
	for _, t := range g.Tickets {
		s := t.Owner
		if !g.Enough {
			s.stopCountdown()
			continue
		}
		if !s.counting {
			s.counting = true
			all.clock.Set(&s.countdown, s.timeout, func() { all.advance(s.ticket.Group()) })
		}
		left = min(left, s.countdown.At().Sub(all.now()))
	}
	return left
}

func (all *Searches) start(g *group, id MatchID) {
	terms, players := g.Terms(), owners(g)
	searches := map[*player]*search{}
	for _, t := range g.Tickets {
		searches[t.Owner.player] = t.Owner
		t.Owner.stopCountdown()
		all.clock.Stop(&t.Owner.expiry)
	}
	origin := origin{
		method: Random, seq: g.Tickets[0].Seq, minPlayers: int(terms.Min), searches: searches,
		admits: func(p *player, _ string) bool { return terms.Admits(queueRank(p.Rank)) },
	}
	all.queue.Take(g)
	all.pickups.start(id, origin, players, len(players))
}

func (all *Searches) explain(r Roster) Waiting {
	if r.StartsIn != nil {
		return Waiting{For: "countdown", Text: "There are enough to play. Waiting for up to " + plural(r.Max-len(r.Players), "more player") + "."}
	}
	text := "Waiting for " + plural(r.Min-len(r.Players), "more player") + "."
	if all.queue.Len() > len(r.Players) {
		text += " Others are searching, but for another size of match or range of ranks."
	}
	return Waiting{For: "players", Text: text}
}

// requeue sends the players of a random match that has become too small back to their places in the queue.
// It does so only for clients that know ready checks: others expect a match that has started to stay so.
func (m *pickup) requeue() bool {
	if m.stage != waiting || len(m.members) >= m.minPlayers ||
		!slices.ContainsFunc(m.members, func(p *player) bool { return p.client.ReadyCheck }) ||
		slices.ContainsFunc(m.members, func(p *player) bool { return m.searches[p] == nil }) {
		return false
	}
	players := m.members
	m.broadcast(ids(players), Requeued{Match: m.id, Text: "Too few were left for your match. You have kept your place in the queue."})
	m.members = nil
	m.close()
	for _, p := range players {
		m.searches[p].begin()
	}
	return true
}
