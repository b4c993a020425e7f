package pages

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/markup"
)

// moment is one line of a match's story.
type moment struct {
	Time  string
	Team  balancer.Team
	Who   *ranks.PlayerRef // nil where Text says who
	Text  string
	Score string // after it, if it changed the score
}

var teamNames = map[balancer.Team]string{balancer.Red: "Red", balancer.Blue: "Blue", balancer.NoTeam: "Nobody"}

// Moments are the rounds, captures, goals and objectives.
func (p matchPage) Moments() (all []moment) {
	round, won := 0, [2]int{}
	for _, e := range p.Events {
		m := moment{Time: p.Clock(e.Seconds), Team: e.Team}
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
			m.Who = new(ref(p.Players[e.Player]))
		} else {
			m.Text = teamNames[e.Team] + " " + m.Text
		}
		if e.Team != balancer.NoTeam && e.Kind != ranks.ObjectiveDone && e.Kind != ranks.FirstKill {
			won[e.Team.Index()]++
			m.Score = strconv.Itoa(won[0]) + " : " + strconv.Itoa(won[1])
		}
		all = append(all, m)
	}
	// Where a goal is worth several points, a count of them would be taken for the score.
	if won != p.Rounds && [2]float64{float64(won[0]), float64(won[1])} != p.TeamScores {
		for i := range all {
			all[i].Score = ""
		}
	}
	return all
}

// Comings are the humans, or the bots, who came, left and moved during play.
func (p matchPage) Comings(bots bool) (all []moment) {
	for _, c := range p.Changes {
		if c.Player.Bot != bots {
			continue
		}
		m, team := moment{Time: p.Clock(c.Seconds), Team: c.Team, Who: &c.Player}, ""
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

// Started says whom a team began with, as "5 players and the bot Gorge (Adept)".
func (p matchPage) Started(team int) string {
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

// killTable is who killed whom. In a team game each team has one, with the other team's players as its columns.
type killTable struct {
	side
	Victims []scoreLine
}

// maxKillColumns keeps a table readable and quick to draw when many came and went. The lowest scores are left out.
const maxKillColumns = 32

func (p matchPage) KillTables() []killTable {
	if !slices.ContainsFunc(p.Players, func(l ranks.RatedLine) bool { return len(l.Victims) > 0 }) {
		return nil
	}
	sides := p.Sides()
	for i := range sides {
		sides[i].Lines = sides[i].Lines[:min(len(sides[i].Lines), maxKillColumns)]
	}
	if !p.TeamGame {
		return []killTable{{sides[0], sides[0].Lines}}
	}
	return []killTable{newKillTable(sides[0], sides[1]), newKillTable(sides[1], sides[0])}
}

// newKillTable has the other team as its columns, and then those of its own whom it killed, as after a change of sides.
func newKillTable(own, other side) killTable {
	t := killTable{own, slices.Clone(other.Lines)}
	for _, mate := range own.Lines {
		if slices.ContainsFunc(own.Lines, func(l scoreLine) bool { return l.index != mate.index && l.killsOf(mate) > 0 }) {
			t.Victims = append(t.Victims, mate)
		}
	}
	return t
}

func (l scoreLine) killsOf(victim scoreLine) int {
	if victim.index < len(l.Victims) {
		return l.Victims[victim.index]
	}
	return 0
}

// Cells returns the cells of one killer's row.
func (t killTable) Cells(killer scoreLine) template.HTML {
	var row strings.Builder
	for _, victim := range t.Victims {
		if victim.index == killer.index {
			row.WriteString(`<td class="self"></td>`)
		} else {
			row.WriteString(string(markup.KillCell(killer.killsOf(victim), victim.killsOf(killer))))
		}
	}
	return template.HTML(row.String())
}
