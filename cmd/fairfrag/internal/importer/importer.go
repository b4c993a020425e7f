// Package importer reads many logs and exports into a ranking.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// Store is where results go.
type Store interface {
	Add(results ...ranks.Result) (ranks.Added, error)
	Import(export io.Reader) (ranks.Added, error)
}

// Importer reads files into a Store.
type Importer struct {
	Store    Store
	Settings func(path string) Settings
	Replace  bool // the logs have been corrected by hand, and replace any other reading of their matches
	// Done, if set, is called for each file in order, with its damaged lines. The error says why the file gave no match:
	// a statslog.NotCounted and ErrSkipped are not failures.
	Done func(path string, damage []*statslog.LineError, err error)
}

// Summary counts the matches that reached the store, and the files.
type Summary struct {
	ranks.Added
	Files, NotCounted, Skipped, Failed int
	Damaged                            int // counted in spite of damaged lines
}

func (s Summary) String() string {
	text := fmt.Sprintf("Matches: %d new, %d already stored", s.New, s.Duplicate)
	if s.Replaced > 0 {
		text += fmt.Sprintf(", %d replaced by a better reading", s.Replaced)
	}
	text += fmt.Sprintf(", %d not counted.", s.NotCounted)
	if s.Voided > 0 {
		text += fmt.Sprintf(" Counted by an earlier version, and now void: %d (`fairfrag matches void` lists them).", s.Voided)
	}
	if s.Damaged > 0 {
		text += fmt.Sprintf(" Logs with damaged lines: %d.", s.Damaged)
	}
	if s.Skipped > 0 {
		text += fmt.Sprintf(" Other files skipped: %d.", s.Skipped)
	}
	return text
}

// batchSize is how many results go into one transaction. The next batch is read meanwhile.
const batchSize = 128

// ErrSkipped marks a file that only shares a folder with the stats logs, as a chat log does.
var ErrSkipped = errors.New("skipped")

// Import reads the files, folders and archives at paths. A bad file is reported to Done and skipped.
// The error comes from the store or from ctx.
func (im *Importer) Import(ctx context.Context, paths []string) (sum Summary, err error) {
	readCtx, stop := context.WithCancel(ctx)
	defer stop()
	var batch []ranks.Result
	for r := range im.readAll(readCtx, paths) {
		if <-r.done; readCtx.Err() != nil {
			continue
		}
		if errors.Is(r.err, errExport) {
			r.err = im.importExport(r.entry, &sum)
		} else if r.err == nil || r.result.Withdrawn {
			batch = append(batch, r.result)
		}
		sum.count(r)
		if im.Done != nil {
			im.Done(r.entry.Path, r.damage, r.err)
		}
		if len(batch) == batchSize {
			if err, batch = im.store(batch, &sum), batch[:0]; err != nil {
				stop()
			}
		}
	}
	err = cmp.Or(err, im.store(batch, &sum), ctx.Err())
	return sum, err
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

func (s *Summary) count(r *job) {
	s.Files++
	switch _, notCounted := errors.AsType[statslog.NotCounted](r.err); {
	case notCounted:
		s.NotCounted++
	case errors.Is(r.err, ErrSkipped):
		s.Skipped++
	case r.err != nil:
		s.Failed++
	case len(r.damage) > 0:
		s.Damaged++
	}
}

func (s *Summary) add(a ranks.Added) {
	s.New += a.New
	s.Replaced += a.Replaced
	s.Duplicate += a.Duplicate
	s.Voided += a.Voided
}
