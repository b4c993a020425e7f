package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// validate returns an error for the first invalid setting.
func (c Config) validate() error {
	switch {
	case c.Database == "":
		return errors.New("database is empty: give a file name, such as fairfrag.db")
	case !slices.Contains([]string{"debug", "info", "warn", "error"}, c.LogLevel):
		return fmt.Errorf("log_level is %q: use debug, info, warn or error", c.LogLevel)
	case c.Web.Listen != "" && !isHostPort(c.Web.Listen):
		return fmt.Errorf("web.listen is %q: give an address and port, such as 127.0.0.1:8080", c.Web.Listen)
	case c.Web.PublicURL != "" && !isHTTP(c.Web.PublicURL):
		return fmt.Errorf("web.public_url is %q: give a whole address, such as https://example.org/ranks", c.Web.PublicURL)
	}
	for _, path := range c.paths() {
		if remote.IsURL(*path) { // the message leaves it out, because it may hold a password
			return errors.New("a path is an address with :// in it: logs on another machine take log_url in place of log_dir")
		}
		if strings.ContainsFunc(*path, unicode.IsControl) { // "C:\temp" is valid TOML, with a tab in it
			return fmt.Errorf("the path %q has a control character: %s", *path, quoteWindowsPaths)
		}
	}
	if err := c.Balance.validate(); err != nil {
		return fmt.Errorf("[balance]: %w", err)
	}
	if err := c.validateRanking(); err != nil {
		return err
	}
	if err := validateDiscord(c.Discord); err != nil {
		return fmt.Errorf("[discord]: %w", err)
	}
	for i, s := range c.Servers {
		if err := s.validate(c.Balance, c.Servers[:i]); err != nil {
			return fmt.Errorf("server %q: %w", s.Name, err)
		}
	}
	return nil
}

func (b Balance) validate() error {
	for _, setting := range []struct {
		key   string
		value float64
	}{
		{"initial_player_skill", b.InitialPlayerSkill},
		{"player_rank_min_games", float64(b.PlayerRankMinGames)},
		{"min_play_seconds", b.MinPlaySeconds},
		{"min_match_seconds", b.MinMatchSeconds},
	} {
		if !(setting.value >= 0 && setting.value <= 1e6) { // written so that NaN fails
			return fmt.Errorf("%s is %v: give a number from 0 to 1000000", setting.key, setting.value)
		}
	}
	return b.Validate()
}

func (s Server) validate(shared Balance, earlier []Server) error {
	taken := func(value func(Server) string) bool {
		return value(s) != "" && slices.ContainsFunc(earlier, func(other Server) bool { return value(other) == value(s) })
	}
	switch {
	case s.Name == "" || taken(func(s Server) string { return s.Name }):
		return errors.New("each server needs a name of its own")
	case s.Address != "" && strings.ContainsAny(s.Address, "/ ?"):
		return fmt.Errorf("address is %q: give the host and game port, such as ut.example.org:7777", s.Address)
	case s.LogDir != "" && s.LogURL != "":
		return errors.New("give log_dir or log_url, not both")
	case s.WebAdminURL != "" && !isHTTP(s.WebAdminURL):
		return errors.New("webadmin_url must look like http://127.0.0.1:8075/ServerAdmin")
	case s.WebAdminURL != "" && s.WebAdminPassword == "":
		return errors.New("webadmin_url needs webadmin_password: the AdminPassword of [Engine.AccessControl] in the game's ini")
	case taken(func(s Server) string { return s.WebAdminURL }):
		return errors.New("another server has the same webadmin_url")
	case s.BridgeListen != "" && !isBridgeAddress(s.BridgeListen):
		return fmt.Errorf("bridge_listen is %q: give an IPv4 address and a port, such as 127.0.0.1:7790, or 0.0.0.0:7790 for a game server on another machine", s.BridgeListen)
	case s.BridgeListen != "" && !bridge.IsLoopback(s.BridgeListen) && len(s.GameHosts()) == 0:
		return errors.New("bridge_listen is open to other machines, so say which is the game server: give its address, or list it in bridge_allow")
	case s.BridgeListen != "" && s.BridgeSecret == "":
		return errors.New("bridge_listen needs bridge_secret: 20 or so random letters and digits")
	case !strings.HasSuffix(s.BridgeListen, ":0") && taken(func(s Server) string { return s.BridgeListen }):
		return errors.New("another server has the same bridge_listen: give each its own port")
	}
	if _, err := remote.Parse(s.LogURL); s.LogURL != "" && err != nil {
		return fmt.Errorf("log_url: %w", err)
	}
	if _, err := loadZone(s.TimeZone); err != nil {
		return fmt.Errorf("time_zone is %q: give a name such as Europe/Berlin, America/Chicago or UTC", s.TimeZone)
	}
	if s.Balance.PlayerRankMinGames != shared.PlayerRankMinGames || s.Balance.RankBy != shared.RankBy {
		return errors.New("rank_by or player_rank_min_games belongs in [balance], because all servers share one ranking")
	}
	return cmp.Or(s.Balance.validate(), validateDiscord(s.Discord), validateGames(s.Games))
}

// validateGames requires each type to be spelt as in stored results, since the lobby finds ratings and the running game by that name.
func validateGames(games lobby.Games) error {
	if err := games.Validate(); err != nil {
		return err
	}
	stock := ut2k4.StockGameTypes()
	for _, g := range games {
		if name := statslog.GameTypeOf(g.Class).Name; g.Class != "" && g.Type != name {
			return fmt.Errorf("class %q goes with type = %q, not %q", g.Class, name, g.Type)
		}
		if g.Class == "" && !slices.Contains(stock, g.Type) {
			return fmt.Errorf("type %q is none of the game's own, which are spelt %s; a mod's also needs its class", g.Type, strings.Join(stock, ", "))
		}
	}
	return nil
}

func isHostPort(address string) bool {
	_, port, err := net.SplitHostPort(address)
	_, portErr := strconv.ParseUint(port, 10, 16)
	return err == nil && portErr == nil
}

func isBridgeAddress(address string) bool {
	parsed, err := netip.ParseAddrPort(strings.Replace(address, "localhost", "127.0.0.1", 1))
	return err == nil && parsed.Addr().Is4()
}

func isHTTP(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Host != "" && (parsed.Scheme == "http" || parsed.Scheme == "https")
}
