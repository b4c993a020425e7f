package statslog

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// folder knows which logs in a folder need reading. It does no I/O.
type folder struct {
	remote  bool
	known   map[string]knownLog // every log by name
	backlog []logsource.File    // found, and not yet read; oldest first
	watched map[string]*tail    // may still grow, or could not be read
	unsaved []string            // finished or gone since Memory was last written
	newest  map[string]head     // by server
	scans   uint32
}

func newFolder(remote bool) folder {
	return folder{remote: remote, known: map[string]knownLog{}, watched: map[string]*tail{}, newest: map[string]head{}}
}

type knownLog struct {
	stamp  stamp // when it was last read
	state  logState
	queued bool
	seen   uint32 // the last scan that came across it
}

// logState is what came of the last reading. A fault is reported only when the state changes.
type logState int8

const (
	unfinished logState = iota
	finished            // its result has been handed over, or it has none
	unreadable
	faulty
)

// stamp tells whether a file has changed.
type stamp struct{ size, modified int64 }

var noStamp = stamp{size: -1}

func stampOf(file logsource.File) stamp { return stamp{file.Size, file.Modified.UnixNano()} }

// head is the latest map that a server is known to have opened.
type head struct{ opened, seen, written time.Time }

// remoteClockError is how far a time in a remote listing can be from ours: it may be in any zone, and rounded to the day.
const remoteClockError = 48 * time.Hour

// see notes that the present scan has come across a file, and returns what was known of it.
func (d *folder) see(file logsource.File) knownLog {
	log := d.known[file.Name]
	log.seen = d.scans
	d.known[file.Name] = log
	return log
}

// update ends a scan. Its files include every watched log that is still there, and a sweep has seen all logs.
func (d *folder) update(files []logsource.File, sweep bool, now time.Time) {
	var found []logsource.File
	for _, file := range files {
		_, known := d.known[file.Name]
		switch log, t := d.see(file), d.watched[file.Name]; {
		case t != nil:
			t.file, t.listed = file, now
		case file.IsDir, log.queued:
		case !known, sweep && log.stamp != stampOf(file):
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
	if sweep {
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
	case t == nil && old.state == finished && old.stamp == stampOf(file):
		d.set(file.Name, old.stamp, finished)
	case isOpenName(file.Name) && now.Sub(d.written(file, now)) < silence,
		d.remote && !hasStockName(file.Name) && file.Size > largestGuess:
		d.watch(file, now)
	default:
		log := d.known[file.Name]
		log.queued = true
		d.known[file.Name], d.backlog = log, append(d.backlog, file)
	}
}

// written says when a log that has just been found last changed. Where that is uncertain it may be now.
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
	t := &tail{file: file, listed: now, port: Port(file.Name), written: d.written(file, now), read: noStamp}
	log := d.known[file.Name]
	log.queued = false
	d.known[file.Name], d.watched[file.Name] = log, t
	return t
}

// set records what came of reading a log, and says whether its state has changed.
func (d *folder) set(name string, s stamp, state logState) (changed bool) {
	log := d.known[name]
	if changed = log.state != state; state == finished {
		d.unsaved = append(d.unsaved, name)
	}
	log.stamp, log.state = s, state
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

// note records the map that a log has opened. A date in the future would make every later map look old.
func (d *folder) note(t *tail, now time.Time) {
	newest := d.newest[t.server()]
	if opened := t.log.sync().Game.Time; opened.After(newest.opened) && !t.log.InFuture(now) {
		newest.opened, newest.seen = opened, now
	}
	if t.written.After(newest.written) && !t.written.After(now) {
		newest.written = t.written
	}
	d.newest[t.server()] = newest
}

// superseded is true for a log whose server has gone on to another map. One that has grown
// since that map was seen is not: the clock was put back, or two servers have the same port.
func (d *folder) superseded(t *tail) bool {
	newest := d.newest[t.server()]
	if !t.opened() { // still in the game's buffer
		return newest.written.After(t.written)
	}
	return newest.opened.After(t.log.sync().Game.Time) && !t.grew.After(newest.seen)
}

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
