package daemon

import (
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/importer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// folder is a folder of stats logs, followed once however many servers write to it.
type folder struct {
	follower statslog.Follower
	stored   atomic.Int64 // new matches since the start
}

func (d *Daemon) folder(dir string) *folder {
	dir = filepath.Clean(dir)
	for _, f := range d.folders {
		if f.follower.Dir == dir {
			return f
		}
	}
	f := &folder{follower: statslog.Follower{Dir: dir, Zone: time.Local, Rules: importer.RulesFor(d.cfg), Log: d.opts.Log}}
	if d.opts.Speed > 1 {
		f.follower.Poll = 100 * time.Millisecond
	}
	f.follower.Store = func(results []ranks.Result) error {
		added, err := d.store.Add(results...)
		if err != nil || added.New == 0 {
			return err
		}
		f.stored.Add(int64(added.New))
		if f.follower.Status().CaughtUp || len(results) == 1 {
			d.opts.Log.Debug().Str("map", results[len(results)-1].Map).Msg("match stored")
		} else {
			d.opts.Log.Info().Int("matches", added.New).Msg("caught up on logs")
		}
		return nil
	}
	d.folders = append(d.folders, f)
	return f
}
