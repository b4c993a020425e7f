package statslog

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/ranks"
)

// Follower watches one folder, which several servers may share, and hands over the result of each match:
// first those already there, then each new one as it ends. It only ever reads.
// Set the fields, then call Run once.
type Follower struct {
	Dir   string
	Zone  *time.Location          // of the servers' clocks
	Rules func(path string) Rules // for one log; see Port
	// Store takes results, some of which it may have had before. If it fails, they are offered again later.
	Store func([]ranks.Result) error
	Log   zerolog.Logger
	Poll  time.Duration // between looks at the open logs; half a second if zero

	folder  folder
	waiting []ranks.Result
	unread  []*tail // not yet reported
	storing trouble
	status  atomic.Pointer[Status]
}

// Status is what a Follower knew after its last look.
type Status struct {
	Live     []Live // the open log of each server, by port
	CaughtUp bool   // every log that was found has been read, and its result stored
	Err      error  // why the folder cannot be listed or results cannot be stored, or nil
}

const (
	defaultPoll = 500 * time.Millisecond
	batchSize   = 500 // old logs read between two looks at the open ones
)

// Run follows the folder until ctx is done.
func (f *Follower) Run(ctx context.Context) {
	poll := f.Poll
	if poll == 0 {
		poll = defaultPoll
	}
	ticker := time.NewTicker(poll)
	defer ticker.Stop()
	for ctx.Err() == nil {
		if more := f.look(time.Now()); !more {
			select {
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
	}
}

// Status can be called from any goroutine, and never waits.
func (f *Follower) Status() Status {
	if status := f.status.Load(); status != nil {
		return *status
	}
	return Status{}
}

// Live is short for Status().Live.
func (f *Follower) Live() []Live { return f.Status().Live }

// look does one round of work, and says whether old logs are still waiting to be read.
func (f *Follower) look(now time.Time) (more bool) {
	f.folder.list(f.Dir, now, f.Log)
	if len(f.waiting) < batchSize {
		for _, file := range f.folder.takeBacklog(batchSize) {
			f.visit(file, now)
		}
	}
	for _, file := range f.folder.watchList() {
		f.visit(file, now)
	}
	if len(f.folder.backlog) == 0 {
		f.explainUnread()
	}
	f.store(now)
	status := Status{Live: f.folder.live(), CaughtUp: len(f.folder.backlog)+len(f.waiting) == 0}
	if status.Err = f.folder.listing.err; status.Err == nil {
		status.Err = f.storing.err
	}
	f.status.Store(&status)
	return len(f.folder.backlog) > 0 && len(f.waiting) == 0
}

func (f *Follower) store(now time.Time) {
	if len(f.waiting) == 0 || !f.storing.due(now) {
		return
	}
	if err := f.Store(f.waiting); err != nil {
		if f.storing.failed(now, err) {
			f.Log.Error().Err(err).Msg("cannot store match results; they stay in the logs and will be tried again")
		}
		return
	}
	if f.waiting = nil; f.storing.mended() {
		f.Log.Info().Msg("match results are being stored again")
	}
}
