package setup

import (
	"bytes"
	"crypto/rand"
	_ "embed" // for the template
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/BurntSushi/toml"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
)

//go:embed config.toml.tmpl
var configSource string

var configTemplate = template.Must(template.New("config").Funcs(template.FuncMap{"toml": tomlValue}).Parse(configSource))

func tomlValue(value any) (string, error) {
	line, err := toml.Marshal(map[string]any{"v": value})
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v = ")), err
}

// Draft is a first configuration for one server.
type Draft struct {
	config.Config
	Server  config.Server
	Game    *Game
	WebPort int
	Notes   []string // what became of the old balancer's settings
}

// Draft makes up a configuration with a new bridge secret and, if the server has no admin password, a new one of those.
func (g *Game) Draft() (Draft, error) {
	w := g.WebAdmin
	if w.Password == "" {
		w.Password = rand.Text()[:16] // the game's own settings page holds 16 characters
	}
	free := func(port int, taken ...int) int {
		for slices.Contains(taken, port) {
			port++
		}
		return port
	}
	d := Draft{Config: config.Default(), Game: g, WebPort: free(8080, w.Port)}
	d.Web.Listen = fmt.Sprintf("127.0.0.1:%d", d.WebPort)
	d.Server = config.Server{
		Name:             g.Name,
		LogDir:           g.LogDir,
		WebAdminURL:      fmt.Sprintf("http://127.0.0.1:%d/%s", w.Port, strings.Trim(w.Path, "/")),
		WebAdminUser:     w.User,
		WebAdminPassword: w.Password,
		BridgeListen:     fmt.Sprintf("127.0.0.1:%d", free(bridgePort(g.Port), w.Port, d.WebPort)),
		BridgeSecret:     rand.Text(),
	}
	var err error
	d.Notes, err = g.takeOver(&d.Config)
	return d, err
}

// bridgePort follows the game's port, so that servers on one machine get different ones: 7790 for 7777.
func bridgePort(gamePort int) int { return min(gamePort+13, 65000) }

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
