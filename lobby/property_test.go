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
	*world
	rand    *rand.Rand
	ids     []PlayerID
	ranks   map[PlayerID]int
	wishes  map[PlayerID]Wish
	friends map[[2]PlayerID]bool
}

func TestRandomSequencesKeepThePromises(t *testing.T) {
	started := 0
	for seed := range uint64(120) {
		c := &crowd{world: newWorld(t), rand: rand.New(rand.NewPCG(seed, 0)), ranks: map[PlayerID]int{}, wishes: map[PlayerID]Wish{}, friends: map[[2]PlayerID]bool{}}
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
			started += len(all[Started](c.world, id))
			c.Disconnect(id)
		}
		c.pass(time.Hour)
		c.wantEmpty()
	}
	if started < 1000 {
		t.Errorf("only %d starts: the sequences test little", started)
	}
}

func (c *crowd) anyone() PlayerID { return c.ids[c.rand.IntN(len(c.ids))] }

func (c *crowd) connect(id PlayerID) {
	friends := slices.DeleteFunc(slices.Clone(c.ids), func(other PlayerID) bool { return !c.friends[[2]PlayerID{id, other}] })
	c.Connect(Profile{Person: Person{ID: id, Name: string(id), Rank: c.ranks[id]}, Skill: 1000}, friends)
}

func (c *crowd) act(onlyRandom bool) error {
	id, other, roll := c.anyone(), c.anyone(), c.rand.IntN(100)
	if onlyRandom {
		roll = c.rand.IntN(32)
	}
	if p := c.players[id]; p == nil || p.Away {
		c.connect(id)
		return nil
	}
	switch {
	case roll < 22:
		return c.searchAtRandom(id)
	case roll < 29:
		return c.Cancel(id)
	case roll < 30:
		c.Disconnect(id)
	case roll < 32:
		c.pass(time.Duration(c.rand.IntN(40)) * time.Second)
	case roll < 42:
		return c.Meet(id, Meeting{Method: Friend, How: []How{Default, Create, Lurk, Lurk}[c.rand.IntN(4)]})
	case roll < 54:
		return c.Meet(id, Meeting{Method: Private, How: []How{Default, Create, Lurk, Await}[c.rand.IntN(4)], Invite: []Person{person(c.anyone())}, Controller: other})
	case roll < 62 && id != other:
		friends := c.rand.IntN(4) > 0
		c.friends[[2]PlayerID{id, other}], c.friends[[2]PlayerID{other, id}] = friends, friends
		c.SetFriends(id, other, friends)
	case roll < 72 && c.Has(other) && c.players[other].match != nil:
		return c.Enter(id, c.players[other].match.id, "")
	case roll < 80:
		return c.Invite(id, person(other))
	case roll < 84:
		return c.Uninvite(id, other)
	case roll < 89:
		return c.Boot(id, other)
	case roll < 92:
		return c.Start(id)
	case roll < 94:
		return c.QueueTank(id, TankWish{Tier: 5, Class: "medium", Platoon: []string{"", "x"}[c.rand.IntN(2)]})
	case roll < 96:
		c.SetServers(mainServer(c.rand.IntN(2) == 0))
	default:
		return c.Cancel(id)
	}
	return nil
}

func (c *crowd) searchAtRandom(id PlayerID) error {
	wish := Wish{Least: 2 + c.rand.IntN(4), Timeout: time.Duration(c.rand.IntN(90)) * time.Second}
	wish.Most = wish.Least + c.rand.IntN(5)
	if c.rand.IntN(2) == 0 {
		wish.RankMin = c.rand.IntN(5)
		wish.RankMax = (wish.RankMin + 2 + c.rand.IntN(6)) * min(1, c.rand.IntN(4))
	}
	err := c.Search(id, wish)
	if err == nil {
		c.wishes[id] = wish
	}
	return err
}

func (c *crowd) checkPlaces() error {
	for id, p := range c.players {
		places := 0
		for _, in := range []bool{p.lurks != "", p.awaits != "", p.tank != nil} {
			if in {
				places++
			}
		}
		seen := map[*match]bool{}
		for _, other := range c.players {
			if m := other.match; m != nil && !seen[m] {
				seen[m] = true
				places += len(slices.DeleteFunc(ids(m.members), func(member PlayerID) bool { return member != id }))
			}
		}
		if places > 1 || p.match != nil && p.match.member(id) == nil {
			return fmt.Errorf("%s is in %d places", id, places)
		}
	}
	return nil
}

// checkViews compares what each connected player was last told with how things are.
func (c *crowd) checkViews() error {
	for id, p := range c.players {
		var open []Offer
		for _, host := range c.players {
			m := host.match
			if m == nil || m.controller != host {
				continue
			}
			if m.method == Friend && !c.friends[[2]PlayerID{id, host.ID}] || m.method == Private && !slices.Contains(m.invitees, person(id)) {
				continue
			}
			if m.method == Private && p.awaits == host.ID {
				return fmt.Errorf("%s still awaits %s, who has invited them", id, host.ID)
			}
			if m.method == p.lurks {
				open = append(open, Offer{m.id, host.ID, host.Name})
			}
		}
		switch {
		case p.Away:
		case p.lurks != "":
			got := last[Available](c.world, id).Matches
			if len(got) != len(open) || slices.ContainsFunc(open, func(o Offer) bool { return !slices.Contains(got, o) }) {
				return fmt.Errorf("%s was last offered %v, but can enter %v", id, got, open)
			}
		case p.match != nil:
			if got, want := last[Roster](c.world, id), p.match.roster(); got.Match != want.Match || names(got.Players) != names(want.Players) {
				return fmt.Errorf("%s was last shown %v, but is in %v", id, got, want)
			}
		}
	}
	return nil
}

// checkNoGroupWaits tries every set of searching players. Those that make a match must be exactly the matches
// that are counting down, leaving aside sets that would break one of those up.
func (c *crowd) checkNoGroupWaits() error {
	var searching []PlayerID
	counting := map[*match]uint{}
	for _, id := range c.ids {
		if p := c.players[id]; p != nil && p.match != nil && p.match.method == Random && p.match.started == nil {
			if p.match.counting {
				counting[p.match] |= 1 << len(searching)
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
			return fmt.Errorf("set %b of %v: counting down is %v; wishes %v, ranks %v", set, searching, isCounting, c.wishes, c.ranks)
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
		wish := c.wishes[id]
		if size < wish.Least || size > wish.Most {
			return false
		}
		for j, other := range searching {
			rank := c.ranks[other]
			outside := rank > 0 && rank < wish.RankMin || wish.RankMax > 0 && (rank == 0 || rank > wish.RankMax)
			if set>>j&1 == 1 && j != i && outside {
				return false
			}
		}
	}
	return true
}

// The property test has too few players to fill one of the index's blocks.
func TestIndexAgreesWithAScan(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	var x index
	var in group
	for seq := range uint64(6000) {
		if len(in) > 0 && r.IntN(6000) < int(seq) {
			gone := in[r.IntN(len(in))]
			x.remove(gone)
			in = without(in, gone)
			continue
		}
		const step = shortReach / 32 // coarse, so that ranks tie and ranges end right at shortReach
		from := step * r.IntN(100)
		e := entry{terms: Wish{Least: 2, Most: 2, RankMin: from, RankMax: from + step*r.IntN(70)}.terms(step * r.IntN(100)), seq: seq + 1}
		want := in.keep(nil, func(other entry) bool { return other.suits(e.terms) })
		slices.SortStableFunc(want, func(a, b entry) int { return int(a.rank - b.rank) })
		x.add(e)
		in = append(in, e)
		if got := x.suiting(e, nil); !slices.Equal(got, want) {
			t.Fatalf("request %d: found %d, want %d", seq, len(got), len(want))
		}
	}
}
