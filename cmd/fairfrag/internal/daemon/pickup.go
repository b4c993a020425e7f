package daemon

import (
	"net/url"

	lobbyserver "github.com/fairfrag/fairfrag/lobby/server"
)

// lobbyBucket has had this name since format 1.
const lobbyBucket = "lobby-accounts"

// openLobby starts the lobby, if it is switched on. The site and the servers must be open.
func (d *Daemon) openLobby() error {
	if d.site == nil || !d.cfg.Lobby.Enabled {
		return nil
	}
	public, err := url.Parse(d.cfg.Web.PublicURL)
	if err != nil {
		return err
	}
	d.lobby, err = lobbyserver.New(lobbyserver.Options{
		Settings: d.cfg.Balance.Settings, Ranking: d.store, Accounts: d.store.Bucket(lobbyBucket), Servers: d.servers,
		PublicHost: public.Host, Log: d.opts.Log,
	})
	if err == nil {
		d.site.MountLobby(d.lobby)
	}
	return err
}
