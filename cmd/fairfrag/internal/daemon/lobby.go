package daemon

import (
	"github.com/fairfrag/fairfrag/discord"
	"github.com/fairfrag/fairfrag/lobby"
	lobbyserver "github.com/fairfrag/fairfrag/lobby/server"
)

// lobbyBucket has had this name since format 1.
const lobbyBucket = "lobby-accounts"

// openLobby starts the lobby, if it is switched on. The site and the servers must be open.
func (d *Daemon) openLobby() (err error) {
	if d.site == nil || !d.initial.Lobby.Enabled {
		return nil
	}
	for _, s := range d.servers {
		if len(s.Games) > 0 && !s.isLive() {
			d.opts.Log.Warn().Str("server", s.Name).Msg("the lobby cannot change maps without WebAdmin or the bridge, so it ignores this server's games")
		}
	}
	d.lobby, err = lobbyserver.New(lobbyserver.Options{
		Settings: d.config().Balance.Settings, Ranking: d.store, Accounts: d.store.Bucket(lobbyBucket), Servers: lobbyServers{d},
		OnOpening:  func(o lobby.Opening) { d.poster.PickupOpened(discord.Pickup(o)) },
		PublicHost: d.site.PublicHost, Log: d.opts.Log,
	})
	if err == nil {
		d.site.MountLobby(d.lobby)
	}
	return err
}
