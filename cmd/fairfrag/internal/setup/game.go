// Package setup reads a UT2004 server's ini files, says what they lack for fairfrag, and writes a first configuration from them.
package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
)

// Sections of the server's ini.
const (
	accessControl = "Engine.AccessControl"
	gameEngine    = "Engine.GameEngine"
	gameInfo      = "Engine.GameInfo"
	gameStats     = "Engine.GameStats"
	webServer     = "UWeb.WebServer"
)

// Game is an installed server, as its ini describes it. Options on the server's command line can override the ini unseen.
// For a server on another machine, its paths are URLs.
type Game struct {
	Location string // what to give Open again: the game's folder, or the ini if it has a name of its own
	Dir      string // holds System and UserLogs; like LogDir, it is empty for an ini that is in no game's folder
	IniPath  string
	LogDir   string
	Name     string
	Port     int
	WebAdmin WebAdmin

	source logsource.Source
	system string // the ini's folder in source
	ini    ini.File
}

// WebAdmin is where WebAdmin answers once the Missing lines are in place.
type WebAdmin struct {
	Port           int
	Path           string
	User, Password string // Password is empty if the files hold none
	Accounts       bool   // admins have accounts in xAdmin.ini, and AdminPassword is not used
}

// IsRemote is true for a server that is reached by FTP or SFTP.
func (g *Game) IsRemote() bool { return remote.IsURL(g.IniPath) }

// host is the machine that the server runs on.
func (g *Game) host() string {
	if address, err := remote.Parse(g.IniPath); err == nil {
		return address.Host
	}
	return "127.0.0.1"
}

// read takes the server's name and ports from its ini.
func (g *Game) read() (err error) {
	if !slices.ContainsFunc([]string{gameEngine, gameInfo, webServer}, g.ini.HasSection) {
		return fmt.Errorf("%s has no [%s], so it is not a server's ini: name the one that the server is started with", g.IniPath, gameEngine)
	}
	for _, mark := range [...]struct{ key, want string }{{"Protocol", "ut2004"}, {"MapExt", "ut2"}} {
		if value := g.ini.Word("URL", mark.key); value != "" && !strings.EqualFold(value, mark.want) {
			return fmt.Errorf("%s is the ini of another game: it has %s=%s in [URL], where UT2004 has %s", g.IniPath, mark.key, text.Plain(value), mark.want)
		}
	}
	name := strings.Join(strings.Fields(text.Plain(g.ini.Value("Engine.GameReplicationInfo", "ServerName"))), " ")
	g.Name = cmp.Or(name, "Main")
	if g.Port, err = g.port("URL", "Port", 7777); err != nil {
		return err
	}
	g.WebAdmin, err = g.readWebAdmin()
	return err
}

func (g *Game) port(section, key string, fallback int) (int, error) {
	value := g.ini.Value(section, key)
	if value == "" {
		return fallback, nil
	}
	port, err := strconv.ParseUint(ini.TrimComment(value), 10, 16)
	if err != nil || port == 0 {
		return 0, fmt.Errorf("%s: %s in [%s] is %q, which is not a port: give 1 to 65535", g.IniPath, key, section, value)
	}
	return int(port), nil
}

var account = regexp.MustCompile(`(?i)AdminName="([^"]+)",\s*Password="([^"]+)"`)

func (g *Game) readWebAdmin() (WebAdmin, error) {
	w := WebAdmin{Path: "/ServerAdmin", User: "admin", Password: g.ini.Value(accessControl, "AdminPassword")}
	var err error
	if w.Port, err = g.port(webServer, "ListenPort", 80); err != nil {
		return w, err
	}
	if w.Port == 80 && !ini.IsTrue(g.ini.Word(webServer, "bEnabled")) {
		w.Port = 8075 // the stock port needs root on Linux, and is often taken
	}
	for i := range 10 {
		// Replacements for WebAdmin keep the class name or come first.
		application := strings.ToLower(g.ini.Value(webServer, fmt.Sprintf("Applications[%d]", i)))
		if i == 0 || strings.HasSuffix(application, "serveradmin") {
			w.Path = cmp.Or(g.ini.Word(webServer, fmt.Sprintf("ApplicationPaths[%d]", i)), w.Path)
		}
	}

	if w.Accounts = strings.EqualFold(g.ini.Word(gameInfo, "AccessControlClass"), "XAdmin.AccessControlIni"); w.Accounts {
		w.User, w.Password = "fairfrag", ""
		admins, err := g.readBeside("xAdmin.ini")
		if errors.Is(err, fs.ErrNotExist) {
			return w, nil
		} else if err != nil {
			return w, err
		}
		if first := account.FindStringSubmatch(strings.Join(admins.Values("XAdmin.xAdminConfigIni", "AdminUsers"), "\n")); first != nil {
			w.User, w.Password = first[1], first[2]
		}
	}
	return w, nil
}
