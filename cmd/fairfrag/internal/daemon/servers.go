package daemon

import (
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// server is one game server of the configuration.
type server struct {
	config.Server
	sidecar *ut2k4.Sidecar
	bridge  net.Listener // nil without a bridge
	folder  *folder      // nil without logs
	vacancy vacancy
}

func (d *Daemon) openServers() error {
	for _, configured := range d.cfg.Servers {
		withSecrets, err := configured.WithSecrets()
		if err != nil {
			return err
		}
		s := &server{Server: withSecrets}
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
		PageURL: d.cfg.Web.PublicURL, Ranking: d.store, BridgeSecret: s.BridgeSecret,
		DryRun: d.opts.DryRun, Speed: d.opts.Speed, Log: d.opts.Log.With().Str("server", s.Name).Logger(),
	}
	if s.LogDir != "" {
		s.folder = d.folder(s.LogDir)
		opts.Logs = s.folder.follower.Live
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
	if d.site != nil && s.linked() {
		opts.OnChange = d.site.Publish
	}
	if d.site != nil && d.cfg.Lobby.Enabled {
		opts.Claim = func(code string, player ranks.PlayerID) error { return d.lobby.Claim(code, player) } // the lobby opens last
	}
	s.sidecar = ut2k4.New(opts)
	return nil
}

// linked is true if we can see the server live.
func (s *server) linked() bool { return s.WebAdminURL != "" || s.BridgeListen != "" }

// logs gives the open logs that may be this server's.
func (s *server) logs() []statslog.Live {
	if s.folder == nil {
		return nil
	}
	return logsOf(s.Address, s.folder.follower.Live())
}

// logsOf picks a server's logs by the port in its address. If none has that port, as behind a router that changes it, any could be its own.
func logsOf(address string, logs []statslog.Live) []statslog.Live {
	port := statslog.AddressPort(address)
	if own := slices.DeleteFunc(slices.Clone(logs), func(log statslog.Live) bool { return port == 0 || log.Port != port }); len(own) > 0 {
		return own
	}
	return logs
}
