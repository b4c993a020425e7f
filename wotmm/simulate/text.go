package simulate

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/fairfrag/fairfrag/wotmm"
)

// A figure is one line of the summary.
type figure struct{ Name, Value string }

func (r *Result) figures() []figure {
	share := func(n int) string { return fmt.Sprintf("%d (%.2f%%)", n, 100*ratio(n, r.Battles)) }
	var modes []string
	for mode, n := range r.ByMode {
		modes = append(modes, fmt.Sprintf("%s %.0f%%", wotmm.Mode(mode), 100*ratio(n, r.Battles)))
	}
	return []figure{
		{"Battles", strconv.Itoa(r.Battles)},
		{"Relaxed battles", share(r.Relaxed)},
		{"Short battles", share(r.Short)},
		{"Breaking a rule in force", strconv.Itoa(r.Illegal)},
		{"Weight gap", fmt.Sprintf("median %.2f%%, 95th percentile %.2f%%", r.MedianGap, r.Gap95)},
		{"Wait", fmt.Sprintf("median %.1f s, 95th percentile %.1f s", r.Everyone.Median, r.Everyone.P95)},
		{"Time-outs", fmt.Sprintf("%d of %d players", r.Everyone.TimedOut, r.Everyone.Players)},
		{"Tiers in a battle", fmt.Sprintf("%.1f; battles with just one: %s", r.TiersPerBattle, share(r.OneTier))},
		{"Classes in a battle", fmt.Sprintf("%.1f; battles with just one: %s", r.ClassesPerBattle, share(r.OneClass))},
		{"Modes", strings.Join(modes, ", ")},
	}
}

// waitRows are the groups worth printing: of the named vehicles, the three that wait longest.
func (r *Result) waitRows() []Waits {
	named := slices.SortedStableFunc(slices.Values(r.ByName), func(a, b Waits) int { return cmp.Compare(b.P95, a.P95) })
	return slices.Concat(r.ByTier, r.ByClass, r.ByParty, named[:min(3, len(named))])
}

func (r *Result) heading() string {
	return fmt.Sprintf("%s: %s (%.3g players a second for %g minutes)", r.Name, r.About, r.Rate, r.Minutes)
}

// WriteText prints the results as tables.
func WriteText(w io.Writer, results []Result) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for i, r := range results {
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "%s\n\n", r.heading())
		for _, f := range r.figures() {
			fmt.Fprintf(out, "  %s\t%s\n", f.Name, f.Value)
		}
		fmt.Fprint(out, "\n  Battle tier ")
		for tier := range r.ByBattleTier {
			fmt.Fprintf(out, "%5d", tier+1)
		}
		fmt.Fprint(out, "\n  % of battles")
		for _, n := range r.ByBattleTier {
			fmt.Fprintf(out, "%5.1f", 100*ratio(n, r.Battles))
		}
		fmt.Fprint(out, "\n\n  Wait in seconds\tplayers\tmedian\t  95th\tlongest\ttime-outs\n")
		for _, g := range r.waitRows() {
			fmt.Fprintf(out, "  %s\t%7d\t%6.1f\t%6.1f\t%7.1f\t%9d\n", g.Group, g.Players, g.Median, g.P95, g.Longest, g.TimedOut)
		}
	}
	return out.Flush()
}
