package discord

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4"
)

const playingTitle = "Who is playing"

// stoppedEmbed replaces the list of who is playing when it is no longer being updated.
var stoppedEmbed = embed{Title: playingTitle, Description: "This list is paused.", Colour: grey}

// playingEmbed lists the fullest servers first, so that those are the ones that fit.
func playingEmbed(views []ut2k4.View, c Config) embed {
	views = slices.Clone(views)
	slices.SortStableFunc(views, func(a, b ut2k4.View) int { return len(humans(b)) - len(humans(a)) })
	var lines []string
	for _, v := range views {
		lines = append(lines, serverLines(v)...)
	}
	return embed{Title: playingTitle, URL: c.link("/live"), Description: joinWithin(lines, "\n", maxDescription), Colour: grey}
}

func serverLines(v ut2k4.View) []string {
	heading, playing := "**"+escape(v.Name)+"**", humans(v)
	switch {
	case v.Phase == ut2k4.Offline:
		return []string{heading + " is changing maps, or is down."}
	case len(playing) == 0:
		return []string{heading + " is empty." + joinHint(v.Address)}
	}
	heading += fmt.Sprintf(" has %d on %s", len(playing), escape(v.Map))
	if v.HasScores {
		heading += fmt.Sprintf(", at %d:%d", int(v.TeamScores[0]), int(v.TeamScores[1]))
	}
	lines := []string{heading + "." + joinHint(v.Address)}
	for team, label := range [...]string{balancer.NoTeam: "Playing: ", balancer.Red: "Red: ", balancer.Blue: "Blue: "} {
		var names []string
		for _, seat := range playing {
			if seat.Team == balancer.Team(team) {
				names = append(names, playerName(seat.Name))
			}
		}
		if len(names) > 0 {
			slices.Sort(names) // in order of score, every frag would need an edit
			lines = append(lines, label+strings.Join(names, ", "))
		}
	}
	return lines
}

func humans(v ut2k4.View) []ut2k4.Seat {
	return slices.DeleteFunc(slices.Clone(v.Players), func(seat ut2k4.Seat) bool { return seat.Bot || seat.Spectator })
}

// joinHint gives the address to copy, because Discord makes no link of ut2004://.
func joinHint(address string) string {
	if address == "" {
		return ""
	}
	return " Join at `" + address + "`"
}
