package pages

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/live"
)

type livePage struct{ Servers []live.Server }

// Live returns the page that shows who is playing on each server.
func Live(servers []live.Server) Page { return livePage{servers} }

func (p livePage) Head() Head {
	var lines []string
	for _, server := range p.Servers {
		if server.Phase != ut2k4.Offline {
			lines = append(lines, fmt.Sprintf("%s: %s on %s.", server.Name, format.Plural(server.Humans(), "player", "players"), server.Map))
		}
	}
	description := cmp.Or(strings.Join(lines, " "), "Who is playing right now, and how even the teams are.")
	return Head{Title: "Live", Description: description, Section: "/live", Script: "live.js"}
}
