package statslog

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// folder keeps track of which logs in a folder need reading. It does no I/O.
type folder struct {
	remote  bool
	known   map[string]knownLog  // every log by name
	backlog []logsource.File     // found, and not yet read; oldest first
	watched map[string]*tail     // the logs that may still grow, or could not be read
	unsaved []string             // the logs that were finished or have gone since Memory was last written
	latest  map[string]latestMap // by server
	scans   uint32               // the number of the present scan
}

func newFolder(remote bool) folder {
	return folder{remote: remote, known: map[string]knownLog{}, watched: map[string]*tail{}, latest: map[string]latestMap{}}
}

type knownLog struct {
	version fileVersion // as it was last read
	state   logState
	queued  bool   // it is in the backlog
	seen    uint32 // the number of the last scan that found it
}

// logState is the outcome of the last reading. An error is logged only when the state changes.
type logState int8

const (
	unfinished logState = iota
	finished            // its result has been queued, or it has none
	unreadable          // it could not be opened or fetched
	invalid             // its content was refused
)

// fileVersion changes whenever a file does.
type fileVersion struct{ size, modified int64 }

// noVersion equals the version of no file.
var noVersion = fileVersion{size: -1}

func versionOf(file logsource.File) fileVersion {
	return fileVersion{file.Size, file.Modified.UnixNano()}
}

// latestMap is the latest map that a server is known to have opened.
type latestMap struct {
	opened  time.Time // by the log's NG line
	seen    time.Time // when that line was read
	written time.Time // when any log of this server last changed
}

// remoteClockError is how far a time in a remote listing can be from ours: it may be in any zone, and rounded to the day.
const remoteClockError = 48 * time.Hour

// markSeen records that the present scan has found a file, and returns what is known of it.
func (d *folder) markSeen(file logsource.File) knownLog {
	log := d.known[file.Name]
	log.seen = d.scans
	d.known[file.Name] = log
	return log
}

// update applies the outcome of a scan. The files include every watched log that still exists.
// After a full scan, every other log has been passed to markSeen or is among the files too.
func (d *folder) update(files []logsource.File, full bool, now time.Time) {
	var found []logsource.File
	for _, file := range files {
		_, known := d.known[file.Name]
		switch log, t := d.markSeen(file), d.watched[file.Name]; {
		case t != nil:
			t.file, t.listed = file, now
		case file.IsDir, log.queued:
		case !known, full && log.version != versionOf(file):
			found = append(found, file)
		}
	}
	for _, file := range found {
		d.add(file, now)
	}
	if len(found) > 0 {
		slices.SortFunc(d.backlog, func(a, b logsource.File) int {
			return cmp.Or(a.Modified.Compare(b.Modified), cmp.Compare(a.Name, b.Name))
		})
	}
	for name := range d.watched {
		if d.gone(name) {
			d.forget(name)
		}
	}
	if full {
		for name, log := range d.known {
			if log.seen != d.scans && !log.queued {
				d.forget(name)
			}
		}
	}
}

func (d *folder) gone(name string) bool { return d.known[name].seen != d.scans }

// add plans the reading of a log that is new or has changed. One that the game has only renamed is not read again.
func (d *folder) add(file logsource.File, now time.Time) {
	oldName := file.Name + ".tmp"
	switch t, old := d.watched[oldName], d.known[oldName]; {
	case t != nil && d.gone(oldName):
		t.file, t.listed = file, now
		d.watched[file.Name] = t
	case t == nil && old.state == finished && old.version == versionOf(file):
		d.set(file.Name, old.version, finished)
	case isOpenName(file.Name) && now.Sub(d.written(file, now)) < idleTimeout,
		d.remote && !hasStockName(file.Name) && file.Size > maxBlindFetch:
		d.watch(file, now)
	default:
		log := d.known[file.Name]
		log.queued = true
		d.known[file.Name], d.backlog = log, append(d.backlog, file)
	}
}

// written returns when a log that has just been found last changed, or now if a listing cannot tell.
func (d *folder) written(file logsource.File, now time.Time) time.Time {
	if file.Modified.IsZero() || d.remote && now.Sub(file.Modified) < remoteClockError {
		return now
	}
	return file.Modified
}

// dropBacklog removes the first n logs from the backlog. Each must then be passed to watch.
func (d *folder) dropBacklog(n int) {
	if d.backlog = d.backlog[n:]; len(d.backlog) == 0 {
		d.backlog = nil
	}
}

func (d *folder) watch(file logsource.File, now time.Time) *tail {
	t := &tail{file: file, listed: now, port: Port(file.Name), written: d.written(file, now), read: noVersion}
	log := d.known[file.Name]
	log.queued = false
	d.known[file.Name], d.watched[file.Name] = log, t
	return t
}

// set records the outcome of reading a log, and reports whether its state has changed.
func (d *folder) set(name string, s fileVersion, state logState) (changed bool) {
	log := d.known[name]
	if changed = log.state != state; state == finished {
		d.unsaved = append(d.unsaved, name)
	}
	log.version, log.state = s, state
	d.known[name] = log
	return changed
}

func (d *folder) forget(name string) {
	if d.known[name].state == finished {
		d.unsaved = append(d.unsaved, name)
	}
	delete(d.known, name)
	delete(d.watched, name)
}

func (d *folder) watchList() []*tail {
	return slices.SortedFunc(maps.Values(d.watched), func(a, b *tail) int { return cmp.Compare(a.file.Name, b.file.Name) })
}

// noteMap records the map that a log has opened. It ignores a date in the future, which would make every later map look old.
func (d *folder) noteMap(t *tail, now time.Time) {
	latest := d.latest[t.server()]
	if opened := t.log.sync().Game.Time; opened.After(latest.opened) && !t.log.InFuture(now) {
		latest.opened, latest.seen = opened, now
	}
	if t.written.After(latest.written) && !t.written.After(now) {
		latest.written = t.written
	}
	d.latest[t.server()] = latest
}

// superseded reports whether a log's server has gone on to another map. That is not so if the log has grown
// since that map was found: then the clock was put back, or two servers have the same port.
func (d *folder) superseded(t *tail) bool {
	latest := d.latest[t.server()]
	if !t.opened() { // its first line is still in the game's write buffer
		return latest.written.After(t.written)
	}
	return latest.opened.After(t.log.sync().Game.Time) && !t.grew.After(latest.seen)
}

// live returns the state of each server's present log, by port.
func (d *folder) live() []Live {
	var all []Live
	for _, t := range d.watched {
		if t.opened() && !t.log.Ended() && isOpenName(t.file.Name) && !d.superseded(t) {
			live := t.log.live()
			live.Port, live.Updated = t.port, t.written
			all = append(all, live)
		}
	}
	slices.SortFunc(all, func(a, b Live) int { return cmp.Or(cmp.Compare(a.Port, b.Port), b.Updated.Compare(a.Updated)) })
	return all
}
