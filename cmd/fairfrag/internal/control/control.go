// Package control lets commands use a database that `fairfrag run` has open. bbolt locks the file, so run serves
// the store's methods over HTTP on a Unix socket. The socket is in a folder beside the file, which only its owner can enter.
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

// Ranking is the methods of [ranks.Store] that commands use, whichever process has the file open.
type Ranking interface {
	Add(results ...ranks.Result) (ranks.Added, error)
	Import(r io.Reader) (ranks.Added, error)
	Sync() error

	Overview() (ranks.Overview, error)
	Period(name string, now time.Time) (ranks.Span, error)
	Board(q ranks.BoardQuery) (ranks.Board, error)
	Latest(n int) ([]ranks.Scoreboard, error)
	Lookup(who []ranks.Who, gameType string, now time.Time) ([]ranks.Standing, error)
	Model() (*rating.Model, error)
	Each(visit func(r ranks.Result, players []ranks.PlayerID) error) error

	Find(nameOrID string) ([]ranks.Candidate, error)
	Review() ([]ranks.Candidate, error)
	Together(a, b ranks.PlayerID) (int, error)
	Merge(from, into ranks.PlayerID) error
	Unmerge(id ranks.PlayerID) ([]ranks.PlayerID, error)
	Hide(id ranks.PlayerID) error
	Show(id ranks.PlayerID) error
	VoidPlayer(id ranks.PlayerID, void bool) error
	Rate(id ranks.PlayerID, rating float64) error
	VoidMatches(ids []ranks.MatchID, void bool) error
	Voided() ([]ranks.MatchInfo, error)

	Close() error
}

// Access is what a command means to do with the database.
type Access int

// The kinds of access.
const (
	Read Access = iota
	Change
	// Create is for adding results. It makes a database where there is none, and Close puts the ratings in order.
	Create
)

// ErrNoDatabase is returned for a file that does not exist.
var ErrNoDatabase = errors.New("no database")

// lockWait is how long to wait for another command to finish, or for run to start answering.
const lockWait = 4 * time.Second

// Open connects to the process that serves the database at path or, if none does, opens the file with opts.
func Open(path string, access Access, opts ranks.Options) (ranking Ranking, err error) {
	opts.ReadOnly = access == Read
	run, err := connect(path, access, func() (err error) {
		ranking, err = ranks.Open(path, opts)
		return err
	})
	if err != nil {
		return nil, err
	}
	if run != nil {
		ranking = run
	}
	if access == Create {
		ranking = syncOnClose{ranking}
	}
	return ranking, nil
}

type syncOnClose struct{ Ranking }

func (r syncOnClose) Close() error { return errors.Join(r.Sync(), r.Ranking.Close()) }

// Export writes an export of the database at path, as [ranks.ExportFile] does, whichever process holds it.
func Export(path string, w io.Writer) error { return download(path, exportPath, w, ranks.ExportFile) }

// Backup writes a copy of the database at path, as [ranks.BackupFile] does, whichever process holds it.
func Backup(path string, w io.Writer) error { return download(path, backupPath, w, ranks.BackupFile) }

func download(path, endpoint string, w io.Writer, local func(string, io.Writer) error) error {
	run, err := connect(path, Read, func() error { return local(path, w) })
	if run == nil {
		return err
	}
	return run.post(endpoint, nil, func(body io.Reader) error {
		_, err := io.Copy(w, body)
		return err
	})
}

// connect returns a client of the run that serves path. If there is none, it calls local and returns no client.
// While another process has the file locked, it tries both again for up to lockWait.
func connect(path string, access Access, local func() error) (*client, error) {
	run := newClient(path)
	for deadline := time.Now().Add(lockWait); ; {
		pingErr := run.ping()
		if pingErr == nil {
			return run, nil
		}
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && access != Create {
			return nil, fmt.Errorf("%w at %s: make one with `fairfrag import LOG_FOLDER` or `fairfrag run`, or name yours with --db or --config", ErrNoDatabase, path)
		}
		switch err := local(); {
		case !errors.Is(err, ranks.ErrLocked):
			return nil, err
		case errors.Is(pingErr, fs.ErrPermission):
			return nil, fmt.Errorf("%s is %w, of another user: run this command as that user", path, ranks.ErrLocked)
		case errors.Is(pingErr, errOtherVersion):
			return nil, fmt.Errorf("%s is %w: %w", path, ranks.ErrLocked, errOtherVersion)
		case os.IsTimeout(pingErr):
			return nil, fmt.Errorf("%s is %w, a `fairfrag run` that does not answer: resume or restart it", path, ranks.ErrLocked)
		case time.Now().After(deadline):
			return nil, fmt.Errorf("%s is %w, such as an import: try again when that has finished", path, ranks.ErrLocked)
		}
	}
}
