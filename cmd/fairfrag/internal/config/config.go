// Package config reads and checks fairfrag's configuration file.
package config

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone files

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/discord"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/webadmin"
)

// Config is the whole file, with defaults filled in and paths resolved.
type Config struct {
	Database string           `toml:"database"`
	LogLevel string           `toml:"log_level"`
	Web      Web              `toml:"web"`
	Lobby    Lobby            `toml:"lobby"`
	Balance  Balance          `toml:"balance"`
	Discord  discord.Settings `toml:"discord"`
	Clans    []Clan           `toml:"clan"`
	Seasons  []Season         `toml:"season"`
	Servers  []Server         `toml:"-"`
}

// Web is the [web] table.
type Web struct {
	Listen    string `toml:"listen"` // empty switches the pages off
	PublicURL string `toml:"public_url"`
	Title     string `toml:"title"`
}

// Lobby is the [lobby] table.
type Lobby struct {
	Enabled bool `toml:"enabled"`
}

// Balance is the [balance] table, or a server's own [server.balance].
type Balance struct {
	balancer.Settings
	InitialPlayerSkill float64 `toml:"initial_player_skill"`
	OnlyAdminBalance   bool    `toml:"only_admin_balance"`
	PlayerRankMinGames int     `toml:"player_rank_min_games"`
	RankBy             string  `toml:"rank_by"`
	MinPlaySeconds     float64 `toml:"min_play_seconds"`
	MinMatchSeconds    float64 `toml:"min_match_seconds"`
}

// Server is one [[server]] table. Logs, WebAdmin and the bridge are each optional.
type Server struct {
	Name             string           `toml:"name"`
	Address          string           `toml:"address"`
	UT2004Dir        string           `toml:"ut2004_dir"` // only doctor reads it, to check the game's ini
	LogDir           string           `toml:"log_dir"`
	LogURL           string           `toml:"log_url"` // in place of LogDir, for a server on another machine
	LogPassword      string           `toml:"log_password"`
	LogKeyFile       string           `toml:"log_key_file"`
	LogHostKey       string           `toml:"log_host_key"`
	TimeZone         string           `toml:"time_zone"` // of the server's clock; empty for this machine's
	WebAdminURL      string           `toml:"webadmin_url"`
	WebAdminUser     string           `toml:"webadmin_user"`
	WebAdminPassword string           `toml:"webadmin_password"`
	BridgeListen     string           `toml:"bridge_listen"`
	BridgeSecret     string           `toml:"bridge_secret"`
	BridgeAllow      []string         `toml:"bridge_allow"`
	Balance          Balance          `toml:"balance"` // the [balance] table with this server's overrides
	Discord          discord.Settings `toml:"discord"` // likewise
	Games            lobby.Games      `toml:"game"`    // the game types and maps that the lobby may switch the server to
}

// Default returns the settings that apply where the file has none.
func Default() Config {
	return Config{
		Database: "fairfrag.db",
		LogLevel: "info",
		Web:      Web{Listen: "127.0.0.1:8080", Title: "fairfrag"},
		Lobby:    Lobby{Enabled: true},
		Discord:  discord.DefaultSettings(),
		Balance: Balance{
			Settings:           balancer.DefaultSettings(),
			InitialPlayerSkill: 10,
			PlayerRankMinGames: 10,
			RankBy:             model.RankBySkill,
			MinPlaySeconds:     60,
			MinMatchSeconds:    300,
		},
	}
}

// WebAdmin says how to reach the server's WebAdmin. Call WithSecrets first.
func (s Server) WebAdmin() webadmin.Options {
	return webadmin.Options{URL: s.WebAdminURL, User: s.WebAdminUser, Password: s.WebAdminPassword}
}

// LogSource returns the server's log_dir or log_url, not yet connected, or nil if it has neither. Call WithSecrets first.
func (s Server) LogSource() (logsource.Source, error) {
	switch {
	case s.LogURL != "":
		address, err := remote.Parse(s.LogURL)
		if err != nil {
			return nil, err
		}
		return remote.New(address, remote.Options{Password: s.LogPassword, KeyFile: s.LogKeyFile, HostKey: s.LogHostKey}), nil
	case s.LogDir != "":
		return logsource.Folder(s.LogDir), nil
	}
	return nil, nil
}

// Zone is the zone of the server's clock. Load has checked its name.
func (s Server) Zone() *time.Location {
	zone, _ := loadZone(s.TimeZone)
	return cmp.Or(zone, time.Local)
}

// zones caches time.LoadLocation, which reads a file, because a zone is needed for every log.
var zones sync.Map

func loadZone(name string) (*time.Location, error) {
	if zone, cached := zones.Load(name); cached {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(cmp.Or(name, "Local"))
	if err == nil {
		zones.Store(name, zone)
	}
	return zone, err
}

// GameHosts are the names or addresses from which the mutator may call: those of bridge_allow,
// or else wherever the other settings say that the game server is.
func (s Server) GameHosts() []string {
	if len(s.BridgeAllow) > 0 {
		return s.BridgeAllow
	}
	var hosts []string
	for _, address := range []string{"//" + s.Address, s.WebAdminURL, s.LogURL} {
		if parsed, err := url.Parse(address); err == nil && parsed.Hostname() != "" && !slices.Contains(hosts, parsed.Hostname()) {
			hosts = append(hosts, parsed.Hostname())
		}
	}
	return hosts
}

// BridgePort is the port of BridgeListen, which Load has checked.
func (s Server) BridgePort() int {
	_, text, _ := net.SplitHostPort(s.BridgeListen)
	port, _ := strconv.Atoi(text)
	return port
}
