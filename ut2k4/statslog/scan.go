package statslog

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// scanner holds when the folder was last listed, which decides when it is next.
type scanner struct {
	modified time.Time // the folder's own time stamp
	noticed  time.Time // when that was first seen
	listed   time.Time
	swept    time.Time
	fault    backoff
}

const (
	// coarsestStamp is how long a folder can go on changing under one time stamp (on FAT).
	coarsestStamp = 2 * time.Second
	// sweepEvery is how often every file is checked, to catch an old log that was mended or written anew,
	// and a network drive whose folders do not show their changes.
	sweepEvery = 2 * time.Minute
)

// Polls between two listings of a Source.
const (
	pollsWhileEnding  = 4
	pollsWhilePlaying = 20
	pollsWhileEmpty   = 50
)

// scan finds the new logs and the present state of the watched ones, unless a Source is not yet due to be listed.
func (f *Follower) scan(now time.Time) (scanned bool, err error) {
	s := &f.scanner
	sweep := now.Sub(s.swept) >= sweepEvery || f.Source == nil && s.fault.err != nil
	var files []logsource.File
	f.folder.scans++
	switch {
	case f.Source == nil:
		files, err = f.scanDir(sweep, now)
	case f.woken.Swap(false) || s.fault.err != nil || now.Sub(s.listed) >= f.remotePause(now):
		files, err = f.Source.List("", IsLogName)
		s.listed = now
	default:
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if sweep {
		s.swept = now
	}
	f.folder.update(files, sweep, now)
	return true, nil
}

func (f *Follower) remotePause(now time.Time) time.Duration {
	for _, t := range f.folder.watched {
		if t.interrupted() && t.reading.due(now) || t.opened() && t.log.Ended() && !t.offered {
			return pollsWhileEnding * f.poll()
		}
	}
	if slices.ContainsFunc(f.Live(), func(log Live) bool { return len(log.Players) > 0 }) {
		return pollsWhilePlaying * f.poll()
	}
	return pollsWhileEmpty * f.poll()
}

// scanDir returns the logs that are new or watched, and in a sweep those that have changed. While nothing happens, it costs
// one stat of the folder and one of each open log, however many old ones there are.
func (f *Follower) scanDir(sweep bool, now time.Time) (files []logsource.File, err error) {
	s, dir := &f.scanner, logsource.Folder(f.Dir)
	self, err := dir.Stat("")
	if err != nil {
		return nil, err
	}
	changed := !self.Modified.Equal(s.modified)
	if changed {
		s.modified, s.noticed = self.Modified, now
	}
	unsure := s.listed.Sub(s.noticed) < coarsestStamp && now.Sub(s.listed) >= coarsestStamp/2
	if changed || unsure || sweep {
		s.listed = now
		return dir.List("", func(name string) bool {
			switch _, known := f.folder.known[name]; {
			case !known:
				return IsLogName(name)
			case f.folder.watched[name] != nil:
				return true
			case sweep: // a list of all old logs would take more memory than all else
				file, _ := dir.Stat(name)
				return f.folder.see(file).stamp != stampOf(file)
			}
			return false
		})
	}
	for name, t := range f.folder.watched {
		if !t.reading.due(now) {
			files = append(files, t.file)
		} else if file, err := dir.Stat(name); !errors.Is(err, fs.ErrNotExist) {
			files = append(files, file)
		}
	}
	return files, nil
}
