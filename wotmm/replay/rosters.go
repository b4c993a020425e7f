package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/wotmm"
)

// NewRosters returns a Report that prints each battle's teams side by side, then who timed out.
func NewRosters(rules *wotmm.Rules) Report { return &rosters{rules: rules} }

type rosters struct {
	rules    *wotmm.Rules
	battles  []string
	players  int
	out      bytes.Buffer // the battle being written
	timedOut []wotmm.Entry
}

func (r *rosters) TimedOut(e wotmm.Entry) { r.timedOut = append(r.timedOut, e) }

func (r *rosters) Battle(b *wotmm.Battle) {
	r.out.Reset()
	r.players += 2 * len(b.Teams[0])
	weights := b.Weights()
	fmt.Fprintf(&r.out, "Battle %d at %s s: %s, battle tier %d, weights %g and %g (gap %.1f%%)\n",
		len(r.battles)+1, number(seconds(Clock(b.Time).Round(time.Millisecond))), b.Mode, b.BattleTier, weights[0], weights[1], 100*b.Gap())
	if broken := r.rules.Check(b, 0); len(broken) > 0 {
		fmt.Fprintf(&r.out, "  after a wait of %.0f s, outside the normal rules in: %s", b.LongestWait().Seconds(), broken[0])
		for _, rule := range broken[1:] {
			r.out.WriteString(", " + string(rule))
		}
		r.out.WriteByte('\n')
	}
	var platoons []int
	left, right := roster(b.Teams[0], &platoons), roster(b.Teams[1], &platoons)
	for i := range left {
		r.out.WriteString("  " + left[i] + "  |  " + strings.TrimRight(right[i], " ") + "\n")
	}
	r.out.WriteByte('\n')
	r.battles = append(r.battles, r.out.String())
}

// roster returns a team's lines, heaviest first and all of one width. Platoons are numbered in the order seen.
func roster(team []wotmm.Entry, platoons *[]int) []string {
	order := make([]*wotmm.Entry, len(team))
	for i := range team {
		order[i] = &team[i]
	}
	slices.SortStableFunc(order, func(a, b *wotmm.Entry) int { return cmp.Compare(b.Vehicle.Weight, a.Vehicle.Weight) })
	cells := make([][3]string, len(team))
	var widths [3]int
	for i, e := range order {
		cells[i] = [3]string{text.Plain(e.ID), describe(&e.Vehicle), number(e.Vehicle.Weight)}
		if e.Platoon != 0 {
			if !slices.Contains(*platoons, e.Platoon) {
				*platoons = append(*platoons, e.Platoon)
			}
			cells[i][0] += " [" + strconv.Itoa(slices.Index(*platoons, e.Platoon)+1) + "]"
		}
		for c, cell := range cells[i] {
			widths[c] = max(widths[c], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(team))
	for i, row := range cells {
		pad := func(c int) string { return strings.Repeat(" ", widths[c]-utf8.RuneCountInString(row[c])) }
		lines[i] = row[0] + pad(0) + "  " + row[1] + pad(1) + "  " + pad(2) + row[2]
	}
	return lines
}

func describe(v *wotmm.Vehicle) string {
	s := strconv.Itoa(v.Tier) + " " + v.Class.String()
	if v.Name != "" {
		s += " (" + text.Plain(v.Name) + ")"
	}
	return s
}

func number(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func (r *rosters) Print(w io.Writer) error {
	out := bufio.NewWriterSize(w, printBuffer)
	for _, b := range r.battles {
		fmt.Fprint(out, b)
	}
	if len(r.timedOut) > 0 {
		fmt.Fprintf(out, "Timed out (%s):\n", wotmm.TimeoutAdvice)
		for _, e := range r.timedOut {
			fmt.Fprintf(out, "  %s, %s, queued at %s s\n", text.Plain(e.ID), describe(&e.Vehicle), number(seconds(Clock(e.Since))))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "Battles: %d. Players placed: %d. Timed out: %d.\n", len(r.battles), r.players, len(r.timedOut))
	return out.Flush()
}
