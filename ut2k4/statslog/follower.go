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

// Follower watches one folder, which several servers may share, and hands over the result of each match:
// first those already there, then each new one as it ends. It only ever reads.
// Set the fields, then call Run once.
type Follower struct {
	Dir string
	// Source, if set, is a folder on another machine, which is followed in place of Dir. Run closes it.
	Source logsource.Source
	Zone   *time.Location                   // of the servers' clocks
	ZoneOf func(path string) *time.Location // if set, takes the place of Zone for one log
	Rules  func(path string) Rules          // for one log; see Port
	// Store takes results, some of which it may have had before. If it fails, they are offered again later.
	Store func([]ranks.Result) error
	// StoreFrom, if set, is called in place of Store, and is also given the path of each result's log.
	// It gets withdrawals too; see [Log.Withdrawal].
	StoreFrom func(paths []string, results []ranks.Result) error
	// Memory, if set, spares a restart the logs that have been read before.
	Memory Memory
	Log    zerolog.Logger
	// Poll is the time between looks at the open logs.
	// A Source is listed at every 20th look while people play, and otherwise at every 50th.
	Poll time.Duration

	scanner  scanner
	folder   folder
	fetched  []prefetched
	fetching sync.WaitGroup // while it counts, only its goroutine touches Source, fetched and the backlog
	paths    []string       // of the logs behind waiting
	waiting  []ranks.Result // not yet stored
	unread   []*tail        // not yet reported
	storing  backoff
	woken    atomic.Bool
	status   atomic.Pointer[Status]
}

// Status is what a Follower knew after its last look.
type Status struct {
	Live     []Live // the open log of each server, by port
	CaughtUp bool   // every log that was found has been read, and its result stored
	Err      error  // why the folder cannot be read or results cannot be stored, or nil
}

// DefaultPoll is a Follower's Poll unless that is set.
const DefaultPoll = 500 * time.Millisecond

// batchSize is how many old logs are read between two looks at the open ones.
const batchSize = 500

// Run follows the folder until ctx is done.
func (f *Follower) Run(ctx context.Context) {
	defer context.AfterFunc(ctx, func() { f.source().Close() })() // ends a transfer that hangs
	defer f.source().Close()
	ticker := time.NewTicker(f.poll())
	defer ticker.Stop()
	for ctx.Err() == nil {
		if more := f.look(ctx, time.Now()); !more {
			select {
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
	}
}

// Wake has a Source listed at the next look, as is worth doing when a match has ended. Any goroutine may call it.
func (f *Follower) Wake() { f.woken.Store(true) }

// Status can be called from any goroutine, and never waits.
func (f *Follower) Status() Status {
	if status := f.status.Load(); status != nil {
		return *status
	}
	return Status{}
}

// Live is short for Status().Live.
func (f *Follower) Live() []Live { return f.Status().Live }

func (f *Follower) poll() time.Duration { return cmp.Or(f.Poll, DefaultPoll) }

func (f *Follower) source() logsource.Source {
	if f.Source != nil {
		return f.Source
	}
	return logsource.Folder(f.Dir)
}

// look does one round of work, and says whether old logs are still waiting to be read.
func (f *Follower) look(ctx context.Context, now time.Time) (more bool) {
	if f.folder.known == nil {
		f.folder = newFolder(f.Source != nil)
		f.recall()
	}
	if f.scanner.fault.due(now) {
		if err := f.read(now); ctx.Err() == nil {
			f.noteFault(now, err)
		}
	}
	f.store(now)
	f.fetching.Wait()
	if more = len(f.folder.backlog)+len(f.fetched) > 0; !more {
		f.explainUnread()
	}
	status := Status{Live: f.folder.live(), Err: cmp.Or(f.scanner.fault.err, f.storing.err)}
	status.CaughtUp = !more && status.Err == nil && !slices.ContainsFunc(f.folder.watchList(), (*tail).interrupted)
	f.status.Store(&status)
	return more && status.Err == nil
}

// read visits the open logs and a batch of old ones. Its error concerns the whole folder.
func (f *Follower) read(now time.Time) error {
	scanned, err := f.scan(now)
	if err != nil {
		return err
	}
	watched, source := f.folder.watchList(), f.source()
	for n := 0; f.Source == nil && n < batchSize && len(f.folder.backlog) > 0 && len(f.waiting) < batchSize; n++ {
		t := f.folder.watch(f.folder.backlog[0], now)
		f.folder.dropBacklog(1)
		if err := f.visit(t, source.Open, now); err != nil {
			return err
		}
	}
	if scanned { // otherwise nothing new is known of them
		for _, t := range watched {
			if err := f.visit(t, source.Open, now); err != nil {
				return err
			}
		}
	}
	if f.Source != nil && len(f.waiting) < batchSize {
		return f.readRemoteBacklog(now)
	}
	return nil
}

func (f *Follower) noteFault(now time.Time, err error) {
	fault, where := &f.scanner.fault, f.source().Path("")
	switch {
	case err == nil:
		if fault.succeeded() {
			f.Log.Info().Str("folder", where).Msg("the log folder can be read again")
		}
	case errors.Is(err, logsource.ErrLogin):
		if !errors.Is(fault.err, logsource.ErrLogin) {
			f.Log.Error().Err(err).Str("folder", where).Msg("cannot log in to fetch the logs; trying again every 5 minutes")
		}
		*fault = backoff{err: err, retry: now.Add(loginPause)}
	case f.Source != nil:
		if fault.failed(now, err, longestRemotePause) {
			f.Log.Warn().Err(err).Str("folder", where).Msg("cannot fetch the logs; if this lasts, check log_url. Trying again, and no match is lost meanwhile")
		}
	case fault.failed(now, err, longestPause):
		f.Log.Error().Err(err).Msg("cannot read the log folder; check log_dir, and that the server has bLocalLog=True. Trying again until it is there")
	}
}

func (f *Follower) store(now time.Time) {
	if !f.storing.due(now) {
		return
	}
	if err := f.flush(); err != nil {
		if f.storing.failed(now, err, longestPause) {
			f.Log.Error().Err(err).Msg("cannot store match results; they stay in the logs and will be tried again")
		}
	} else if f.storing.succeeded() {
		f.Log.Info().Msg("match results are being stored again")
	}
}

// flush remembers logs only after their results are stored, so that a crash in between costs a second reading and no match.
func (f *Follower) flush() (err error) {
	switch {
	case len(f.waiting) == 0:
	case f.StoreFrom != nil:
		err = f.StoreFrom(f.paths, f.waiting)
	default:
		err = f.Store(f.waiting)
	}
	if err != nil {
		return err
	}
	f.paths, f.waiting = nil, nil
	return f.remember()
}
