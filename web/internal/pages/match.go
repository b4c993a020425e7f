package pages

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/chart"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

var errNoMatch = request.NotFound("There is no such match. All that have counted are listed under Matches.")

type matchPage struct{ ranks.Match }

// MatchJSON is all that is public of one match.
func MatchJSON(store *ranks.Store, r *request.Request) (ranks.Match, error) {
	id, err := ranks.ParseMatchID(r.PathValue("id"))
	if err != nil {
		return ranks.Match{}, errNoMatch
	}
	match, err := store.Match(id)
	return match, ifMissing(err, errNoMatch)
}

// Match is the page of one match.
func Match(store *ranks.Store, r *request.Request) (Page, error) {
	match, err := MatchJSON(store, r)
	return matchPage{match}, err
}

func (p matchPage) Head() Head {
	h := Head{Title: format.PlainName(p.Map) + " · " + format.Date(p.Start), Section: "/matches", Description: p.Outcome()}
	if p.RedChance != nil {
		red, blue := format.Odds(*p.RedChance)
		h.Description += fmt.Sprintf(" The chances at the start were red %s, blue %s.", red, blue)
	}
	if p.TeamGame && p.Best != "" {
		h.Description += " Best player: " + format.PlainName(p.Best) + "."
	}
	return h
}

// outcome is how a match ended, as a sentence.
func outcome(m ranks.MatchRow) string {
	red, blue := format.Score(m.TeamScores[0]), format.Score(m.TeamScores[1])
	switch {
	case !m.TeamGame && !m.PlayedOut:
		return "Cut short, so nobody won."
	case m.WinnerHidden:
		return "A hidden player won."
	case m.WinnerBot:
		return "The bot " + format.PlainName(m.WinnerName) + " won."
	case m.WinnerName != "":
		return format.PlainName(m.WinnerName) + " won."
	case !m.TeamGame:
		return "A draw at the top."
	case m.Winner == balancer.Red:
		return format.PlainName(cmp.Or(m.Clans[0], "Red")) + " won " + red + ":" + blue + "."
	case m.Winner == balancer.Blue:
		return format.PlainName(cmp.Or(m.Clans[1], "Blue")) + " won " + blue + ":" + red + "."
	case m.PlayedOut:
		return "A draw at " + red + ":" + blue + "."
	}
	return "Cut short at " + red + ":" + blue + "."
}

func (p matchPage) Outcome() string { return outcome(p.MatchRow) }

// Clock writes seconds of the game's clock as those of a real one, which runs slower.
func (p matchPage) Clock(seconds float64) string { return format.Clock(p.clockSeconds(seconds)) }

func (p matchPage) clockSeconds(seconds float64) float64 {
	return seconds * p.ClockSeconds / max(p.Seconds, 1)
}

func ref(l ranks.RatedLine) ranks.PlayerRef {
	return ranks.PlayerRef{ID: l.ID, Name: l.Name, Hidden: l.Hidden, Bot: l.Bot}
}

// scoreLine is a line of a scoreboard, with what its template cannot work out.
type scoreLine struct {
	ranks.RatedLine
	Who   ranks.PlayerRef
	index int // in Match.Players
}

func (l scoreLine) Count(stat ranks.Stat) int {
	n, _ := l.Get(stat)
	return n
}

func (l scoreLine) WeaponTable() *weaponTable { return newWeaponTable(l.Weapons) }

// Feats are the counts above zero.
func (l scoreLine) Feats() []ranks.Count {
	return slices.DeleteFunc(l.Known(), func(c ranks.Count) bool { return c.Value == 0 })
}

// side is one table of a scoreboard.
type side struct {
	Class, Label string // Class is empty for those on no team
	Clan         string
	Won          bool
	Lines        []scoreLine
}

func (p matchPage) Sides() []side {
	sides := []side{{Label: "Scoreboard"}}
	if p.TeamGame {
		sides = []side{
			{Class: "red", Label: "Red", Clan: p.Clans[0], Won: p.Winner == balancer.Red},
			{Class: "blue", Label: "Blue", Clan: p.Clans[1], Won: p.Winner == balancer.Blue},
			{Label: "On no team"},
		}
	}
	for i, line := range p.Players {
		s := &sides[len(sides)-1]
		if p.TeamGame && line.Team != balancer.NoTeam {
			s = &sides[line.Team.Index()]
		}
		s.Lines = append(s.Lines, scoreLine{line, ref(line), i})
	}
	return slices.DeleteFunc(sides, func(s side) bool { return s.Class == "" && s.Lines == nil })
}

var objectives = []ranks.Stat{
	ranks.Captures, ranks.Assists, ranks.Returns, ranks.Goals, ranks.NodesBuilt, ranks.NodesDestroyed, ranks.Cores,
	ranks.Objectives, ranks.RoundsWon,
}

// Columns are the objectives of this game type that the log could tell.
func (p matchPage) Columns() (stats []ranks.Stat) {
	for _, line := range p.Players[:min(1, len(p.Players))] {
		for _, c := range line.Known() {
			if slices.Contains(objectives, c.Stat) {
				stats = append(stats, c.Stat)
			}
		}
	}
	return stats
}

func (p matchPage) HasBots() bool {
	return slices.ContainsFunc(p.Players, func(l ranks.RatedLine) bool { return l.Bot })
}

func (p matchPage) HasWeapons() bool {
	return slices.ContainsFunc(p.Players, func(l ranks.RatedLine) bool { return len(l.Weapons) > 0 })
}

func (p matchPage) Chart() *chart.Chart {
	if len(p.Timeline) == 0 {
		return nil
	}
	series := []chart.Series{{Name: "Red", Class: "red", Steps: true}, {Name: "Blue", Class: "blue", Steps: true}}
	if !p.TeamGame {
		series = series[:min(2, len(p.Players))]
		for i := range series {
			series[i].Name = format.PlayerName(ref(p.Players[i]))
		}
	}
	last := p.Timeline[len(p.Timeline)-1]
	last.Seconds = max(last.Seconds, p.Seconds)
	for _, point := range slices.Concat([]ranks.ScorePoint{{}}, p.Timeline, []ranks.ScorePoint{last}) {
		for i := range series {
			series[i].Points = append(series[i].Points, chart.Point{X: p.clockSeconds(point.Seconds), Y: point.Scores[i]})
		}
	}
	least, greatest := chart.Extent(series...)
	return chart.New(chart.Clock(greatest.X), chart.Numbers(least.Y, greatest.Y, ""), series...)
}
