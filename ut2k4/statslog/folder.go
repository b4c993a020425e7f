package statslog

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rs/zerolog"
)

// folder knows which logs in a folder need reading. While nothing happens,
// a look costs one stat of the folder and one of each open log, however many old ones there are.
type folder struct {
	known    map[string]stamp // every log by name, as it was when last read or queued
	backlog  []*tail          // found, and not yet read; oldest first
	watched  map[string]*tail // may still grow, or could not be read
	reported map[string]complaint
	newest   map[string]head // by server

	changed         time.Time // the folder's own time stamp
	noticed, listed time.Time // when that was first seen, and when the names were last read
	swept           time.Time
	listing         trouble
}

// stamp tells whether a file has changed.
type stamp struct{ size, modified int64 }

func stampOf(info fs.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

// head is the latest map that a server is known to have opened.
type head struct{ opened, seen, written time.Time }

// complaint is what was last said about a file.
type complaint int8

const (
	unreadable complaint = iota + 1
	faulty
)

// report says whether a complaint is news. A file that stays unreadable, or grows while damaged, is tried again and again.
func (d *folder) report(name string, c complaint) bool {
	news := d.reported[name] != c
	d.reported[name] = c
	return news
}

const (
	// coarsestStamp is how long a folder can go on changing under one time stamp (on FAT).
	coarsestStamp = 2 * time.Second
	// sweepEvery is how often every file is checked, to catch an old log that was mended or written anew,
	// and a network drive whose folders do not show their changes.
	sweepEvery = 2 * time.Minute
)

func (d *folder) list(dir string, now time.Time, log zerolog.Logger) {
	if d.known == nil {
		*d = folder{known: map[string]stamp{}, watched: map[string]*tail{}, reported: map[string]complaint{}, newest: map[string]head{}}
	}
	if !d.listing.due(now) {
		return
	}
	if err := d.refresh(dir, now); err != nil {
		if d.listing.failed(now, err) {
			log.Error().Err(err).Msg("cannot read the log folder; check log_dir, and that the server has bLocalLog=True. Trying again until it is there")
		}
	} else if d.listing.mended() {
		log.Info().Str("folder", dir).Msg("the log folder can be read again")
	}
}

func (d *folder) refresh(dir string, now time.Time) error {
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	fresh := !info.ModTime().Equal(d.changed)
	if fresh {
		d.changed, d.noticed = info.ModTime(), now
	}
	unsure := d.listed.Sub(d.noticed) < coarsestStamp && now.Sub(d.listed) >= coarsestStamp/2
	sweep := now.Sub(d.swept) >= sweepEvery || d.listing.err != nil
	if !fresh && !unsure && !sweep {
		return nil
	}
	names, err := logNames(dir)
	if err != nil {
		return err
	}
	if d.listed = now; sweep {
		d.swept = now
	}
	d.compare(dir, names, sweep, now)
	return nil
}

func logNames(dir string) ([]string, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	names, err := file.Readdirnames(0)
	return slices.DeleteFunc(names, func(name string) bool { return !IsLogName(name) }), err
}

// compare queues the logs that are new or, in a sweep, have changed, and forgets those that are gone.
func (d *folder) compare(dir string, names []string, sweep bool, now time.Time) {
	queued := len(d.backlog)
	for _, name := range names {
		was, known := d.known[name]
		if d.watched[name] != nil || known && !sweep {
			continue
		}
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		if err == nil && (info.IsDir() || known && was == stampOf(info)) {
			continue
		}
		file := &tail{name: name, path: path, port: Port(name), written: now}
		if err == nil {
			file.written, d.known[name] = info.ModTime(), stampOf(info)
		}
		if err != nil || isOpenName(name) && now.Sub(file.written) < silence {
			d.watched[name] = file
		} else {
			d.backlog = append(d.backlog, file)
		}
	}
	if len(d.backlog) > queued {
		slices.SortFunc(d.backlog, func(a, b *tail) int { return cmp.Or(a.written.Compare(b.written), cmp.Compare(a.name, b.name)) })
	}
	if sweep {
		slices.Sort(names)
		for name := range d.known {
			if _, found := slices.BinarySearch(names, name); !found {
				d.forget(name)
			}
		}
	}
}

func (d *folder) forget(name string) {
	delete(d.known, name)
	delete(d.watched, name)
	delete(d.reported, name)
}

func (d *folder) takeBacklog(n int) []*tail {
	n = min(n, len(d.backlog))
	taken := d.backlog[:n]
	if d.backlog = d.backlog[n:]; len(d.backlog) == 0 {
		d.backlog = nil
	}
	return taken
}

func (d *folder) watchList() []*tail {
	return slices.SortedFunc(maps.Values(d.watched), func(a, b *tail) int { return cmp.Compare(a.name, b.name) })
}

// note records the map that a log has opened.
func (d *folder) note(t *tail, now time.Time) {
	newest := d.newest[t.server()]
	if opened := t.log.game.Time; opened.After(newest.opened) {
		newest.opened, newest.seen = opened, now
	}
	if t.written.After(newest.written) {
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
	return newest.opened.After(t.log.game.Time) && !t.grew.After(newest.seen)
}

func (d *folder) live() []Live {
	var all []Live
	for _, t := range d.watched {
		if t.opened() && isOpenName(t.name) && !d.superseded(t) {
			live := t.log.live()
			live.Port, live.Updated = t.port, t.written
			all = append(all, live)
		}
	}
	slices.SortFunc(all, func(a, b Live) int { return cmp.Or(cmp.Compare(a.Port, b.Port), b.Updated.Compare(a.Updated)) })
	return all
}
