package statslog

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// scanner holds the times that decide when the folder is listed next.
type scanner struct {
	modified time.Time // the folder's own time stamp
	noticed  time.Time // when that time stamp was first seen
	listed   time.Time
	fullScan time.Time
	retry    backoff
}

const (
	// timeStampResolution is how long a folder can go on changing while its time stamp stays the same (on FAT).
	timeStampResolution = 2 * time.Second
	// fullScanEvery is how often every file is checked. That finds an old log that was corrected or replaced,
	// and new logs on a network drive that does not update a folder's time stamp.
	fullScanEvery = 2 * time.Minute
)

// Polls between two listings of a Source.
const (
	pollsWhileEnding  = 4
	pollsWhilePlaying = 20
	pollsWhileEmpty   = 50
)

// scan finds the new logs and the present size of the watched ones. It does nothing while a Source is not due to be listed.
func (f *Follower) scan(now time.Time) (scanned bool, err error) {
	s := &f.scanner
	full := now.Sub(s.fullScan) >= fullScanEvery || f.Source == nil && s.retry.err != nil
	var files []logsource.File
	f.folder.scans++
	switch {
	case f.Source == nil:
		files, err = f.scanDir(full, now)
	case f.woken.Swap(false) || s.retry.err != nil || now.Sub(s.listed) >= f.remotePause(now):
		files, err = f.Source.List("", IsLogName)
		s.listed = now
	default:
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if full {
		s.fullScan = now
	}
	f.folder.update(files, full, now)
	return true, nil
}

// remotePause returns the time between two listings of a Source.
func (f *Follower) remotePause(now time.Time) time.Duration {
	for _, t := range f.folder.watched {
		if t.interrupted() && t.retry.due(now) || t.opened() && t.log.Ended() && !t.delivered {
			return pollsWhileEnding * f.interval()
		}
	}
	if slices.ContainsFunc(f.Live(), func(log Live) bool { return len(log.Players) > 0 }) {
		return pollsWhilePlaying * f.interval()
	}
	return pollsWhileEmpty * f.interval()
}

// scanDir returns the logs that are new or watched, and in a full scan also those that have changed. While nothing happens,
// it costs one stat of the folder and one of each open log, however many old ones there are.
func (f *Follower) scanDir(full bool, now time.Time) (files []logsource.File, err error) {
	s, dir := &f.scanner, logsource.Folder(f.Dir)
	self, err := dir.Stat("")
	if err != nil {
		return nil, err
	}
	changed := !self.Modified.Equal(s.modified)
	if changed {
		s.modified, s.noticed = self.Modified, now
	}
	mayHaveMissed := s.listed.Sub(s.noticed) < timeStampResolution && now.Sub(s.listed) >= timeStampResolution/2
	if changed || mayHaveMissed || full {
		s.listed = now
		return dir.List("", func(name string) bool {
			switch _, known := f.folder.known[name]; {
			case !known:
				return IsLogName(name)
			case f.folder.watched[name] != nil:
				return true
			case full: // return only those that have changed, because a list of 100,000 old logs takes much memory
				file, _ := dir.Stat(name)
				return f.folder.markSeen(file).version != versionOf(file)
			}
			return false
		})
	}
	for name, t := range f.folder.watched {
		if !t.retry.due(now) {
			files = append(files, t.file)
		} else if file, err := dir.Stat(name); !errors.Is(err, fs.ErrNotExist) {
			files = append(files, file)
		}
	}
	return files, nil
}
