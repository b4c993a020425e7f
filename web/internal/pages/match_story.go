package pages

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
)

// A storyLine is something that happened during a match.
type storyLine struct {
	Time   string
	Team   balancer.Team
	Player *ranks.PlayerRef // nil if Text names a team instead
	Text   string
	Score  string // the new score, if it changed
}

var teamNames = map[balancer.Team]string{balancer.Red: "Red", balancer.Blue: "Blue", balancer.NoTeam: "Nobody"}

// Highlights returns the rounds, captures, goals and objectives, and the first kill.
func (p matchPage) Highlights() (all []storyLine) {
	round, won := 0, [2]int{}
	for _, e := range p.Events {
		m := storyLine{Time: format.Clock(p.clockSeconds(e.Seconds)), Team: e.Team}
		switch e.Kind {
		case ranks.RoundWon:
			round++
			m.Text = "won round " + strconv.Itoa(round)
		case ranks.FlagCaptured:
			m.Text = "captured the flag"
		case ranks.GoalScored:
			m.Text = "scored"
		case ranks.ObjectiveDone:
			m.Text = "completed an objective"
		case ranks.FirstKill:
			m.Text = "drew first blood"
		default:
			continue
		}
		if e.Detail != "" {
			m.Text += ": " + format.PlainName(e.Detail)
		}
		if e.Player != ranks.NoPlayer && (e.Kind != ranks.RoundWon || e.Team == balancer.NoTeam) {
			m.Player = new(playerRef(p.Players[e.Player]))
		} else {
			m.Text = teamNames[e.Team] + " " + m.Text
		}
		if e.Team != balancer.NoTeam && e.Kind != ranks.ObjectiveDone && e.Kind != ranks.FirstKill {
			won[e.Team.Index()]++
			m.Score = strconv.Itoa(won[0]) + " : " + strconv.Itoa(won[1])
		}
		all = append(all, m)
	}
	// If the counts are not the score, as when a goal is worth several points, they would mislead.
	if won != p.Rounds && [2]float64{float64(won[0]), float64(won[1])} != p.TeamScores {
		for i := range all {
			all[i].Score = ""
		}
	}
	return all
}

// RosterChanges returns who joined, left and changed teams during play: either the bots or the humans.
func (p matchPage) RosterChanges(bots bool) (all []storyLine) {
	for _, c := range p.Changes {
		if c.Player.Bot != bots {
			continue
		}
		m, team := storyLine{Time: format.Clock(p.clockSeconds(c.Seconds)), Team: c.Team, Player: &c.Player}, ""
		if c.Team != balancer.NoTeam {
			team = " " + strings.ToLower(teamNames[c.Team])
		}
		switch c.Kind {
		case ranks.PlayerJoined:
			m.Text = "joined" + team
		case ranks.PlayerLeft:
			m.Text = "left" + team
		case ranks.PlayerMoved:
			m.Text = "moved to" + team
		case ranks.PlayerHelped:
			m.Text = "moved to" + team + " to even the teams"
		case ranks.BotRetuned:
			m.Text = "played on"
		}
		if c.Difficulty != nil && c.Kind != ranks.PlayerLeft {
			m.Text += " as " + balancer.DifficultyName(*c.Difficulty)
		}
		all = append(all, m)
	}
	return all
}

// StartedWithBots reports whether either team had a bot at the start.
func (p matchPage) StartedWithBots() bool {
	return slices.ContainsFunc(p.Lineup, func(s ranks.Starter) bool { return s.Player.Bot })
}

// LineupText says whom a team began with, such as "5 players and 1 bot: Gorge (Adept)".
func (p matchPage) LineupText(team int) string {
	humans, bots := 0, []string{}
	for _, s := range p.Lineup {
		switch {
		case s.Team != balancer.TeamAt(team):
		case !s.Player.Bot:
			humans++
		case s.Difficulty == nil:
			bots = append(bots, format.PlayerName(s.Player))
		default:
			bots = append(bots, format.PlayerName(s.Player)+" ("+balancer.DifficultyName(*s.Difficulty)+")")
		}
	}
	text := format.Plural(humans, "player", "players")
	if len(bots) > 0 {
		text += " and " + format.Plural(len(bots), "bot", "bots") + ": " + strings.Join(bots, ", ")
	}
	return text
}
