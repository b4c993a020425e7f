package lobby

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const crowdSize = 11

// crowd makes random requests, and keeps its own record of what it asked for and was told.
type crowd struct {
	*testLobby
	rand     *rand.Rand
	ids      []PlayerID
	ranks    map[PlayerID]int
	requests map[PlayerID]SearchRequest
	friends  map[[2]PlayerID]bool
}

func TestRandomSequencesKeepThePromises(t *testing.T) {
	started := 0
	for seed := range uint64(120) {
		c := &crowd{testLobby: newTestLobby(t), rand: rand.New(rand.NewPCG(seed, 0)), ranks: map[PlayerID]int{}, requests: map[PlayerID]SearchRequest{}, friends: map[[2]PlayerID]bool{}}
		c.client = Client{ReadyCheck: seed%4 > 1, Suggestions: true}
		for i := range crowdSize {
			c.ids = append(c.ids, PlayerID(fmt.Sprint("p", i)))
			c.ranks[c.ids[i]] = c.rand.IntN(9)
			c.connect(c.ids[i])
		}
		for step := range 300 {
			c.deliver()
			err := c.act(seed%2 == 0)
			if err != nil && len(c.out.Notices) > 0 {
				t.Fatalf("seed %d, step %d: refused with %q, yet sent %+v", seed, step, err, c.out.Notices)
			}
			for _, check := range []func() error{c.checkPlaces, c.checkViews, c.checkNoGroupWaits} {
				if err := check(); err != nil {
					t.Fatalf("seed %d, step %d: %v", seed, step, err)
				}
			}
		}
		for _, id := range c.ids {
			started += len(all[Started](c.testLobby, id))
			c.Disconnect(id)
		}
		c.Servers.Set(mainServer(true))
		c.Advance(c.now().Add(3 * time.Hour))
		c.wait(2 * listSeatsEvery)
		c.wantEmpty()
	}
	if started < 1000 {
		t.Errorf("only %d starts: the sequences test little", started)
	}
}

func (c *crowd) randomID() PlayerID { return c.ids[c.rand.IntN(len(c.ids))] }

func (c *crowd) connect(id PlayerID) {
	friends := slices.DeleteFunc(slices.Clone(c.ids), func(other PlayerID) bool { return !c.friends[[2]PlayerID{id, other}] })
	c.Connect(Profile{Person: Person{ID: id, Name: string(id), Rank: c.ranks[id]}, Skills: skill(1000)}, friends, c.client)
}

func (c *crowd) act(onlyRandom bool) error {
	id, other, roll := c.randomID(), c.randomID(), c.rand.IntN(100)
	if onlyRandom {
		roll = c.rand.IntN(32)
	}
	if p := c.players[id]; p == nil || p.Away {
		c.connect(id)
		return nil
	}
	switch {
	case c.players[id].ready.state == asked && c.rand.IntN(8) > 0:
		return c.Ready(id)
	case roll < 22:
		return c.searchAtRandom(id)
	case roll < 29:
		return c.Cancel(id)
	case roll < 30:
		c.Disconnect(id)
	case roll < 32:
		c.wait(time.Duration(c.rand.IntN(40)) * time.Second)
	case roll < 42:
		return c.Rooms.Request(id, RoomRequest{Method: Friend, How: []How{Default, Create, Lurk, Lurk}[c.rand.IntN(4)]})
	case roll < 54:
		return c.Rooms.Request(id, RoomRequest{Method: Private, How: []How{Default, Create, Lurk, Await}[c.rand.IntN(4)], Invite: []Person{person(c.randomID())}, Controller: other})
	case roll < 62 && id != other:
		friends := c.rand.IntN(4) > 0
		c.friends[[2]PlayerID{id, other}], c.friends[[2]PlayerID{other, id}] = friends, friends
		c.SetFriends(id, other, friends)
	case roll < 72 && c.Has(other):
		return c.Enter(id, matchOf(c.players[other]), "", roll < 66)
	case roll < 80:
		return c.Rooms.Invite(id, person(other))
	case roll < 84:
		return c.Rooms.Uninvite(id, other)
	case roll < 89:
		return c.Rooms.Boot(id, other)
	case roll < 92:
		return c.Rooms.Start(id)
	case roll < 94:
		return c.Tanks.Queue(id, TankRequest{Tier: 5, Class: "medium", Platoon: []string{"", "x"}[c.rand.IntN(2)]})
	case roll < 96:
		c.Servers.Set(mainServer(c.rand.IntN(2) == 0))
	case roll < 97:
		return c.Pickups.Rematch(id)
	default:
		return c.Cancel(id)
	}
	return nil
}

func (c *crowd) searchAtRandom(id PlayerID) error {
	request := SearchRequest{Min: 2 + c.rand.IntN(4), Timeout: time.Duration(c.rand.IntN(90)) * time.Second}
	request.Max = request.Min + c.rand.IntN(5)
	if c.rand.IntN(2) == 0 {
		request.RankMin = c.rand.IntN(5)
		request.RankMax = (request.RankMin + 2 + c.rand.IntN(6)) * min(1, c.rand.IntN(4))
	}
	err := c.Searches.Search(id, request)
	if err == nil {
		c.requests[id] = request
	}
	return err
}

func matchOf(p *player) MatchID {
	switch place := p.place.(type) {
	case *room:
		return place.id
	case *pickup:
		return place.id
	}
	return ""
}

func (c *crowd) checkPlaces() error {
	for id, p := range c.players {
		if p.place == nil {
			continue
		}
		mates := p.place.players()
		if len(mates) > 0 && !slices.Contains(mates, p) {
			return fmt.Errorf("%s is not among the players of their place", id)
		}
		for _, mate := range mates {
			if mate.place == nil || !slices.Equal(mate.place.players(), mates) {
				return fmt.Errorf("%s is with %s, who is elsewhere", id, mate.ID)
			}
		}
	}
	return nil
}

// checkViews compares what each connected player was last told with how things are.
func (c *crowd) checkViews() error {
	c.deliver() // an answered roll call can start a match
	for id, p := range c.players {
		var open []Offer
		lurks, _ := p.place.(*lurker)
		for _, host := range c.players {
			m, _ := host.place.(*room)
			if m == nil || m.controller != host {
				continue
			}
			if m.method == Friend && !c.friends[[2]PlayerID{id, host.ID}] || m.method == Private && !slices.Contains(m.invitees, person(id)) {
				continue
			}
			if m.method == Private && lurks != nil && lurks.awaits == host.ID {
				return fmt.Errorf("%s still awaits %s, who has invited them", id, host.ID)
			}
			if lurks != nil && m.method == lurks.method {
				open = append(open, Offer{m.id, host.ID, host.Name})
			}
		}
		switch {
		case p.Away || p.awaiting():
		case lurks != nil:
			got := last[Available](c.testLobby, id).Matches
			if len(got) != len(open) || slices.ContainsFunc(open, func(o Offer) bool { return !slices.Contains(got, o) }) {
				return fmt.Errorf("%s was last offered %v, but can enter %v", id, got, open)
			}
		case p.place != nil && p.place.players() != nil:
			if got, want := last[Roster](c.testLobby, id), people(p.place.players()); names(got.Players) != names(want) {
				return fmt.Errorf("%s was last shown %v, but is in %v", id, got, want)
			}
		}
	}
	return nil
}

// checkNoGroupWaits tries every set of searching players. A set must be a valid match exactly if it is a group that has
// enough players. Sets that would break up such a group are skipped.
func (c *crowd) checkNoGroupWaits() error {
	var searching []PlayerID
	counting := map[*group]uint{}
	for _, id := range c.ids {
		if p := c.players[id]; p == nil || p.Away {
			continue
		}
		if s, ok := c.players[id].place.(*search); ok {
			if g := s.ticket.Group(); g.Enough {
				counting[g] |= 1 << len(searching)
			}
			searching = append(searching, id)
		}
	}
	for set := uint(1); set < 1<<len(searching); set++ {
		isCounting, breaksOne := false, false
		for _, members := range counting {
			isCounting = isCounting || members == set
			breaksOne = breaksOne || set&members != 0 && set&members != members
		}
		if !breaksOne && c.makesMatch(searching, set) != isCounting {
			return fmt.Errorf("set %b of %v: counting down is %v; wishes %v, ranks %v", set, searching, isCounting, c.requests, c.ranks)
		}
	}
	return nil
}

func (c *crowd) makesMatch(searching []PlayerID, set uint) bool {
	size := bits.OnesCount(set)
	for i, id := range searching {
		if set>>i&1 == 0 {
			continue
		}
		request := c.requests[id]
		if size < request.Min || size > request.Max {
			return false
		}
		for j, other := range searching {
			rank := c.ranks[other]
			outside := rank > 0 && rank < request.RankMin || request.RankMax > 0 && (rank == 0 || rank > request.RankMax)
			if set>>j&1 == 1 && j != i && outside {
				return false
			}
		}
	}
	return true
}
