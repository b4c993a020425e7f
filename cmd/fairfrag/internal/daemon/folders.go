package daemon

import (
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/importer"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// folder is a folder of stats logs, followed once however many servers write to it.
type folder struct {
	follower statslog.Follower
	stored   atomic.Int64 // new matches since the start

	daemon    *Daemon
	location  string // an absolute path, or a URL without its password
	servers   []*server
	addresses []string // of the servers
}

// folderOf returns the folder of a server's log_dir or log_url, and counts the server among those that write to it.
// It is nil for a server without either.
func (d *Daemon) folderOf(s *server) (*folder, error) {
	source, err := s.LogSource()
	if source == nil {
		return nil, err
	}
	location := source.Path("")
	if s.LogURL == "" {
		if location, err = filepath.Abs(location); err != nil {
			return nil, err
		}
	}
	i := slices.IndexFunc(d.folders, func(f *folder) bool { return f.location == location })
	if i < 0 {
		f := &folder{daemon: d, location: location}
		f.follower = statslog.Follower{
			Dir: s.LogDir, ZoneOf: f.zone, Rules: f.rules, StoreFrom: f.store, Memory: d.store.Bucket("logs read in " + location), Log: d.opts.Log,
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

// fetchAtMatchEnd wraps a sidecar's OnChange, which may be nil, so that a remote log is fetched as soon as its match is over.
func (f *folder) fetchAtMatchEnd(onChange func(ut2k4.View)) func(ut2k4.View) {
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

// settings returns the current settings of the server that wrote a log.
func (f *folder) settings(path string) config.Server {
	return f.daemon.config().Servers[f.writerOf(path).index]
}

func (f *folder) zone(path string) *time.Location { return f.settings(path).Zone() }

func (f *folder) rules(path string) statslog.Rules { return importer.RulesOf(f.settings(path).Balance) }

// announce passes a new match on to Discord and the lobby.
func (d *Daemon) announce(s *server, r ranks.Result) {
	d.poster.MatchStored(s.Name, r)
	if d.lobby != nil {
		d.lobby.MatchStored(s.Name, r)
	}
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
			f.daemon.announce(f.writerOf(paths[i]), results[i])
		}
	}
	f.stored.Add(int64(added))
	switch log := f.daemon.opts.Log; {
	case added == 0:
	case f.follower.Status().CaughtUp || len(results) == 1:
		last := len(results) - 1
		log.Info().Str("server", f.writerOf(paths[last]).Name).Str("map", text.Plain(results[last].Map)).Msg("match stored")
	default:
		log.Info().Int("matches", added).Msg("stored matches from earlier logs")
	}
	return nil
}
