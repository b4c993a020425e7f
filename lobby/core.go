package lobby

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/lobby/internal/timer"
)

// core is what all parts of a lobby share: the players, the clock and the outgoing messages.
type core struct {
	clock            timer.Clock
	rand             *rand.Rand
	lastSeq          uint64
	players          map[PlayerID]*player
	online           int
	staleSuggestions []*player // players whose suggestions may be out of date
	out              Output
}

func (c *core) now() time.Time { return c.clock.Now() }

// nextSeq returns a number that orders requests and matches by arrival.
func (c *core) nextSeq() uint64 {
	c.lastSeq++
	return c.lastSeq
}

func (c *core) randomID() string { return strconv.FormatUint(c.rand.Uint64(), 36) }

func (c *core) send(p *player, m Message) { c.broadcast([]PlayerID{p.ID}, m) }

func (c *core) broadcast(to []PlayerID, m Message) {
	c.out.Notices = append(c.out.Notices, Notice{To: to, Message: m})
}

func (c *core) player(id PlayerID) (*player, error) {
	if p := c.players[id]; p != nil {
		return p, nil
	}
	return nil, Errorf(HelloFirst, "Send hello first.")
}

// availablePlayer returns a player who may make a new request. One who is searching or in a room must cancel first.
func (c *core) availablePlayer(id PlayerID) (*player, error) {
	p, err := c.player(id)
	if err != nil {
		return nil, err
	}
	switch p.place.(type) {
	case *search, *room, *tankPlayer:
		return nil, Errorf(Busy, "You are already in a match or a queue. Cancel that first.")
	}
	return p, nil
}

func (c *core) markSuggestionsStale(p *player) {
	if p.client.Suggestions {
		c.staleSuggestions = append(c.staleSuggestions, p)
	}
}

// setPlace moves a player without notifying the place that they were in.
func (c *core) setPlace(p *player, to place) {
	p.place = to
	c.markSuggestionsStale(p)
}

// leave takes a player out of wherever they are.
func (c *core) leave(p *player) {
	if from := p.place; from != nil {
		c.setPlace(p, nil)
		p.ready.reset(&c.clock)
		from.remove(p)
	}
}

// dismiss takes a player out of their place and tells them why. A player who is away is told when they return.
func (c *core) dismiss(p *player, why Message) {
	if c.send(p, why); p.Away {
		p.missedNotice = why
	}
	c.leave(p)
}

func (c *core) disconnect(p *player) {
	p.ready.reset(&c.clock)
	p.awaySince = c.now()
	c.setAway(p, true)
	if p.place == nil {
		delete(c.players, p.ID)
		return
	}
	c.clock.Set(&p.graceTimer, Grace, func() { c.expire(p) })
	p.updatePlace()
}

func (c *core) expire(p *player) {
	if p.place != nil && p.place.keepsWhileAway(p) {
		c.clock.Set(&p.graceTimer, 5*time.Second, func() { c.expire(p) })
		return
	}
	c.leave(p)
	delete(c.players, p.ID)
}

func (c *core) setAway(p *player, away bool) {
	if p.Away == away {
		return
	}
	if p.Away = away; away {
		c.online--
	} else {
		c.online++
	}
	watchers := slices.Clone(p.friends)
	if p.place != nil {
		watchers = append(watchers, without(ids(p.place.players()), p.ID)...)
	}
	if len(watchers) > 0 {
		slices.Sort(watchers)
		c.broadcast(slices.Compact(watchers), p.presence())
	}
}
