package daemon

import (
	"fmt"
	"net"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/webadmin"
)

// server is one game server of the configuration.
type server struct {
	config.Server     // as at the start, with its secrets
	index         int // in the configuration's Servers, whose order a reload keeps
	sidecar       *ut2k4.Sidecar
	bridge        net.Listener // nil without a bridge
	folder        *folder      // nil without logs
}

func (d *Daemon) openServers() error {
	for i, configured := range d.initial.Servers {
		withSecrets, err := configured.WithSecrets()
		if err != nil {
			return err
		}
		s := &server{Server: withSecrets, index: i}
		d.servers = append(d.servers, s)
		if err := d.openServer(s); err != nil {
			return fmt.Errorf("server %q: %w", s.Name, err)
		}
	}
	return nil
}

func (d *Daemon) openServer(s *server) (err error) {
	opts := ut2k4.Options{
		Name: s.Name, Address: s.Address, Settings: s.Balance.Settings, OnlyAdminBalance: s.Balance.OnlyAdminBalance,
		PageURL: d.initial.Web.PublicURL, Ranking: d.store, BridgeSecret: s.BridgeSecret,
		DryRun: d.opts.DryRun, Speed: d.opts.Speed, Log: d.opts.Log.With().Str("server", s.Name).Logger(),
	}
	if s.folder, err = d.folderOf(s); err != nil {
		return err
	}
	if s.WebAdminURL != "" {
		client := s.WebAdmin()
		client.Pause = time.Duration(float64(webadmin.DefaultPause) / d.opts.Speed)
		if opts.WebAdmin, err = webadmin.New(client); err != nil {
			return err
		}
	}
	if s.BridgeListen != "" {
		if s.bridge, err = bridge.Listen(s.BridgeListen, s.GameHosts()...); err != nil {
			return fmt.Errorf("cannot wait for the mutator: %w; choose another port for bridge_listen, and run `fairfrag bridge` again", err)
		}
		opts.Bridge = s.bridge
	}
	if d.site != nil && s.isLive() {
		opts.OnChange = d.site.Publish
	}
	if s.folder != nil {
		opts.Logs = s.logs
	}
	if s.LogURL != "" {
		opts.OnChange = s.folder.fetchAtMatchEnd(opts.OnChange)
	}
	if d.site != nil && d.initial.Lobby.Enabled {
		opts.Claim = func(code string, player ranks.PlayerID) error { return d.lobby.Claim(code, player) } // the lobby opens last
	}
	s.sidecar = ut2k4.New(opts)
	return nil
}

// isLive reports whether WebAdmin or the bridge is configured, so that the match can be followed as it is played.
func (s *server) isLive() bool { return s.WebAdminURL != "" || s.BridgeListen != "" }
