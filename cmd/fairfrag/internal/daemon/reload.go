package daemon

import (
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
)

// Reload applies the settings of next that can change at run time, and names the changes that need a restart.
// After an error, the old configuration stays in force. Call it from one goroutine, while Run is running.
func (d *Daemon) Reload(next config.Config) (needRestart []string, err error) {
	next, needRestart = d.config().Reloaded(next)
	posts, err := d.discordConfig(next)
	if err != nil {
		return nil, err
	}
	if err := d.store.Configure(next.RankOptions()); err != nil {
		return nil, err
	}
	if d.site != nil {
		if err := d.site.Configure(next.Web.Title, next.Web.PublicURL); err != nil {
			return nil, err
		}
	}
	d.current.Store(&next)
	for i, s := range d.servers {
		balance := next.Servers[i].Balance
		s.sidecar.Reconfigure(balance.Settings, balance.OnlyAdminBalance, next.Web.PublicURL)
	}
	d.poster.Configure(posts)
	if d.lobby != nil {
		d.lobby.Configure(next.Balance.Settings) // it reads each server's games through lobbyServers
	}
	return needRestart, nil
}
