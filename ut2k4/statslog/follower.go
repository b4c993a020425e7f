package statslog

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// Follower watches one folder, which several servers may share, and stores the result of each match:
// first those already there, then each new one as it ends. It never changes the folder.
// Set the fields, then call Run once.
type Follower struct {
	Dir string
	// Source, if set, is a folder on another machine, which is followed in place of Dir. Run closes it.
	Source logsource.Source
	Zone   *time.Location                   // of the servers' clocks
	ZoneOf func(path string) *time.Location // if set, takes the place of Zone for one log
	Rules  func(path string) Rules          // returns the rules for one log; [Port] tells which server wrote it
	// Store saves results, some of which it may have been given before. If it fails, it is called with them again later.
	Store func([]ranks.Result) error
	// StoreFrom, if set, is called in place of Store, and is also given the path of each result's log.
	// It gets withdrawals too; see [Log.Withdrawal].
	StoreFrom func(paths []string, results []ranks.Result) error
	// Memory, if set, records which logs have been read, so that they are not read again after a restart.
	Memory Memory
	Log    zerolog.Logger
	// Poll is the time between two checks of the open logs; DefaultPoll if zero.
	// A Source is listed at every 20th poll while people play, and otherwise at every 50th.
	Poll time.Duration

	scanner        scanner
	folder         folder
	fetched        []prefetched
	fetching       sync.WaitGroup // while a prefetch runs, nothing else may use Source, fetched or the backlog
	paths          []string       // the log of each pending result
	pending        []ranks.Result // not yet stored
	unreadableLogs []*tail        // not yet reported
	storeRetry     backoff
	woken          atomic.Bool
	status         atomic.Pointer[Status]
}

// Status is the state of a Follower after its last poll.
type Status struct {
	Live     []Live // the open log of each server, by port
	CaughtUp bool   // every log that was found has been read, and its result stored
	Err      error  // why the folder cannot be read or results cannot be stored, or nil
}

// DefaultPoll is the default for Follower.Poll.
const DefaultPoll = 500 * time.Millisecond

// batchSize is how many old logs are read between two checks of the open ones.
const batchSize = 500

// Run follows the folder until ctx is done.
func (f *Follower) Run(ctx context.Context) {
	defer context.AfterFunc(ctx, func() { f.source().Close() })() // interrupts a transfer that hangs
	defer f.source().Close()
	ticker := time.NewTicker(f.interval())
	defer ticker.Stop()
	for ctx.Err() == nil {
		if more := f.pollOnce(ctx, time.Now()); !more {
			select {
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
	}
}

// Wake makes the next poll list the Source, which is worth doing when a match has just ended. Any goroutine may call it.
func (f *Follower) Wake() { f.woken.Store(true) }

// Status returns the state after the last poll. Any goroutine may call it, and it never blocks.
func (f *Follower) Status() Status {
	if status := f.status.Load(); status != nil {
		return *status
	}
	return Status{}
}

// Live is short for Status().Live.
func (f *Follower) Live() []Live { return f.Status().Live }

func (f *Follower) interval() time.Duration { return cmp.Or(f.Poll, DefaultPoll) }

func (f *Follower) source() logsource.Source {
	if f.Source != nil {
		return f.Source
	}
	return logsource.Folder(f.Dir)
}

// pollOnce reads and stores what is new, and reports whether old logs are still waiting to be read.
func (f *Follower) pollOnce(ctx context.Context, now time.Time) (more bool) {
	if f.folder.known == nil {
		f.folder = newFolder(f.Source != nil)
		f.loadMemory()
	}
	if f.scanner.retry.due(now) {
		if err := f.read(now); ctx.Err() == nil {
			f.reportFolderError(now, err)
		}
	}
	f.store(now)
	f.fetching.Wait()
	if more = len(f.folder.backlog)+len(f.fetched) > 0; !more {
		f.reportUnreadable()
	}
	status := Status{Live: f.folder.live(), Err: cmp.Or(f.scanner.retry.err, f.storeRetry.err)}
	status.CaughtUp = !more && status.Err == nil && !slices.ContainsFunc(f.folder.watchList(), (*tail).interrupted)
	f.status.Store(&status)
	return more && status.Err == nil
}

// read reads the open logs and a batch of old ones. Its error concerns the whole folder.
func (f *Follower) read(now time.Time) error {
	scanned, err := f.scan(now)
	if err != nil {
		return err
	}
	watched, source := f.folder.watchList(), f.source()
	for n := 0; f.Source == nil && n < batchSize && len(f.folder.backlog) > 0 && len(f.pending) < batchSize; n++ {
		t := f.folder.watch(f.folder.backlog[0], now)
		f.folder.dropBacklog(1)
		if err := f.visit(t, source.Open, now); err != nil {
			return err
		}
	}
	if scanned { // without a new listing there is nothing new to read
		for _, t := range watched {
			if err := f.visit(t, source.Open, now); err != nil {
				return err
			}
		}
	}
	if f.Source != nil && len(f.pending) < batchSize {
		return f.readRemoteBacklog(now)
	}
	return nil
}

// reportFolderError logs when the folder stops or starts being readable, and schedules the next try.
func (f *Follower) reportFolderError(now time.Time, err error) {
	retry, where := &f.scanner.retry, f.source().Path("")
	switch {
	case err == nil:
		if retry.succeeded() {
			f.Log.Info().Str("folder", where).Msg("the log folder can be read again")
		}
	case errors.Is(err, logsource.ErrLogin):
		if !errors.Is(retry.err, logsource.ErrLogin) {
			f.Log.Error().Err(err).Str("folder", where).Msg("cannot log in to fetch the logs; trying again every 5 minutes")
		}
		*retry = backoff{err: err, next: now.Add(loginPause)}
	case f.Source != nil:
		if retry.failed(now, err, longestRemotePause) {
			f.Log.Warn().Err(err).Str("folder", where).Msg("cannot fetch the logs; if this lasts, check log_url. Trying again, and no match is lost meanwhile")
		}
	case retry.failed(now, err, longestPause):
		f.Log.Error().Err(err).Msg("cannot read the log folder; check log_dir, and that the server has bLocalLog=True. Trying again until it is there")
	}
}

func (f *Follower) store(now time.Time) {
	if !f.storeRetry.due(now) {
		return
	}
	if err := f.flush(); err != nil {
		if f.storeRetry.failed(now, err, longestPause) {
			f.Log.Error().Err(err).Msg("cannot store match results; they stay in the logs and will be tried again")
		}
	} else if f.storeRetry.succeeded() {
		f.Log.Info().Msg("match results are being stored again")
	}
}

// flush stores the pending results and only then updates Memory, so that a crash in between loses no match.
func (f *Follower) flush() (err error) {
	switch {
	case len(f.pending) == 0:
	case f.StoreFrom != nil:
		err = f.StoreFrom(f.paths, f.pending)
	default:
		err = f.Store(f.pending)
	}
	if err != nil {
		return err
	}
	f.paths, f.pending = nil, nil
	return f.saveMemory()
}
