package importer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// job is the reading of one file. Its other fields are valid once done is closed.
type job struct {
	done   chan struct{}
	entry  logsource.Entry
	result ranks.Result
	damage []*statslog.LineError
	err    error
}

// errExport marks a file that is not a log but an export.
var errExport = errors.New("an export")

// readAll reads the files at paths concurrently, and sends them in order until ctx is done. The caller must drain the channel.
func (im *Importer) readAll(ctx context.Context, paths []string) <-chan *job {
	inOrder, jobs := make(chan *job, batchSize), make(chan *job, runtime.GOMAXPROCS(0))
	for range cap(jobs) {
		go func() {
			for r := range jobs {
				r.err = im.read(r)
				if !errors.Is(r.err, errExport) {
					r.entry.Open = nil // frees a file that was unpacked into memory
				}
				close(r.done)
			}
		}()
	}
	go func() {
		defer close(inOrder)
		defer close(jobs)
		for _, path := range expand(paths) {
			for entry := range logsource.Walk(path, statslog.IsLogName) {
				if ctx.Err() != nil {
					return
				}
				r := &job{done: make(chan struct{}), entry: entry}
				inOrder <- r
				jobs <- r
			}
		}
	}()
	return inOrder
}

// expand expands patterns such as *.log, which the shells of Windows do not do.
// A path that matches nothing stays, so that reading it gives the error.
func expand(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		_, err := os.Lstat(pattern)
		if matches, _ := filepath.Glob(pattern); err != nil && len(matches) > 0 {
			paths = append(paths, matches...)
		} else {
			paths = append(paths, pattern)
		}
	}
	return paths
}

func (im *Importer) read(r *job) error {
	err := im.parse(r)
	notALog := errors.Is(err, statslog.ErrForeign) || errors.Is(err, statslog.ErrLimit)
	switch entry := r.entry; {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w: import as a user who may read it, such as the game server's", err)
	case errors.Is(err, statslog.ErrEmpty) && strings.HasSuffix(entry.Name(), ".tmp"):
		return statslog.NotCounted("the file is empty: the server has not written to it yet")
	case notALog && isExport(entry):
		return errExport
	case notALog && !entry.Found && isDatabase(entry):
		return errors.New("this is a database or a backup of one, and not a log: use `fairfrag restore FILE` to go back to it")
	case entry.Found && (statslog.IsOtherFile(entry.Name(), err) || errors.Is(err, logsource.ErrUnsupported)):
		return fmt.Errorf("%w: %w", ErrSkipped, err)
	}
	return err
}

func (im *Importer) parse(r *job) error {
	file, err := r.entry.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	settings := im.Settings(r.entry.Path)
	newLog := statslog.NewLog
	if im.Replace {
		newLog = statslog.NewCorrectedLog
	}
	log := newLog(settings.Zone)
	if _, err := log.ReadFrom(file); err != nil {
		return err
	}
	if err := log.Close(); err != nil {
		return err
	}
	if r.result, err = log.Result(settings.Rules); err != nil {
		r.result = log.Withdrawal(err)
	}
	r.damage = log.Damage()
	return err
}
