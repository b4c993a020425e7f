package config

import (
	"fmt"
	"slices"
)

// Reloaded returns the configuration that applies when a fairfrag running with c reloads next.
// Settings that need a restart keep their values from c, and needRestart names those that next changes.
func (c Config) Reloaded(next Config) (inForce Config, needRestart []string) {
	keep(&needRestart, "database", &next.Database, c.Database)
	keep(&needRestart, "web.listen", &next.Web.Listen, c.Web.Listen)
	keep(&needRestart, "lobby.enabled", &next.Lobby.Enabled, c.Lobby.Enabled)

	servers := slices.Clone(c.Servers)
	for i, old := range c.Servers {
		if s, found := next.server(old.Name); found {
			servers[i] = old.reloaded(s, &needRestart)
		} else {
			needRestart = append(needRestart, fmt.Sprintf("the removal of server %q", old.Name))
		}
	}
	for _, s := range next.Servers {
		if _, found := c.server(s.Name); !found {
			needRestart = append(needRestart, fmt.Sprintf("the new server %q", s.Name))
		}
	}
	next.Servers = servers
	return next, needRestart
}

func (c Config) server(name string) (Server, bool) {
	if i := slices.IndexFunc(c.Servers, func(s Server) bool { return s.Name == name }); i >= 0 {
		return c.Servers[i], true
	}
	return Server{}, false
}

func (s Server) reloaded(next Server, needRestart *[]string) Server {
	for _, link := range []struct {
		key  string
		next *string
		old  string
	}{
		{"address", &next.Address, s.Address},
		{"log_dir", &next.LogDir, s.LogDir},
		{"log_url", &next.LogURL, s.LogURL},
		{"log_password", &next.LogPassword, s.LogPassword},
		{"log_key_file", &next.LogKeyFile, s.LogKeyFile},
		{"log_host_key", &next.LogHostKey, s.LogHostKey},
		{"webadmin_url", &next.WebAdminURL, s.WebAdminURL},
		{"webadmin_user", &next.WebAdminUser, s.WebAdminUser},
		{"webadmin_password", &next.WebAdminPassword, s.WebAdminPassword},
		{"bridge_listen", &next.BridgeListen, s.BridgeListen},
		{"bridge_secret", &next.BridgeSecret, s.BridgeSecret},
	} {
		keep(needRestart, fmt.Sprintf("%s of server %q", link.key, s.Name), link.next, link.old)
	}
	if !slices.Equal(next.BridgeAllow, s.BridgeAllow) {
		*needRestart, next.BridgeAllow = append(*needRestart, fmt.Sprintf("bridge_allow of server %q", s.Name)), s.BridgeAllow
	}
	return next
}

// keep puts a setting back to its old value, and notes its name if it had changed.
func keep[T comparable](changed *[]string, name string, setting *T, old T) {
	if *setting != old {
		*changed, *setting = append(*changed, name), old
	}
}
