// Package importer reads many logs and exports into a ranking.
package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// Store is where results go.
type Store interface {
	Add(results ...ranks.Result) (ranks.Added, error)
	Import(export io.Reader) (ranks.Added, error)
}

// Importer holds what stays the same from file to file.
type Importer struct {
	Store Store
	Zone  *time.Location
	Rules func(path string) statslog.Rules
	// Done is told of each file, in order, with why it gave no match (a statslog.NotCounted if it is sound, or ErrSkipped), or nil.
	Done func(path string, err error)
}

// Summary counts matches that reached the store, and files that gave none.
type Summary struct {
	ranks.Added
	NotCounted, Skipped, Failed int
}

func (s Summary) String() string {
	said := fmt.Sprintf("Matches: %d new, %d already stored", s.New, s.Duplicate)
	if s.Replaced > 0 {
		said += fmt.Sprintf(", %d replaced by a longer reading", s.Replaced)
	}
	said += fmt.Sprintf(", %d not counted.", s.NotCounted)
	if s.Skipped > 0 {
		said += fmt.Sprintf(" Other files skipped: %d.", s.Skipped)
	}
	return said
}

const (
	round     = 128  // files read side by side between two reports of progress
	batchSize = 2048 // results in one transaction
)

// ErrSkipped marks a file that merely shares a folder with the stats logs, as chat logs do. It is no failure.
var ErrSkipped = errors.New("skipped")

var errExport = errors.New("an export")

// Import reads the files. A bad one is reported and passed over; the error is the store's, or that of ctx.
func (im *Importer) Import(ctx context.Context, files []File) (Summary, error) {
	var sum Summary
	batch := make([]ranks.Result, 0, min(len(files), batchSize+round))
	for some := range slices.Chunk(files, round) {
		if ctx.Err() != nil {
			break
		}
		for i, read := range im.readAll(some) {
			if errors.Is(read.err, errExport) {
				read.err = im.importExport(some[i].Path, &sum)
			} else if read.err == nil {
				batch = append(batch, read.result)
			}
			sum.count(read.err)
			im.Done(some[i].Path, read.err)
		}
		if len(batch) >= batchSize {
			if err := im.store(batch, &sum); err != nil {
				return sum, err
			}
			batch = batch[:0]
		}
	}
	if err := im.store(batch, &sum); err != nil {
		return sum, err
	}
	return sum, ctx.Err()
}

func (im *Importer) store(batch []ranks.Result, sum *Summary) error {
	if len(batch) == 0 {
		return nil
	}
	added, err := im.Store.Add(batch...)
	if err == nil {
		sum.add(added)
	}
	return err
}

func (s *Summary) count(err error) {
	switch _, sound := errors.AsType[statslog.NotCounted](err); {
	case sound:
		s.NotCounted++
	case errors.Is(err, ErrSkipped):
		s.Skipped++
	case err != nil:
		s.Failed++
	}
}

func (s *Summary) add(a ranks.Added) {
	s.New += a.New
	s.Replaced += a.Replaced
	s.Duplicate += a.Duplicate
}

type reading struct {
	result ranks.Result
	err    error
}

func (im *Importer) readAll(files []File) []reading {
	readings := make([]reading, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(files)); i = next.Add(1) - 1 {
				readings[i].result, readings[i].err = im.read(files[i])
			}
		})
	}
	workers.Wait()
	return readings
}

func (im *Importer) read(f File) (ranks.Result, error) {
	path := f.Path
	file, err := statslog.Open(path)
	if errors.Is(err, fs.ErrPermission) {
		return ranks.Result{}, fmt.Errorf("%w: import as a user who may read it, such as the game server's", err)
	} else if err != nil {
		return ranks.Result{}, err
	}
	defer file.Close()
	result, err := statslog.Read(file, im.Zone, im.Rules(path))
	switch {
	case errors.Is(err, statslog.ErrEmpty) && strings.HasSuffix(path, ".tmp"):
		err = statslog.NotCounted("the file is empty: the server has not written to it yet")
	case (errors.Is(err, statslog.ErrForeign) || errors.Is(err, statslog.ErrLimit)) && IsExport(path):
		err = errExport
	case f.Found && statslog.IsStranger(path, err):
		err = fmt.Errorf("%w: %w", ErrSkipped, err)
	}
	return result, err
}
