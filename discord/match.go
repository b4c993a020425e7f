package discord

import (
	"fmt"
	"math"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

func matchEmbed(m ranks.Match, c Config) embed {
	e := embed{
		Title:       title(outcome(m) + " on " + escape(m.Map)),
		URL:         c.link("/matches/" + m.ID.String()),
		Description: fmt.Sprintf("**%s** · %s · <t:%d:f>", escape(m.Server), escape(m.GameType), m.Start.Unix()),
		Colour:      [...]int{balancer.NoTeam: grey, balancer.Red: red, balancer.Blue: blue}[m.Winner],
	}
	for team, heading := range [...]string{balancer.NoTeam: "Scores", balancer.Red: "Red", balancer.Blue: "Blue"} {
		var lines []string
		for _, p := range m.Players {
			if p.Team == balancer.Team(team) {
				lines = append(lines, scoreLine(p))
			}
		}
		if len(lines) > 0 {
			e.Fields = append(e.Fields, field{Name: heading, Value: joinWithin(lines, "\n", maxField), Inline: true})
		}
	}
	return e
}

func outcome(m ranks.Match) string {
	redScore, blueScore := int(m.TeamScores[0]), int(m.TeamScores[1])
	switch {
	case !m.PlayedOut && m.TeamGame:
		return fmt.Sprintf("Cut short at %d:%d", redScore, blueScore)
	case !m.PlayedOut:
		return "Cut short"
	case !m.TeamGame:
		return "Finished"
	case m.Winner == balancer.Red:
		return fmt.Sprintf("Red wins %d:%d", redScore, blueScore)
	case m.Winner == balancer.Blue:
		return fmt.Sprintf("Blue wins %d:%d", blueScore, redScore)
	default:
		return fmt.Sprintf("Drawn %d:%d", redScore, blueScore)
	}
}

func scoreLine(p ranks.RatedLine) string {
	line := fmt.Sprintf("`%3d` %s", int(p.Score), playerName(p.Name))
	switch change := int(math.Round(p.RatingChange)); {
	case p.Bot:
		line += " (bot)"
	case change != 0 && !p.Hidden:
		line += fmt.Sprintf(" (%+d)", change)
	}
	return line
}
