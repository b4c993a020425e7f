package backtest

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/internal/table"
	"github.com/fairfrag/fairfrag/ranks"
)

const (
	colMatch = iota
	colTime
	colMode
	colPlayer
	colTeam
	colScore
	colSeconds
	colWon
)

var layout = table.Layout{Columns: []table.Column{
	colMatch:   {Name: "match", Aliases: []string{"match id", "game", "game id"}, Required: true},
	colTime:    {Name: "time", Aliases: []string{"start", "date", "timestamp"}, Required: true},
	colMode:    {Name: "mode", Aliases: []string{"game type", "game mode"}, Required: true},
	colPlayer:  {Name: "player", Aliases: []string{"player id", "name"}, Required: true},
	colTeam:    {Name: "team", Aliases: []string{"side"}, Required: true},
	colScore:   {Name: "score", Aliases: []string{"points"}, Required: true, Numeric: true},
	colSeconds: {Name: "seconds", Aliases: []string{"seconds played"}, Required: true, Numeric: true},
	colWon:     {Name: "won", Aliases: []string{"win", "result"}, Required: true, Numeric: true},
}}

// AddCSV adds the matches of a file with one row for each player in each match, in any order:
// match,time,mode,player,team,score,seconds,won. On an error it adds none.
func (t *Comparison) AddCSV(in io.Reader) error {
	matches, err := readMatches(in)
	if err != nil {
		return err
	}
	ids := map[string]ranks.PlayerID{}
	for _, s := range matches {
		r := s.result()
		players := make([]ranks.PlayerID, len(r.Players))
		for i, e := range r.Players {
			if ids[e.Name] == 0 {
				ids[e.Name] = ranks.PlayerID(len(ids) + 1)
			}
			players[i] = ids[e.Name]
		}
		t.Add(r, players)
	}
	return nil
}

// readMatches returns the file's matches in time order.
func readMatches(in io.Reader) ([]*matchRows, error) {
	file, err := table.Open(in, layout)
	if err != nil {
		return nil, err
	}
	byID := map[string]*matchRows{}
	var dates dateReader
	for file.Next() {
		r, err := readRow(file)
		if err != nil {
			return nil, err
		}
		id, when, mode := file.Text(colMatch), file.Text(colTime), strings.ToLower(file.Text(colMode))
		s := byID[id]
		if s == nil || when != s.when {
			date, err := dates.read(when, r.line)
			if err != nil {
				return nil, err
			}
			if s == nil {
				s = &matchRows{id: id, when: when, date: date, mode: mode}
				byID[id] = s
			} else if !date.equal(s.date) {
				return nil, file.Errorf("match %q is at %q here and at %q on line %d: give each match one time and an id of its own", id, when, s.when, s.rows[0].line)
			}
		}
		if mode != s.mode {
			return nil, file.Errorf("match %q has the mode %q here and %q on line %d: give each match one mode", id, mode, s.mode, s.rows[0].line)
		}
		if err := s.add(r); err != nil {
			return nil, file.Errorf("match %q %v", id, err)
		}
	}
	if err := file.Err(); err != nil {
		return nil, err
	}
	if len(byID) == 0 {
		return nil, errors.New("there are no matches below the header")
	}
	order, err := dates.order()
	if err != nil {
		return nil, err
	}
	for _, s := range byID {
		s.start = s.date[order]
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *matchRows) int {
		// Shorter ids go first, so that numbers are in order.
		return cmp.Or(a.start.Compare(b.start), cmp.Compare(len(a.id), len(b.id)), strings.Compare(a.id, b.id))
	}), nil
}

// row is one player's spell on one team.
type row struct {
	line                int
	player, team        string // no team is a free-for-all
	score, seconds, won float64
}

func readRow(file *table.Reader) (r row, err error) {
	for _, column := range [...]int{colMatch, colTime, colPlayer} {
		if file.Text(column) == "" {
			return r, file.Errorf("%s is missing", layout.Columns[column].Name)
		}
	}
	// A no-break space, as in text copied from a web page, must not make one player two.
	player := strings.Join(strings.Fields(file.Text(colPlayer)), " ")
	r = row{line: file.Line(), player: player, team: strings.ToLower(file.Text(colTeam))}
	if r.score, err = file.Number(colScore); err != nil {
		return r, err
	}
	if r.seconds, err = file.Number(colSeconds); err != nil {
		return r, err
	}
	const limit = 1e12
	if r.seconds < 0 || r.seconds > limit {
		return r, file.Errorf("seconds is %g: it must be from 0 to %g", r.seconds, limit)
	}
	if r.score < -limit || r.score > limit {
		return r, file.Errorf("score is %g: it must be within %g of 0", r.score, limit)
	}
	if r.team != "" {
		r.won, err = readWon(file)
	}
	return r, err
}

func readWon(file *table.Reader) (float64, error) {
	switch strings.ToLower(file.Text(colWon)) {
	case "true", "yes", "y", "won", "win", "w":
		return 1, nil
	case "false", "no", "n", "lost", "loss", "l":
		return 0, nil
	case "draw", "tie", "d":
		return 0.5, nil
	}
	won, err := file.Number(colWon)
	if err != nil || won != 0 && won != 0.5 && won != 1 {
		return 0, file.Errorf("won is %q: write 1 for a win, 0 for a loss or 0.5 for a draw", file.Text(colWon))
	}
	return won, nil
}
