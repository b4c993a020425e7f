package wotmm_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

// The oracle is the default rules written out a second time, as plainly as possible.
// It uses nothing of the package but its data types.

// tenths is a weight without rounding error. Every default weight has one decimal at most.
func tenths(e wotmm.Entry) int { return int(e.Vehicle.Weight*10 + 0.5) }

type side struct {
	weight, spgs, spgWeight, scouts, scoutWeight, platooned int
	tiers                                                   []int // highest first
}

func sum(team []wotmm.Entry) (s side) {
	for _, e := range team {
		s.weight += tenths(e)
		switch e.Vehicle.Class {
		case wotmm.SPG:
			s.spgs++
			s.spgWeight += tenths(e)
		case wotmm.Scout:
			s.scouts++
			s.scoutWeight += tenths(e)
		}
		if e.Platoon != 0 {
			s.platooned++
		}
		s.tiers = append(s.tiers, e.Vehicle.Tier)
	}
	slices.Sort(s.tiers)
	slices.Reverse(s.tiers)
	return s
}

// unfair lists what is wrong with two teams when the longest wait in them is so long.
func unfair(red, blue []wotmm.Entry, waited time.Duration) (faults []string) {
	need := func(ok bool, fault string) {
		if !ok {
			faults = append(faults, fault)
		}
	}
	within := func(percent, x, y int) bool { return 100*x <= (100+percent)*y && 100*y <= (100+percent)*x }
	near := func(gap, x, y int) bool { return x-y <= gap && y-x <= gap }
	a, b := sum(red), sum(blue)
	need(len(red) == len(blue) && (len(red) == 15 || waited > 2*time.Minute && len(red) > 0 && len(red) < 15), "team size")
	need(a.spgs <= 5 && b.spgs <= 5, "SPGs a team")
	need(near(3, a.platooned, b.platooned), "platooned players")
	if waited > time.Minute {
		need(within(20, a.weight, b.weight), "total weight")
		return faults
	}
	need(within(10, a.weight, b.weight), "total weight")
	need(near(1, a.spgs, b.spgs), "SPG count")
	need(within(20, a.spgWeight, b.spgWeight), "SPG weight")
	need(near(1, a.scouts, b.scouts), "scout count")
	need(within(30, a.scoutWeight, b.scoutWeight), "scout weight")
	need(slices.Equal(a.tiers[:min(5, len(red))], b.tiers[:min(5, len(blue))]), "highest tiers")
	return faults
}

// mayPlay reports whether a player, or a platoon, may be in a battle of that tier and mode.
func mayPlay(party []wotmm.Entry, battleTier int, mode wotmm.Mode) bool {
	lead := party[0]
	for _, e := range party {
		if mode == wotmm.Encounter && e.Modes&wotmm.NoEncounter != 0 || mode == wotmm.Assault && e.Modes&wotmm.NoAssault != 0 {
			return false
		}
		if tenths(e) > tenths(lead) || tenths(e) == tenths(lead) && e.Vehicle.BattleTiers[1] > lead.Vehicle.BattleTiers[1] {
			lead = e
		}
	}
	return lead.Vehicle.BattleTiers[0] <= battleTier && battleTier <= lead.Vehicle.BattleTiers[1]
}

// A waitingList follows every player from the queue to a battle, a time-out or a cancel, and returns an error for
// anything else.
type waitingList map[string][]wotmm.Entry // by player, the whole party

func (l waitingList) leave(id string) error {
	if l[id] == nil {
		return fmt.Errorf("%s left the queues without being in them", id)
	}
	delete(l, id)
	return nil
}

func (l waitingList) battle(b wotmm.Battle) error {
	var waited time.Duration
	var teams [2][]wotmm.Entry // as they queued, not as the matchmaker says they did
	for i, team := range b.Teams {
		for _, e := range team {
			party := l[e.ID]
			if err := l.leave(e.ID); err != nil {
				return err
			}
			for _, mate := range party {
				if !slices.ContainsFunc(team, func(other wotmm.Entry) bool { return other.Player == mate.Player }) {
					return fmt.Errorf("%s is not on the team of %s", mate.ID, e.ID)
				}
				if mate.ID == e.ID {
					teams[i] = append(teams[i], mate)
				}
			}
			if !mayPlay(party, b.BattleTier, b.Mode) {
				return fmt.Errorf("%v may not play %s at battle tier %d", party, b.Mode, b.BattleTier)
			}
			waited = max(waited, b.Time.Sub(party[0].Since))
		}
	}
	if faults := unfair(teams[0], teams[1], waited); len(faults) > 0 || waited > 5*time.Minute {
		return fmt.Errorf("after %v a battle breaks %q: %v", waited, faults, teams)
	}
	return nil
}

// largestBattle tries every way to put parties on two teams or leave them out. It returns the size
// of the largest legal teams that the first party is on, or 0.
func largestBattle(parties [][]wotmm.Entry, now time.Time) (size int) {
	var try func(rest [][]wotmm.Entry, red, blue []wotmm.Entry, waited time.Duration)
	try = func(rest [][]wotmm.Entry, red, blue []wotmm.Entry, waited time.Duration) {
		if len(rest) == 0 {
			if len(red) == len(blue) && len(red) > size && len(unfair(red, blue, waited)) == 0 {
				size = len(red)
			}
			return
		}
		with := max(waited, now.Sub(rest[0][0].Since))
		try(rest[1:], append(red, rest[0]...), blue, with)
		try(rest[1:], red, append(blue, rest[0]...), with)
		try(rest[1:], red, blue, waited)
	}
	for tier := 1; tier <= 12; tier++ {
		barred := func(party []wotmm.Entry) bool { return !mayPlay(party, tier, wotmm.Standard) }
		if !barred(parties[0]) {
			try(slices.DeleteFunc(slices.Clone(parties[1:]), barred), slices.Clone(parties[0]), nil, now.Sub(parties[0][0].Since))
		}
	}
	return size
}
