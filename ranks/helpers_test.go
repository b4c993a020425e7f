package ranks_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// monday is when the tests' first match starts.
var monday = time.Date(2026, 3, 2, 20, 0, 0, 0, time.UTC)

// longWait bounds the waits of these tests.
const longWait = 2 * time.Minute

// rankAtOnce ranks a player after one game.
var rankAtOnce = ranks.Options{Rules: &ranks.Rules{RankMinGames: 1, InitialSkill: 10}}

// must turns an error into a panic, which fails the test with the caller's line in its trace.
func must[T any](value T, err error) T {
	ok(err)
	return value
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func tempPath(tb testing.TB) string { return filepath.Join(tb.TempDir(), "fairfrag.db") }

// open returns a store that does not wait for the disk.
func open(path string, opts ranks.Options) *ranks.Store {
	s := must(ranks.Open(path, opts))
	s.Bolt().NoSync = true
	return s
}

func storeOf(t *testing.T, opts ranks.Options, results ...ranks.Result) *ranks.Store {
	s := open(tempPath(t), opts)
	t.Cleanup(func() { ok(s.Close()) })
	must(s.Add(results...))
	return s
}

// ctf is a match that red wins, hour hours after monday. A side is "key:name:score" or "key:name:score:alias"
// for each player, with spaces between.
func ctf(hour int, red, blue string) ranks.Result {
	r := ranks.Result{
		ID: ranks.MatchID(hour + 1), Server: "Main", Map: "CTF-Face", GameType: "CTF", Start: monday.Add(time.Duration(hour) * time.Hour),
		Seconds: 600, PlayedOut: true, TeamGame: true, TeamScores: [2]float64{3, 1}, Winner: balancer.Red,
	}
	for side, players := range []string{red, blue} {
		for _, player := range strings.Fields(players) {
			parts := append(strings.Split(player, ":"), "")
			e := ranks.Entry{
				Key: parts[0], Name: parts[1], Score: must(strconv.ParseFloat(parts[2], 64)), Alias: parts[3],
				Counts: true, Team: balancer.Red + balancer.Team(side), Seconds: 600,
			}
			e.TeamSeconds[side] = 600
			r.Players = append(r.Players, e)
		}
	}
	return r
}

// everyone returns the ranked players by rank, and then the others, most games first.
func everyone(s *ranks.Store) []ranks.Row {
	return append(must(s.Top(0)), must(s.Board(ranks.BoardQuery{Unranked: true})).Rows...)
}

// brief formats rows as "rank name games total".
func brief(rows []ranks.Row) []string {
	lines := []string{}
	for _, r := range rows {
		lines = append(lines, fmt.Sprint(r.Rank, " ", r.Name, " ", r.Games, " ", r.TotalScore))
	}
	return lines
}

func standing(s *ranks.Store, who ranks.Who) ranks.Standing {
	return must(s.Lookup([]ranks.Who{who}, "CTF", monday))[0]
}

func idOf(s *ranks.Store, key string) ranks.PlayerID { return standing(s, ranks.Who{Key: key}).ID }

func estimates(standings []ranks.Standing) (all []rating.Estimate) {
	for _, s := range standings {
		all = append(all, s.Estimate)
	}
	return all
}

func copyOf(t *testing.T, path string) string { return fileOf(t, must(os.ReadFile(path))) }

func fileOf(t *testing.T, content []byte) string {
	path := tempPath(t)
	ok(os.WriteFile(path, content, 0o600))
	return path
}

// edit changes a closed database file directly.
func edit(path string, f func(*bbolt.Tx) error) {
	db := must(bbolt.Open(path, 0o600, &bbolt.Options{NoSync: true}))
	ok(errors.Join(db.Update(f), db.Close()))
}

func failsWith(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

func failure[T any](_ T, err error) error { return err }

func notFound(t *testing.T, what string, err error) {
	t.Helper()
	if !errors.Is(err, ranks.ErrNotFound) {
		t.Fatalf("%s: got error %v, want ErrNotFound", what, err)
	}
}
