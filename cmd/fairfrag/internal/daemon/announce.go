package daemon

import "github.com/fairfrag/fairfrag/ranks"

// matchStored passes on a match that a log has just added. Its server is nil if the log is no known server's.
func (d *Daemon) matchStored(_ *server, r ranks.Result) {
	d.opts.Log.Debug().Str("map", r.Map).Msg("match stored")
}
