package setup

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
)

// Missing returns the lines that the ini lacks for stats logs and WebAdmin, with each section's lines together.
// newPassword becomes the AdminPassword if there is none. WebAdmin is never switched on without a known password.
func (g *Game) Missing(newPassword string) (lines []ini.Setting) {
	wantTrue := func(section, key string) {
		if !g.isOn(section, key) {
			lines = append(lines, ini.Setting{Section: section, Key: key, Value: "True"})
		}
	}
	wantTrue(gameInfo, "bEnableStatLogging")
	wantTrue(gameStats, "bLocalLog")

	w := g.WebAdmin
	if w.Password == "" {
		if w.Accounts || newPassword == "" {
			return lines
		}
		lines = append(lines, ini.Setting{Section: accessControl, Key: "AdminPassword", Value: newPassword})
	}
	wantTrue(webServer, "bEnabled")
	if stated, _ := g.port(webServer, "ListenPort", 80); stated != w.Port {
		lines = append(lines, ini.Setting{Section: webServer, Key: "ListenPort", Value: strconv.Itoa(w.Port)})
	}
	if !g.hasServerActor(webServer) {
		lines = append(lines, ini.Setting{Section: gameEngine, Key: "ServerActors", Value: webServer, InList: true})
	}
	return lines
}

// isOn reports whether every line with the key is true. Which of two lines the engine obeys is not documented.
func (g *Game) isOn(section, key string) bool {
	values := g.ini.Values(section, key)
	return len(values) > 0 && !slices.ContainsFunc(values, func(v string) bool { return !ini.IsTrue(v) })
}

// LogsOn reports whether the ini switches stats logs on.
func (g *Game) LogsOn() bool {
	return g.isOn(gameInfo, "bEnableStatLogging") && g.isOn(gameStats, "bLocalLog")
}

// WebAdminOn reports whether the ini switches WebAdmin on.
func (g *Game) WebAdminOn() bool { return g.isOn(webServer, "bEnabled") && g.hasServerActor(webServer) }

// hasServerActor reports whether the server starts an actor of this class on every map.
func (g *Game) hasServerActor(class string) bool {
	return slices.ContainsFunc(g.ini.Values(gameEngine, "ServerActors"), func(actor string) bool {
		actor, _, _ = strings.Cut(actor, " ") // properties can follow
		return strings.EqualFold(actor, class)
	})
}
