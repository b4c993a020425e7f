package setup

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/atomicfile"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// Draft is the configuration for one server, with the other settings of a new file.
type Draft struct {
	config.Config
	Server  config.Server
	Game    *Game
	WebPort int
	Notes   []string // what the admin should know about it
}

// Draft returns a configuration for the game, with a random bridge secret, and a random admin password if the ini has none.
// The name and ports are chosen to differ from those of the other servers. login is used for a remote game only.
func (g *Game) Draft(login remote.Options, others []config.Server) (d Draft, err error) {
	g.avoidWebAdminPorts(others)
	w := g.WebAdmin
	if w.Password == "" {
		w.Password = rand.Text()[:16] // the game's own settings page holds 16 characters
	}
	d = Draft{Config: config.Default(), Game: g, WebPort: freePort(8080, w.Port)}
	d.Web.Listen = fmt.Sprintf("127.0.0.1:%d", d.WebPort)
	d.Server = config.Server{Name: g.Name, WebAdminURL: g.webAdminURL(), WebAdminUser: w.User, WebAdminPassword: w.Password, BridgeSecret: rand.Text()}
	for n := 2; slices.ContainsFunc(others, func(s config.Server) bool { return s.Name == d.Server.Name }); n++ {
		d.Server.Name = fmt.Sprint(g.Name, " ", n)
	}
	taken := []int{w.Port, d.WebPort}
	for _, other := range others {
		if taken = append(taken, other.BridgePort()); g.sharesLogsWith(other) && other.BridgeSecret != "" {
			d.Server.BridgeSecret = other.BridgeSecret // they share the mutator's ini too
		}
	}
	d.Server.BridgeListen = fmt.Sprint("127.0.0.1:", freePort(min(g.Port+13, 65000), taken...)) // follows the game's port: 7790 for 7777

	if s := &d.Server; g.IsRemote() {
		s.Address = net.JoinHostPort(g.host(), strconv.Itoa(g.Port))
		s.LogURL, s.LogPassword, s.LogKeyFile, s.LogHostKey = g.LogDir, login.Password, login.KeyFile, login.HostKey
	} else {
		s.UT2004Dir, s.LogDir = g.Location, g.LogDir
	}
	if len(others) == 0 {
		d.Notes, err = g.importSkillBalancer(&d.Config)
	}
	d.Notes = append(d.Notes, d.advice(others)...)
	return d, err
}

func (d Draft) advice(others []config.Server) (notes []string) {
	g := d.Game
	if g.LogDir == "" {
		notes = append(notes, "This ini is not in a game's folder, so the place of the stats logs is unknown and nothing will be ranked. "+
			"Set log_dir to the game's UserLogs folder or, for a rented server, use `fairfrag init sftp://user@host/`.")
	}
	if d.Server.Address == "" {
		notes = append(notes, fmt.Sprintf("The lobby will give no link to join this server, because the ini does not say at which host name players reach it. "+
			"Set its address, such as \"ut.example.org:%d\".", g.Port))
	}
	if slices.ContainsFunc(others, g.sharesLogsWith) {
		notes = append(notes, "It shares its log folder with another server. Give each an address with its port, which tells their logs apart.")
	}
	if g.IsRemote() {
		notes = append(notes, "Set time_zone if the server's clock is not in this machine's zone. WebAdmin's password will cross the network unencrypted.")
	}
	if strings.HasPrefix(g.LogDir, remote.FTP+"://") {
		notes = append(notes, "FTP sends its password and the logs unencrypted too: use sftp:// or ftps:// if your host offers either.")
	}
	return notes
}

func freePort(port int, taken ...int) int {
	for slices.Contains(taken, port) {
		port++
	}
	return port
}

func (g *Game) webAdminURL() string {
	return fmt.Sprintf("http://%s/%s", net.JoinHostPort(g.host(), strconv.Itoa(g.WebAdmin.Port)), strings.Trim(g.WebAdmin.Path, "/"))
}

// avoidWebAdminPorts picks another WebAdmin port if a configured server has this one, as happens when an ini is copied.
func (g *Game) avoidWebAdminPorts(others []config.Server) {
	var taken []int
	for _, other := range others {
		if address, err := url.Parse(other.WebAdminURL); err == nil && address.Hostname() == g.host() {
			taken = append(taken, statslog.AddressPort(address.Host))
		}
	}
	g.WebAdmin.Port = freePort(g.WebAdmin.Port, taken...)
}

func (g *Game) sharesLogsWith(s config.Server) bool {
	if address, err := remote.Parse(s.LogURL); err == nil {
		return address.String() == g.LogDir
	}
	return s.LogDir != "" && g.LogDir != "" && (s.LogDir == g.LogDir || atomicfile.Same(s.LogDir, g.LogDir))
}

// FindIn returns the configured server that this game is, if any. If there is one, it also moves
// g.WebAdmin.Port off the ports of the other servers, so that Missing proposes a free one.
func (g *Game) FindIn(servers []config.Server) (config.Server, bool) {
	i := slices.IndexFunc(servers, func(s config.Server) bool {
		if s.UT2004Dir != "" {
			other, err := Open(s.UT2004Dir)
			return err == nil && atomicfile.Same(other.IniPath, g.IniPath)
		}
		if port := statslog.AddressPort(s.Address); port != 0 && port != g.Port {
			return g.Location == g.Dir && s.WebAdminURL == g.webAdminURL() // a router can change the port
		}
		return g.sharesLogsWith(s) || g.WebAdminOn() && s.WebAdminURL == g.webAdminURL()
	})
	if i < 0 {
		return config.Server{}, false
	}
	g.avoidWebAdminPorts(slices.Delete(slices.Clone(servers), i, i+1))
	return servers[i], true
}
