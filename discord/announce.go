package discord

import (
	"fmt"
	"net/url"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
)

// Pickup is a match in the lobby that anyone may join.
type Pickup struct {
	Players int // who have joined so far
	Needed  int // to start
}

func fillingEmbed(v ut2k4.View, c Config) embed {
	return embed{
		Title:       title(escape(v.Name) + " is filling up"),
		URL:         c.link("/live"),
		Description: fmt.Sprintf("%d playing on %s.%s", len(humans(v)), escape(v.Map), joinHint(v.Address)),
		Colour:      gold,
	}
}

func pickupEmbed(p Pickup, c Config) embed {
	return embed{
		Title:       "A pickup game is open",
		URL:         c.link("/lobby"),
		Description: fmt.Sprintf("It has %d of the %d players that it needs.", p.Players, p.Needed),
		Colour:      gold,
	}
}

func winnersEmbed(week string, top []ranks.Row, c Config) embed {
	lines := make([]string, len(top))
	for i, row := range top {
		lines[i] = fmt.Sprintf("`%d` %s: average score %.1f in %d games, %d won", row.Rank, playerName(row.Name), row.Skill, row.Games, row.Wins)
	}
	return embed{
		Title:       "Last week's best",
		URL:         c.link("/?period=" + url.QueryEscape(week)),
		Description: joinWithin(lines, "\n", maxDescription),
		Colour:      gold,
	}
}
