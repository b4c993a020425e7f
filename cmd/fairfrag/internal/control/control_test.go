package control

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func topOf(r Ranking, n int) []ranks.Row {
	return must(r.Board(ranks.BoardQuery{Page: ranks.Page{Limit: n}})).Rows
}

// serve holds the database at path as run does, until stop is called or the test ends.
func serve(t *testing.T, path string) (stop func()) {
	store := must(ranks.Open(path, ranks.Options{}))
	listener := must(Listen(path))
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan struct{})
	go func() { listener.Serve(ctx, store); close(served) }()
	stop = sync.OnceFunc(func() {
		cancel()
		select {
		case <-served:
		case <-time.After(time.Minute):
			t.Error("Serve did not return")
		}
		store.Close()
	})
	t.Cleanup(stop)
	return stop
}

// exercise calls every method, and returns all that they gave.
func exercise(t *testing.T, path string) []any {
	r := must(Open(path, Create, ranks.Options{}))
	results := slices.Collect(rankstest.Results(rankstest.Community{Seed: 1, Players: 12, Matches: 40, PerMatch: 6}))
	added := must(r.Add(results...))
	top := topOf(r, 3)
	standings := must(r.Lookup([]ranks.Who{{Name: top[0].Name}, {Name: "nobody"}}, results[0].GameType, results[39].Start))
	var visited []ranks.Result
	var players [][]ranks.PlayerID
	err := errors.Join(
		r.Merge(top[1].ID, top[0].ID), r.Hide(top[2].ID), r.Rate(top[0].ID, 1500), r.VoidPlayer(top[2].ID, true),
		r.VoidMatches([]ranks.MatchID{results[3].ID}, true),
		r.Each(func(result ranks.Result, ids []ranks.PlayerID) error {
			visited, players = append(visited, result), append(players, ids)
			return nil
		}),
	)
	_, refused := r.Import(strings.NewReader(strings.Repeat("rubbish\n", 1<<17)))
	_, invalid := r.Add(ranks.Result{})
	if unknown := r.Hide(1); !errors.Is(unknown, ranks.ErrNotFound) || !errors.Is(invalid, ranks.ErrInvalid) {
		t.Errorf("the errors lost their kinds: %v; %v", unknown, invalid)
	}
	month := must(r.Period("2026-06", time.Now()))
	answers := []any{
		added, top, standings, visited, players, refused.Error(), must(r.Add(results[:2]...)),
		must(r.Model()).Chance("", []rating.Estimate{standings[0].Estimate}, []rating.Estimate{standings[1].Estimate}),
		must(r.Find(top[2].Name)), must(r.Review()), must(r.Voided()), must(r.Overview()), must(r.Latest(2)), must(r.Board(ranks.BoardQuery{Span: month})),
	}
	var export, backup bytes.Buffer
	copied := filepath.Join(t.TempDir(), "backup.db")
	if err := errors.Join(err, r.Close(), Export(path, &export), Backup(path, &backup), os.WriteFile(copied, backup.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	restored := must(Open(copied, Read, ranks.Options{}))
	defer restored.Close()
	r = must(Open(path, Change, ranks.Options{}))
	defer r.Close()
	return append(answers,
		export.String(), topOf(restored, 0), must(r.Import(&export)), must(r.Unmerge(top[0].ID)), r.Show(top[2].ID),
		must(r.Together(top[0].ID, top[1].ID)), topOf(r, 0))
}

func TestServedDatabaseAnswersAsTheFileDoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "b.db")
	serve(t, path)
	if diff := cmp.Diff(exercise(t, filepath.Join(t.TempDir(), "a.db")), exercise(t, path), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestSocketIsPrivateAndRemoved(t *testing.T) {
	for _, name := range []string{"short", strings.Repeat("long", 50)} {
		dir := filepath.Join(t.TempDir(), name)
		path := filepath.Join(dir, "x.db")
		if err := os.Mkdir(dir, 0o755); err != nil {
			t.Fatal(err)
		}
		stop := serve(t, path)
		t.Chdir(dir)
		topOf(must(Open("x.db", Read, ranks.Options{})), 1)
		folders := []string{path + ".control", filepath.Dir(socketIn(path + ".control"))}
		for _, folder := range folders {
			if mode := must(os.Stat(folder)).Mode().Perm(); mode != 0o700 && runtime.GOOS != "windows" {
				t.Errorf("%s has mode %o", folder, mode)
			}
		}
		stop()
		for _, folder := range folders {
			if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s is left: %v", folder, err)
			}
		}
	}
}

func TestSocketLeftByACrash(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.db")
	must(ranks.Open(path, ranks.Options{})).Close()
	crashed := must(Listen(path)).socket.(*net.UnixListener)
	crashed.SetUnlinkOnClose(false)
	crashed.Close()
	must(Open(path, Change, ranks.Options{})).Close()
	serve(t, path)
	topOf(must(Open(path, Read, ranks.Options{})), 1)
}

func TestBackupSavesADatabaseThatWasDeletedWhileServed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let an open file be deleted")
	}
	dir := t.TempDir()
	path, link, saved := filepath.Join(dir, "x.db"), filepath.Join(dir, "link.db"), filepath.Join(dir, "saved.db")
	serve(t, path)
	must(must(Open(path, Change, ranks.Options{})).Add(slices.Collect(rankstest.Results(rankstest.Community{Players: 4, Matches: 3}))...))
	if err := errors.Join(os.Symlink("x.db", link), os.Remove(path)); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{path, link} {
		var backup bytes.Buffer
		if err := errors.Join(Backup(name, &backup), os.WriteFile(saved, backup.Bytes(), 0o600), ranks.VerifyFile(saved)); err != nil {
			t.Fatal(err)
		}
		if matches := must(ranks.CountMatches(saved)); matches != 3 {
			t.Errorf("the backup of %s holds %d matches of 3", name, matches)
		}
	}
}

func TestOnlyCreateMakesADatabase(t *testing.T) {
	dir := t.TempDir()
	for _, access := range []Access{Read, Change} {
		if _, err := Open(filepath.Join(dir, "x.db"), access, ranks.Options{}); !errors.Is(err, ErrNoDatabase) || len(must(os.ReadDir(dir))) > 0 {
			t.Errorf("access %d: %v", access, err)
		}
	}
}

func TestOpenNeverHangs(t *testing.T) {
	for want, holder := range map[string]func(*Listener){
		"try again when that has finished": nil,
		"resume or restart it":             func(*Listener) {},
		"another version": func(l *Listener) {
			conn := must(l.socket.Accept())
			defer conn.Close()
			_ = gob.NewEncoder(conn).Encode(1) // what the first release sends
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "x.db")
			defer must(ranks.Open(path, ranks.Options{})).Close()
			listener := must(Listen(path))
			defer removeFolder(listener.folder)
			defer listener.socket.Close()
			if holder == nil {
				listener.socket.Close()
			} else {
				go holder(listener)
			}
			if _, err := Open(path, Read, ranks.Options{}); err == nil || !strings.Contains(err.Error(), want) {
				t.Error(err)
			}
		})
	}
}

func TestOpenWaitsForAShortCommand(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.db")
	store := must(ranks.Open(path, ranks.Options{}))
	time.AfterFunc(100*time.Millisecond, func() { store.Close() })
	must(Open(path, Change, ranks.Options{})).Close()
}
