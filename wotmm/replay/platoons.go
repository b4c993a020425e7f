package replay

import (
	"fmt"
	"iter"
	"slices"

	"github.com/fairfrag/fairfrag/wotmm"
)

// groupPlatoons leaves one row for each platoon, that of its last member to arrive.
// A label whose player comes back later starts a new platoon, so the same friends can queue all evening.
func (f *File) groupPlatoons() error {
	f.platoons = make([][]row, 1, len(f.labels))
	current := make([]int32, len(f.labels)) // by label, the platoon that is gathering
	for i := range f.rows {
		r := &f.rows[i]
		label := r.platoon
		if label == 0 {
			continue
		}
		members := f.platoons[current[label]]
		again := slices.IndexFunc(members, func(m row) bool { return m.player == r.player })
		switch {
		case again >= 0 && members[again].at == r.at:
			return fmt.Errorf("line %d: player %q is queued twice, here and on line %d: remove a row or change a name",
				r.line, r.player, members[again].line)
		case again >= 0 || members == nil:
			current[label] = int32(len(f.platoons))
			f.platoons = append(f.platoons, make([]row, 0, wotmm.MaxPlatoon))
		case len(members) == wotmm.MaxPlatoon:
			last := slices.MaxFunc(append(members, *r), func(a, b row) int { return int(a.line - b.line) })
			return fmt.Errorf("line %d: platoon %q has a fourth player, %q: %w, so give the others another label",
				last.line, f.labels[label], last.player, wotmm.ErrPlatoonSize)
		}
		r.platoon = current[label]
		f.platoons[r.platoon] = append(f.platoons[r.platoon], *r)
	}
	for _, members := range f.platoons {
		if len(members) == 1 {
			f.Loners = append(f.Loners, int(members[0].line))
		}
	}
	f.rows = slices.DeleteFunc(f.rows, func(r row) bool {
		members := f.platoons[r.platoon]
		return r.platoon != 0 && r.line != members[len(members)-1].line
	})
	return nil
}

// Arrivals yields the arrivals in time order. Each is valid until the next.
func (f *File) Arrivals() iter.Seq[Arrival] {
	return func(yield func(Arrival) bool) {
		var a Arrival
		for i, r := range f.rows {
			members := f.rows[i : i+1]
			if r.platoon != 0 {
				members = f.platoons[r.platoon]
			}
			a = Arrival{At: r.at, Players: a.Players[:0], Lines: a.Lines[:0]}
			for _, m := range members {
				a.Players = append(a.Players, wotmm.Player{ID: m.player, Vehicle: *m.vehicle, Modes: m.modes})
				a.Lines = append(a.Lines, int(m.line))
			}
			if !yield(a) {
				return
			}
		}
	}
}
