package daemon

import (
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/importer"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/setup"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// folder is a folder of stats logs, followed once however many servers write to it.
type folder struct {
	follower statslog.Follower
	stored   atomic.Int64 // new matches since the start

	daemon    *Daemon
	where     string // an absolute path, or a URL without its password
	servers   []*server
	addresses []string                  // of the servers
	zones     map[string]*time.Location // by time_zone
}

// folderOf returns the folder of a server's log_dir or log_url, and counts the server among those that write to it.
// It is nil for a server without either.
func (d *Daemon) folderOf(s *server) (*folder, error) {
	source, err := setup.LogSource(s.Server)
	if source == nil {
		return nil, err
	}
	where := source.Path("")
	if s.LogURL == "" {
		if where, err = filepath.Abs(where); err != nil {
			return nil, err
		}
	}
	i := slices.IndexFunc(d.folders, func(f *folder) bool { return f.where == where })
	if i < 0 {
		f := &folder{daemon: d, where: where, zones: map[string]*time.Location{}}
		f.follower = statslog.Follower{
			Dir: s.LogDir, ZoneOf: f.zone, Rules: f.rules, StoreFrom: f.store, Memory: d.store.Bucket("logs read in " + where), Log: d.opts.Log,
		}
		if s.LogURL != "" {
			f.follower.Source, f.follower.Poll = source, time.Duration(float64(statslog.DefaultPoll)/d.opts.Speed)
		} else if d.opts.Speed > 1 {
			f.follower.Poll = 100 * time.Millisecond
		}
		i, d.folders = len(d.folders), append(d.folders, f)
	}
	f := d.folders[i]
	f.servers, f.addresses = append(f.servers, s), append(f.addresses, s.Address)
	return f, nil
}

// logs gives the open logs that may be this server's.
func (s *server) logs() []statslog.Live {
	if s.folder == nil {
		return nil
	}
	own, _ := statslog.OwnLogs(s.folder.follower.Live(), s.Address, s.folder.addresses...)
	return own
}

// fetchingAtEnd wraps a sidecar's OnChange, which may be nil, so that a remote log is fetched as soon as its match is over.
func (f *folder) fetchingAtEnd(onChange func(ut2k4.View)) func(ut2k4.View) {
	var phase ut2k4.Phase
	return func(view ut2k4.View) {
		if view.Phase != phase && (view.Phase == ut2k4.Ended || phase == ut2k4.Ended) { // some servers write the log out only with the next map
			f.follower.Wake()
		}
		if phase = view.Phase; onChange != nil {
			onChange(view)
		}
	}
}

func (f *folder) writerOf(path string) *server {
	return f.servers[importer.WriterOf(path, f.addresses)]
}

// settings are those in force for the server that wrote a log.
func (f *folder) settings(path string) config.Server {
	writer, servers := f.writerOf(path), f.daemon.config().Servers
	for i := range servers {
		if servers[i].Name == writer.Name {
			return servers[i]
		}
	}
	return writer.Server
}

func (f *folder) rules(path string) statslog.Rules { return importer.RulesOf(f.settings(path).Balance) }

func (f *folder) zone(path string) *time.Location {
	s := f.settings(path)
	if f.zones[s.TimeZone] == nil {
		f.zones[s.TimeZone] = s.Zone()
	}
	return f.zones[s.TimeZone]
}

func (f *folder) store(paths []string, results []ranks.Result) error {
	outcomes, err := f.daemon.store.AddEach(results...)
	if err != nil {
		return err
	}
	added := 0
	for i, outcome := range outcomes {
		if outcome == ranks.Voided {
			f.daemon.opts.Log.Info().Str("file", paths[i]).Stringer("match", results[i].ID).
				Msg("voided a warm-up, or a match dated in the future, that an earlier version had counted")
		}
		if outcome == ranks.New {
			added++
			f.daemon.matchStored(f.writerOf(paths[i]), results[i])
		}
	}
	f.stored.Add(int64(added))
	switch log := f.daemon.opts.Log; {
	case added == 0:
	case f.follower.Status().CaughtUp || len(results) == 1:
		log.Debug().Str("map", results[len(results)-1].Map).Msg("match stored")
	default:
		log.Info().Int("matches", added).Msg("caught up on logs")
	}
	return nil
}
