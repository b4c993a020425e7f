package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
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

// Report is an Observer that prints what it has seen. It prints nothing before Print,
// so a file that is refused halfway leaves no half result.
type Report interface {
	Observer
	Print(io.Writer) error
}

// NewJSON returns a Report that prints {battles: [...], timed_out: [...]}.
func NewJSON() Report { return &jsonReport{timedOut: []string{}} }

type jsonReport struct {
	battles  [][]byte
	timedOut []string
}

func (r *jsonReport) TimedOut(e wotmm.Entry) { r.timedOut = append(r.timedOut, e.ID) }

func (r *jsonReport) Battle(b *wotmm.Battle) {
	type player struct {
		Player string  `json:"player"`
		Weight float64 `json:"weight"`
	}
	var teams [2][]player
	for side, team := range b.Teams {
		teams[side] = make([]player, len(team))
		for i := range team {
			teams[side][i] = player{team[i].ID, team[i].Vehicle.Weight}
		}
	}
	encoded, _ := json.Marshal(struct { // strings and finite numbers cannot fail
		Time       float64     `json:"time"`
		BattleTier int         `json:"battle_tier"`
		Mode       string      `json:"mode"`
		Teams      [2][]player `json:"teams"`
	}{seconds(Clock(b.Time)), b.BattleTier, b.Mode.String(), teams})
	r.battles = append(r.battles, encoded)
}

func (r *jsonReport) Print(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10) // which keeps the first error for Flush
	out.WriteString(`{"battles":[`)
	for i, b := range r.battles {
		if i > 0 {
			out.WriteString(",\n")
		}
		out.Write(b)
	}
	timedOut, _ := json.Marshal(r.timedOut)
	fmt.Fprintf(out, "],\"timed_out\":%s}\n", timedOut)
	return out.Flush()
}

// NewRosters returns a Report that prints each battle's teams side by side, then who timed out.
func NewRosters(rules *wotmm.Rules) Report { return &rosters{rules: rules} }

type rosters struct {
	rules            *wotmm.Rules
	out              bytes.Buffer
	battles, players int
	timedOut         []wotmm.Entry
}

func (r *rosters) TimedOut(e wotmm.Entry) { r.timedOut = append(r.timedOut, e) }

func (r *rosters) Battle(b *wotmm.Battle) {
	r.battles++
	r.players += 2 * len(b.Teams[0])
	weights := b.Weights()
	fmt.Fprintf(&r.out, "Battle %d at %s s: %s, battle tier %d, weights %g and %g (gap %.1f%%)\n",
		r.battles, number(seconds(Clock(b.Time).Round(time.Millisecond))), b.Mode, b.BattleTier, weights[0], weights[1], 100*b.Gap())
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
	if len(r.timedOut) > 0 {
		fmt.Fprintf(&r.out, "Timed out (%s):\n", wotmm.TimeoutAdvice)
		for _, e := range r.timedOut {
			fmt.Fprintf(&r.out, "  %s, %s, queued at %s s\n", text.Plain(e.ID), describe(&e.Vehicle), number(seconds(Clock(e.Since))))
		}
		r.out.WriteByte('\n')
	}
	fmt.Fprintf(&r.out, "Battles: %d. Players placed: %d. Timed out: %d.\n", r.battles, r.players, len(r.timedOut))
	_, err := r.out.WriteTo(w)
	return err
}
