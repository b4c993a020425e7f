package match

import (
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// roster is everyone who has connected to one map.
type roster struct {
	all     []*connection // in order of login
	playing map[int]*connection
	away    map[int]*connection // gone, or spectating
	recent  [128]*connection    // a cache of playing, by number modulo its size
}

func newRoster() roster {
	return roster{playing: map[int]*connection{}, away: map[int]*connection{}}
}

// player returns the playing connection with a number, or nil.
func (r *roster) player(number int) *connection {
	slot := &r.recent[uint(number)%uint(len(r.recent))]
	if c := *slot; c == nil || c.number != number || !c.playing {
		*slot = r.playing[number]
	}
	return *slot
}

// latest is like player, but also finds a connection that has left.
func (r *roster) latest(number int) *connection {
	if c := r.player(number); c != nil {
		return c
	}
	return r.away[number]
}

func (r *roster) connect(at float64, e *event.Connect) error {
	if c := r.player(e.Player); c != nil && c.key == e.Key {
		return nil
	}
	r.disconnect(at, e.Player)
	c := r.away[e.Player]
	if c == nil || c.key != e.Key {
		if len(r.all) == MaxConnections {
			return fmt.Errorf("%w of %d connections in a log", ErrLimit, MaxConnections)
		}
		c = &connection{index: uint16(len(r.all)), number: e.Player, key: e.Key, difficulty: ranks.UnknownDifficulty}
		r.all = append(r.all, c)
	}
	if err := r.findSameKeys(c); err != nil {
		return err
	}
	c.join(at, r.likelyTeam(c))
	r.playing[e.Player] = c
	return nil
}

// findSameKeys links c with the playing connections that have its key.
func (r *roster) findSameKeys(c *connection) error {
	if c.key == "" {
		return nil
	}
	for _, other := range r.playing {
		if other.key == c.key && !slices.ContainsFunc(c.sameKeys, func(t sameKey) bool { return t.other == other }) {
			c.sameKeys = append(c.sameKeys, sameKey{other: other})
			other.sameKeys = append(other.sameKeys, sameKey{other: c})
			if len(other.sameKeys) > maxOnOneKey {
				return fmt.Errorf("%w of %d connections at once on one key", ErrLimit, maxOnOneKey)
			}
		}
	}
	return nil
}

// likelyTeam guesses where a returning spectator lands: on the smaller team (TeamGame.PickTeam), or else where they were.
func (r *roster) likelyTeam(c *connection) balancer.Team {
	if c.team != balancer.NoTeam && r.outnumbers(c.team) > 0 {
		return c.team.Other()
	}
	return c.team
}

// outnumbers returns how many more players a team has than the other.
func (r *roster) outnumbers(team balancer.Team) int {
	var size [3]int
	for _, c := range r.playing {
		size[c.team]++
	}
	return size[team] - size[team.Other()]
}

func (r *roster) disconnect(at float64, number int) {
	if c := r.player(number); c != nil {
		c.leave(at)
		r.away[number] = c
		delete(r.playing, number)
	}
}

// Human is a player who is connected and not a spectator. Name is empty while they have the placeholder name.
type Human struct {
	Number int
	Name   string
	Key    string
	Alias  string
}

// Humans lists the humans who are playing now.
func (r *roster) Humans() (humans []Human) {
	for _, c := range r.all {
		if key := c.identifier(); c.playing && !c.isBot() && key != "" {
			human := Human{Number: c.number, Key: key, Alias: c.alias}
			if c.shownAs == c.name {
				human.Name = c.name
			}
			humans = append(humans, human)
		}
	}
	return humans
}
