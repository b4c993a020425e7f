package replay

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/internal/table"
	"github.com/fairfrag/fairfrag/wotmm"
)

const (
	timeColumn = iota
	playerColumn
	tierColumn
	classColumn
	vehicleColumn
	platoonColumn
	modesColumn
)

var layout = table.Layout{Columns: []table.Column{
	timeColumn:    {Name: "time", Aliases: []string{"time_s", "seconds", "arrival", "arrival time"}, Numeric: true},
	playerColumn:  {Name: "player", Aliases: []string{"player name", "name", "nickname"}, Required: true},
	tierColumn:    {Name: "tier", Numeric: true},
	classColumn:   {Name: "class", Aliases: []string{"type"}},
	vehicleColumn: {Name: "vehicle", Aliases: []string{"tank"}},
	platoonColumn: {Name: "platoon"},
	modesColumn:   {Name: "modes", Aliases: []string{"mode"}},
}}

// maxSeconds leaves room for Unix times.
const maxSeconds = 9e9

// row is one line of the file. It is kept small, because a file can have millions.
type row struct {
	at      time.Duration
	player  string
	vehicle *wotmm.Vehicle
	line    int32
	platoon int32 // 0, or its number in File.platoons
	modes   wotmm.Modes
}

func (a row) compare(b row) int {
	if a.at != b.at {
		return cmp.Compare(a.at, b.at)
	}
	return cmp.Or(strings.Compare(a.player, b.player), cmp.Compare(a.line, b.line))
}

// File is the arrivals in a CSV file.
type File struct {
	// Loners are the line numbers of rows whose platoon label nobody shares, which may be a typing error. Those players
	// queue alone.
	Loners []int

	rows     []row    // by time, then by name, so that the file's own order does not matter
	labels   []string // of the platoons, by number
	platoons [][]row  // those that Read has completed
}

// Read reads a CSV file with the columns player, then tier and class or vehicle, and optionally time, platoon and modes.
func Read(in io.Reader, rules *wotmm.Rules) (*File, error) {
	t, err := table.Open(in, layout)
	if err != nil {
		return nil, err
	}
	if !t.Has(vehicleColumn) && (!t.Has(tierColumn) || !t.Has(classColumn)) {
		return nil, errors.New("the header needs the columns tier and class, or the column vehicle")
	}
	r := reader{Reader: t, rules: rules, vehicles: map[[3]string]*wotmm.Vehicle{}, platoons: map[string]int32{}}
	f := &File{labels: []string{""}}
	for r.Next() {
		row, err := r.row()
		if err != nil {
			return nil, err
		}
		if int(row.platoon) == len(f.labels) {
			f.labels = append(f.labels, r.Text(platoonColumn))
		}
		if len(f.rows) == cap(f.rows) {
			f.rows = slices.Grow(f.rows, len(f.rows)) // append's smaller steps would copy a large file five times over
		}
		f.rows = append(f.rows, row)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	slices.SortFunc(f.rows, row.compare)
	if err := f.groupPlatoons(); err != nil {
		return nil, err
	}
	return f, nil
}

type reader struct {
	*table.Reader
	rules    *wotmm.Rules
	vehicles map[[3]string]*wotmm.Vehicle // by the cells that gave them
	platoons map[string]int32             // by label
}

func (r *reader) row() (out row, err error) {
	out = row{player: r.Text(playerColumn), line: int32(r.Line())}
	if out.player == "" {
		return out, r.Errorf("player is missing")
	}
	if out.at, err = r.time(); err != nil {
		return out, err
	}
	if out.vehicle, err = r.vehicle(); err != nil {
		return out, err
	}
	if out.modes, err = wotmm.ParseModes(r.Text(modesColumn)); err != nil {
		return out, r.Errorf("%w", err)
	}
	if label := strings.ToLower(r.Text(platoonColumn)); label != "" {
		if out.platoon = r.platoons[label]; out.platoon == 0 {
			out.platoon = int32(len(r.platoons) + 1)
			r.platoons[label] = out.platoon
		}
	}
	return out, nil
}

func (r *reader) time() (time.Duration, error) {
	if r.Text(timeColumn) == "" {
		return 0, nil
	}
	s, err := r.Number(timeColumn)
	if err != nil {
		return 0, err
	}
	if s < 0 || s > maxSeconds {
		return 0, r.Errorf("time %s is out of range: give seconds from 0 to %.0f", r.Text(timeColumn), maxSeconds)
	}
	at := time.Duration(math.Round(s * float64(time.Second)))
	for seconds(at) < s { // so that no battle is printed as earlier than one of its players
		at++
	}
	return at, nil
}

func (r *reader) vehicle() (*wotmm.Vehicle, error) {
	cells := [3]string{r.Text(vehicleColumn), r.Text(tierColumn), r.Text(classColumn)}
	if v := r.vehicles[cells]; v != nil {
		return v, nil
	}
	tier := 0
	if cells[1] != "" {
		var err error
		if tier, err = r.Int(tierColumn); err != nil {
			return nil, err
		}
		if tier == 0 { // which Rules.Vehicle would take for "not given"
			return nil, r.Errorf("tier 0 is out of range: use 1 to %d", wotmm.MaxTier)
		}
	}
	v, err := r.rules.Vehicle(cells[0], tier, cells[2])
	if err != nil {
		return nil, r.Errorf("%w", err)
	}
	r.vehicles[cells] = &v
	return &v, nil
}
