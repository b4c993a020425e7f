package setup

import (
	"bytes"
	"crypto/rand"
	_ "embed" // for the template
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/atomicfile"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

//go:embed config.toml.tmpl
var configSource string

var configTemplate = template.Must(template.New("config").Funcs(template.FuncMap{"toml": tomlValue}).Parse(configSource))

func tomlValue(value any) (string, error) {
	line, err := toml.Marshal(map[string]any{"v": value})
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v = ")), err
}

// Draft is the configuration for one server, with the other settings of a new file.
type Draft struct {
	config.Config
	Server  config.Server
	Game    *Game
	WebPort int
	Notes   []string // what the admin should know about it
}

// Draft makes up a configuration with a bridge secret and, if the server has no admin password, a new one of those.
// Its name and ports keep clear of the servers that are configured already. The login is that of a remote server.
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
		d.Notes, err = g.takeOver(&d.Config)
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

// avoidWebAdminPorts moves WebAdmin off a port that another server has, as an ini copied from that server's would have too.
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

// FindIn returns the configured server that this game is, if any. Missing then keeps WebAdmin off the ports of the others.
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

// Write saves the configuration for its owner's eyes only. It fails with fs.ErrExist rather than replace a file.
func (d Draft) Write(path string) error {
	var out bytes.Buffer
	if err := configTemplate.Execute(&out, d); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return createPrivate(path, out.Bytes())
}

// Append adds the server's table to the configuration at path, in that file's encoding and with its line ends.
// If the result cannot be loaded, the file is left as it was.
func (d Draft) Append(path string) error {
	var table strings.Builder
	if err := configTemplate.ExecuteTemplate(&table, "server", d); err != nil {
		return err
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	edited, err := editText(saved, func(source string) string {
		return source + strings.ReplaceAll("\n"+escapeNonASCII(table.String()), "\n", lineEndOf(source, "\n"))
	})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		_ = file.Chmod(info.Mode() &^ 0o007) // it now holds passwords; only its owner can change that
	}
	if _, err = file.WriteAt(edited[len(saved):], int64(len(saved))); err == nil {
		_, err = config.Load(path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("the server was not added: %w", err), file.Truncate(int64(len(saved))))
	}
	return file.Sync()
}

// escapeNonASCII makes TOML, whose strings are all in double quotes, the same in every encoding.
func escapeNonASCII(source string) string {
	var out strings.Builder
	for _, r := range source {
		if r < utf8.RuneSelf {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\U%08X`, r)
		}
	}
	return out.String()
}
