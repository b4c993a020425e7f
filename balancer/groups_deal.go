package balancer

import "slices"

// deal is the draft for groups: it gives the search its first split. A fixed pattern cannot keep the gaps, so it
// halves each run of equal groups as nearly as it can, and backtracks when those still to come could not close a gap.
type deal struct {
	groups      []Group
	gaps        Gaps
	runs        []run
	totalWeight int64

	// The last split found, and red's leads in it.
	teams      []Team
	weightLead int64
	lead       []int64

	// The split being tried.
	trial, undealt []int64 // by trait: red's lead, and what is still to come
	steps          int
}

// run is equal groups that stand next to each other.
type run struct {
	group *Group
	count int64
	red   int64 // how many of them
	// All later runs together.
	laterSize, laterWeight int64
	laterLightest          int64 // per player
}

func (d *deal) prepare(groups []Group, gaps Gaps) {
	d.groups, d.gaps, d.runs = groups, gaps, d.runs[:0]
	for i := range groups {
		g := &groups[i]
		if i == 0 || g.Weight != groups[i-1].Weight || g.Size != groups[i-1].Size || !slices.Equal(g.Traits, groups[i-1].Traits) {
			d.runs = append(d.runs, run{group: g})
		}
		d.runs[len(d.runs)-1].count++
	}
	var size, weight, lightest int64
	for i := len(d.runs) - 1; i >= 0; i-- {
		r := &d.runs[i]
		r.laterSize, r.laterWeight, r.laterLightest = size, weight, lightest
		if each := r.group.Weight / int64(r.group.Size); size == 0 || each < lightest {
			lightest = each
		}
		size += r.count * int64(r.group.Size)
		weight += r.count * r.group.Weight
	}
	d.totalWeight = weight
}

// run looks for a split. Failure leaves the last one found as it was.
func (d *deal) run(effort int) (ok bool, steps int) {
	n := len(d.gaps.Traits)
	d.trial, d.undealt = append(d.trial[:0], make([]int64, n)...), append(d.undealt[:0], make([]int64, n)...)
	for _, r := range d.runs {
		shift(d.undealt, r.group, r.count)
	}
	d.steps = effort
	ok = d.from(0, 0, 0)
	return ok, effort - d.steps
}

// from deals run i and those after it, given red's lead so far in players and weight.
func (d *deal) from(i int, size, weight int64) bool {
	if i == len(d.runs) {
		d.keep(weight)
		return true
	}
	r := &d.runs[i]
	g := r.group
	// An odd one goes to the team that is behind in what this run brings more of than the later ones.
	behind := size < 0
	if excess := weight*r.laterSize - size*r.laterWeight; excess != 0 && size*size <= 1 {
		behind = excess < 0 == (g.Weight*r.laterSize >= int64(g.Size)*r.laterWeight)
	}
	r.red = r.count / 2
	step := int64(1)
	if behind {
		r.red, step = r.count-r.red, -1
	}
	shift(d.undealt, g, -r.count)
	for range r.count + 1 {
		if d.steps--; d.steps < 0 {
			return false
		}
		n := 2*r.red - r.count
		shift(d.trial, g, n)
		size, weight := size+n*int64(g.Size), weight+n*g.Weight
		mirrored := i == 0 && n > 0 // of a split that gives blue the same
		if !mirrored && d.canClose(r, size, weight) && d.from(i+1, size, weight) {
			return true
		}
		shift(d.trial, g, -n)
		r.red += step // outwards from the middle, to each side in turn
		step = -step - step/abs64(step)
	}
	shift(d.undealt, g, r.count)
	return false
}

// canClose reports whether the runs after r might still bring every lead within its gap.
func (d *deal) canClose(r *run, size, weight int64) bool {
	if abs64(size)-r.laterSize > d.gaps.Size {
		return false
	}
	// The heavier team must still take its share of the later players, who weigh at least so much.
	if weight < 0 {
		size, weight = -size, -weight
	}
	mustTake := max(0, (r.laterSize-size-d.gaps.Size+1)/2)
	if weight+2*mustTake*r.laterLightest-r.laterWeight > d.gaps.Weight {
		return false
	}
	for _, t := range r.group.Traits {
		if abs64(d.trial[t.ID])-d.undealt[t.ID] > d.gaps.Traits[t.ID] {
			return false
		}
	}
	return true
}

func (d *deal) keep(weightLead int64) {
	d.weightLead, d.lead, d.teams = weightLead, append(d.lead[:0], d.trial...), d.teams[:0]
	for _, r := range d.runs {
		for n := range r.count {
			team := Blue
			if n < r.red {
				team = Red
			}
			d.teams = append(d.teams, team)
		}
	}
}
