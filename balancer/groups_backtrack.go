package balancer

import "slices"

// backtracker finds a first split of groups that is within the gaps. It divides each run of equal groups
// as evenly as it can, and backtracks when the remaining groups could not close a gap.
type backtracker struct {
	groups      []Group
	gaps        Gaps
	runs        []run
	totalWeight int64

	// The last split found, and red's leads in it.
	teams      []Team
	weightLead int64
	lead       []int64

	// The split being tried.
	trial, remaining []int64 // by trait: red's lead, and what is still to come
	steps            int
}

// run is a sequence of equal groups.
type run struct {
	group *Group
	count int64
	red   int64 // how many of them play red
	// All later runs together.
	laterSize, laterWeight int64
	laterLightest          int64 // per player
}

func (b *backtracker) prepare(groups []Group, gaps Gaps) {
	b.groups, b.gaps, b.runs = groups, gaps, b.runs[:0]
	for i := range groups {
		g := &groups[i]
		if i == 0 || g.Weight != groups[i-1].Weight || g.Size != groups[i-1].Size || !slices.Equal(g.Traits, groups[i-1].Traits) {
			b.runs = append(b.runs, run{group: g})
		}
		b.runs[len(b.runs)-1].count++
	}
	var size, weight, lightest int64
	for i := len(b.runs) - 1; i >= 0; i-- {
		r := &b.runs[i]
		r.laterSize, r.laterWeight, r.laterLightest = size, weight, lightest
		if each := r.group.Weight / int64(r.group.Size); size == 0 || each < lightest {
			lightest = each
		}
		size += r.count * int64(r.group.Size)
		weight += r.count * r.group.Weight
	}
	b.totalWeight = weight
}

// solve looks for a split. Failure leaves the last one found as it was.
func (b *backtracker) solve(maxSteps int) (ok bool, steps int) {
	n := len(b.gaps.Traits)
	b.trial, b.remaining = append(b.trial[:0], make([]int64, n)...), append(b.remaining[:0], make([]int64, n)...)
	for _, r := range b.runs {
		addTraits(b.remaining, r.group, r.count)
	}
	b.steps = maxSteps
	ok = b.assignFrom(0, 0, 0)
	return ok, maxSteps - b.steps
}

// assignFrom assigns run i and those after it, given red's lead so far in players and weight.
func (b *backtracker) assignFrom(i int, size, weight int64) bool {
	if i == len(b.runs) {
		b.saveSplit(weight)
		return true
	}
	r := &b.runs[i]
	g := r.group
	// If the count is odd, the extra group goes to the smaller team. With sizes about equal, it goes to the lighter team
	// if this run weighs more per player than the later ones, and otherwise to the heavier.
	behind := size < 0
	if excess := weight*r.laterSize - size*r.laterWeight; excess != 0 && size*size <= 1 {
		behind = excess < 0 == (g.Weight*r.laterSize >= int64(g.Size)*r.laterWeight)
	}
	r.red = r.count / 2
	step := int64(1)
	if behind {
		r.red, step = r.count-r.red, -1
	}
	addTraits(b.remaining, g, -r.count)
	for range r.count + 1 {
		if b.steps--; b.steps < 0 {
			return false
		}
		n := 2*r.red - r.count
		addTraits(b.trial, g, n)
		size, weight := size+n*int64(g.Size), weight+n*g.Weight
		mirrored := i == 0 && n > 0 // the same split with the colours exchanged is tried too
		if !mirrored && b.canCloseGaps(r, size, weight) && b.assignFrom(i+1, size, weight) {
			return true
		}
		addTraits(b.trial, g, -n)
		r.red += step // outwards from the middle, to each side in turn
		step = -step - step/abs64(step)
	}
	addTraits(b.remaining, g, r.count)
	return false
}

// canCloseGaps reports whether the runs after r might still bring every lead within its gap.
func (b *backtracker) canCloseGaps(r *run, size, weight int64) bool {
	if abs64(size)-r.laterSize > b.gaps.Size {
		return false
	}
	// The heavier team must still take its share of the later players, who weigh at least so much.
	if weight < 0 {
		size, weight = -size, -weight
	}
	mustTake := max(0, (r.laterSize-size-b.gaps.Size+1)/2)
	if weight+2*mustTake*r.laterLightest-r.laterWeight > b.gaps.Weight {
		return false
	}
	for _, t := range r.group.Traits {
		if abs64(b.trial[t.ID])-b.remaining[t.ID] > b.gaps.Traits[t.ID] {
			return false
		}
	}
	return true
}

func (b *backtracker) saveSplit(weightLead int64) {
	b.weightLead, b.lead, b.teams = weightLead, append(b.lead[:0], b.trial...), b.teams[:0]
	for _, r := range b.runs {
		for n := range r.count {
			team := Blue
			if n < r.red {
				team = Red
			}
			b.teams = append(b.teams, team)
		}
	}
}
