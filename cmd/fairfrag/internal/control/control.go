// Package control lets commands use a database that `fairfrag run` has open. bbolt allows one writing process,
// so run answers for it on a socket beside the file, in a folder that only its owner can enter.
package control

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Ranking is what commands use of a [ranks.Store], whichever process holds it.
type Ranking interface {
	Add(results ...ranks.Result) (ranks.Added, error)
	Import(r io.Reader) (ranks.Added, error)
	Top(n int) ([]ranks.Row, error)
	Everyone() ([]ranks.Row, error)
	Latest(n int) ([]ranks.Scoreboard, error)
	Lookup(who []ranks.Who, gameType string, now time.Time) ([]ranks.Standing, error)
	Chance(gameType string, red, blue []rating.Estimate) (float64, error)
	Each(visit func(r ranks.Result, players []ranks.PlayerID) error) error
	Find(nameOrID string) ([]ranks.Candidate, error)
	Merge(from, into ranks.PlayerID) error
	Unmerge(id ranks.PlayerID) ([]ranks.PlayerID, error)
	Hide(id ranks.PlayerID) error
	Show(id ranks.PlayerID) error
	Backup(w io.Writer) error
	Export(w io.Writer) error
	Close() error
}

// Access is what a command means to do with the database.
type Access int

// Only Create makes a database where there is none.
const (
	Read Access = iota
	Change
	Create
)

// ErrNoDatabase is returned by Open for a file that does not exist.
var ErrNoDatabase = errors.New("no database")

// patience is how long Open waits for another command to finish, or for run to start answering.
const patience = 4 * time.Second

// Open reaches the process that serves the database at path or, if none does, opens the file with opts.
func Open(path string, access Access, opts ranks.Options) (Ranking, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && access != Create {
		return nil, fmt.Errorf("%w at %s: make one with `fairfrag import LOG_FOLDER` or `fairfrag run`, or name yours with --db or --config", ErrNoDatabase, path)
	}
	opts.ReadOnly = access == Read
	for deadline := time.Now().Add(patience); ; {
		remote := &client{database: path}
		unreached := remote.order(request{Op: opHello})
		if unreached == nil {
			return remote, nil
		}
		store, err := ranks.Open(path, opts)
		switch {
		case err == nil:
			return store, nil
		case !errors.Is(err, ranks.ErrLocked):
			return nil, err
		case errors.Is(unreached, fs.ErrPermission):
			return nil, fmt.Errorf("%s is %w, of another user: run this command as that user", path, ranks.ErrLocked)
		case errors.Is(unreached, errOtherVersion):
			return nil, unreached
		case errors.Is(unreached, os.ErrDeadlineExceeded):
			return nil, fmt.Errorf("%s is %w, a `fairfrag run` that does not answer: resume or restart it", path, ranks.ErrLocked)
		case time.Now().After(deadline):
			return nil, fmt.Errorf("%s is %w, such as an import: try again when that has finished", path, ranks.ErrLocked)
		}
	}
}
