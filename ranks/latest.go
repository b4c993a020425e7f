package ranks

import (
	"cmp"
	"math"
	"slices"

	"go.etcd.io/bbolt"
)

// Latest returns the scoreboards of the n newest matches, or of all if n is zero or less.
func (s *Store) Latest(n int) ([]Scoreboard, error) {
	if n <= 0 {
		n = math.MaxInt
	}
	boards := []Scoreboard{}
	for end := (matchKey{start: math.MaxInt64}); len(boards) < n; {
		size := min(chunkSize, n-len(boards))
		chunk, err := quick(s,
			func(sum summary) ([]Scoreboard, error) { return scoreboards(sum.tx, end, size, sum.hides) },
			func(l *ledger, tx *bbolt.Tx) ([]Scoreboard, error) {
				return scoreboards(tx, end, size, func(persona uint32) bool { return l.guises[persona].hidden })
			})
		if err != nil {
			return nil, err
		}
		if boards = append(boards, chunk...); len(chunk) < size {
			break
		}
		end = matchKey{chunk[size-1].Start.Unix(), chunk[size-1].ID}
	}
	return boards, nil
}

// scoreboards reads up to n matches, going back from just before end.
func scoreboards(tx *bbolt.Tx, end matchKey, n int, hides func(persona uint32) bool) (boards []Scoreboard, _ error) {
	c := tx.Bucket(resultsBucket).Cursor()
	step := c.Prev
	if key, _ := c.Seek(end.bytes()); key == nil {
		step = c.Last
	}
	for key, value := step(); key != nil && len(boards) < n; key, value = c.Prev() {
		r, err := readResult(tx, key, value)
		if err != nil {
			return nil, err
		}
		b := Scoreboard{
			MatchInfo{r.ID, r.Server, r.Map, r.GameType, r.Start, r.Seconds, r.PlayedOut, r.TeamGame, r.TeamScores, r.Winner},
			make([]Line, len(r.Players)),
		}
		for i := range r.Players {
			b.Players[i] = r.Players[i].line(!r.Players[i].Bot && hides(r.personas[i]))
		}
		slices.SortStableFunc(b.Players, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) })
		boards = append(boards, b)
	}
	return boards, nil
}
