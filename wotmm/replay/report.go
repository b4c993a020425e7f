package replay

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/fairfrag/fairfrag/wotmm"
)

// Report is an Observer that prints what it has seen. It prints nothing before Print,
// so a file that is refused halfway leaves no half result.
type Report interface {
	Observer
	Print(io.Writer) error
}

const printBuffer = 64 << 10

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
	out := bufio.NewWriterSize(w, printBuffer)
	fmt.Fprint(out, `{"battles":[`)
	for i, b := range r.battles {
		if i > 0 {
			fmt.Fprintln(out, ",")
		}
		_, _ = out.Write(b) // Flush reports the first error
	}
	timedOut, _ := json.Marshal(r.timedOut)
	fmt.Fprintf(out, "],\"timed_out\":%s}\n", timedOut)
	return out.Flush()
}
