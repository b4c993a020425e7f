// Package setup reads a UT2004 server's ini files, says what they lack for fairfrag, and writes a first configuration from them.
package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/internal/text"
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
type Game struct {
	Location string // what to give Open again: the game's folder, or the ini if it has a name of its own
	Dir      string // holds System and UserLogs
	IniPath  string
	LogDir   string
	Name     string
	Port     int
	WebAdmin WebAdmin

	ini iniFile
}

// WebAdmin is where WebAdmin answers once the Missing lines are in place.
type WebAdmin struct {
	Port           int
	Path           string
	User, Password string // Password is empty if the files hold none
	Accounts       bool   // admins have accounts in xAdmin.ini, and AdminPassword is not used
}

// Open reads the server at location: the game's folder, its System folder, or the ini that the server is started with.
func Open(location string) (*Game, error) {
	path, err := findIni(location)
	if err != nil {
		return nil, err
	}
	file, err := readIni(path)
	if err != nil {
		return nil, err
	}
	if !file.parsed.HasSection(gameEngine) && !file.parsed.HasSection(gameInfo) && !file.parsed.HasSection(webServer) {
		return nil, fmt.Errorf("%s has no [%s], so it is not a server's ini: name the one that the server is started with", path, gameEngine)
	}
	g := &Game{Location: path, Dir: filepath.Dir(filepath.Dir(path)), IniPath: path, ini: file}
	if strings.EqualFold(filepath.Base(path), "UT2004.ini") && strings.EqualFold(filepath.Base(filepath.Dir(path)), "System") {
		g.Location = g.Dir
	}
	if g.LogDir, err = findFold(g.Dir, "UserLogs"); err != nil {
		g.LogDir = filepath.Join(g.Dir, "UserLogs")
	}
	name := strings.Join(strings.Fields(text.Plain(file.value("Engine.GameReplicationInfo", "ServerName"))), " ")
	g.Name = cmp.Or(name, "Main")
	if g.Port, err = g.port("URL", "Port", 7777); err != nil {
		return nil, err
	}
	if g.WebAdmin, err = g.readWebAdmin(); err != nil {
		return nil, err
	}
	return g, nil
}

func findIni(location string) (string, error) {
	dir, err := filepath.Abs(location)
	if err != nil {
		return "", err
	}
	switch info, err := os.Stat(dir); {
	case err != nil:
		return "", fmt.Errorf("%w: name the folder that holds the game's System folder", err)
	case !info.IsDir():
		return dir, nil
	}
	if system, err := findFold(dir, "System"); err == nil {
		dir = system
	}
	path, err := findFold(dir, "UT2004.ini")
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("no UT2004.ini in %s: name the folder that holds the game's System folder, "+
			"or the ini itself if the server is started with -ini=FILE", dir)
	}
	return path, err
}

func (g *Game) port(section, key string, fallback int) (int, error) {
	value := g.ini.value(section, key)
	if value == "" {
		return fallback, nil
	}
	port, err := strconv.ParseUint(strings.TrimSpace(strings.Split(value, ";")[0]), 10, 16)
	if err != nil || port == 0 {
		return 0, fmt.Errorf("%s: %s in [%s] is %q, which is not a port: give 1 to 65535", g.IniPath, key, section, value)
	}
	return int(port), nil
}

var account = regexp.MustCompile(`(?i)AdminName="([^"]+)",\s*Password="([^"]+)"`)

func (g *Game) readWebAdmin() (WebAdmin, error) {
	w := WebAdmin{Path: "/ServerAdmin", User: "admin", Password: g.ini.value(accessControl, "AdminPassword")}
	var err error
	if w.Port, err = g.port(webServer, "ListenPort", 80); err != nil {
		return w, err
	}
	if w.Port == 80 && !isTrue(g.ini.value(webServer, "bEnabled")) {
		w.Port = 8075 // the stock port needs root on Linux, and is often taken
	}
	for i := range 10 {
		// Replacements for WebAdmin keep the class name or come first.
		application := strings.ToLower(g.ini.value(webServer, fmt.Sprintf("Applications[%d]", i)))
		if i == 0 || strings.HasSuffix(application, "serveradmin") {
			w.Path = cmp.Or(g.ini.value(webServer, fmt.Sprintf("ApplicationPaths[%d]", i)), w.Path)
		}
	}

	if w.Accounts = strings.EqualFold(g.ini.value(gameInfo, "AccessControlClass"), "XAdmin.AccessControlIni"); w.Accounts {
		w.User, w.Password = "fairfrag", ""
		admins, err := g.readBeside("xAdmin.ini")
		if errors.Is(err, fs.ErrNotExist) {
			return w, nil
		} else if err != nil {
			return w, err
		}
		if first := account.FindStringSubmatch(strings.Join(admins.values("XAdmin.xAdminConfigIni", "AdminUsers"), "\n")); first != nil {
			w.User, w.Password = first[1], first[2]
		}
	}
	return w, nil
}
