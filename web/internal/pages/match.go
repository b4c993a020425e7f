package pages

import (
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/chart"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

var errNoMatch = request.NotFound("There is no such match. All that have counted are listed under Matches.")

// hiddenName stands for a player who asked not to be shown.
const hiddenName = "Hidden player"

type matchPage struct{ ranks.Match }

func MatchJSON(store *ranks.Store, r *request.Request) (ranks.Match, error) {
	id, err := ranks.ParseMatchID(r.PathValue("id"))
	if err != nil {
		return ranks.Match{}, errNoMatch
	}
	match, err := store.Match(id)
	return match, ifMissing(err, errNoMatch)
}

func Match(store *ranks.Store, r *request.Request) (Page, error) {
	match, err := MatchJSON(store, r)
	return matchPage{match}, err
}

func (p matchPage) Head() Head {
	h := Head{Title: p.Map + " · " + format.Date(p.Start), Section: "/matches", Description: outcome(p.MatchRow)}
	if p.RedChance != nil {
		chance := format.NewOdds(*p.RedChance)
		h.Description += fmt.Sprintf(" The chances were red %d%%, blue %d%%.", chance.Red, chance.Blue)
	}
	if p.Best != "" {
		h.Description += " Best player: " + format.Plain(p.Best) + "."
	}
	return h
}

// outcome is how a match ended, as a sentence.
func outcome(m ranks.MatchRow) string {
	red, blue := format.Score(m.TeamScores[0]), format.Score(m.TeamScores[1])
	switch {
	case !m.TeamGame:
		return m.GameType + " with " + format.Plural(m.Humans, "player", "players") + "."
	case m.Winner == balancer.Red:
		return "Red won " + red + ":" + blue + "."
	case m.Winner == balancer.Blue:
		return "Blue won " + blue + ":" + red + "."
	case m.PlayedOut:
		return "A draw at " + red + ":" + blue + "."
	}
	return "Cut short at " + red + ":" + blue + "."
}

func (p matchPage) Outcome() string { return outcome(p.MatchRow) }

// side is one table of a scoreboard.
type side struct {
	Class, Label string // Class is empty for those on no team
	Won          bool
	Lines        []ranks.RatedLine
}

func (p matchPage) Sides() []side {
	if !p.TeamGame {
		return []side{{Label: "Scoreboard", Lines: p.Players}}
	}
	sides := []side{
		balancer.NoTeam: {Label: "On no team"},
		balancer.Red:    {Class: "red", Label: "Red", Won: p.Winner == balancer.Red},
		balancer.Blue:   {Class: "blue", Label: "Blue", Won: p.Winner == balancer.Blue},
	}
	for _, line := range p.Players {
		sides[line.Team].Lines = append(sides[line.Team].Lines, line)
	}
	if sides[balancer.NoTeam].Lines != nil {
		sides = append(sides, sides[balancer.NoTeam])
	}
	return sides[balancer.Red:]
}

func (p matchPage) Chart() *chart.Chart {
	if len(p.Timeline) == 0 {
		return nil
	}
	series := []chart.Series{{Name: "Red", Class: "red", Steps: true}, {Name: "Blue", Class: "blue", Steps: true}}
	if !p.TeamGame {
		series = series[:min(2, len(p.Players))]
		for i := range series {
			series[i].Name = format.Plain(p.Players[i].Name)
			if p.Players[i].Hidden {
				series[i].Name = hiddenName
			}
		}
	}
	last := p.Timeline[len(p.Timeline)-1]
	last.Seconds = max(last.Seconds, p.Seconds)
	for _, point := range slices.Concat([]ranks.ScorePoint{{}}, p.Timeline, []ranks.ScorePoint{last}) {
		for i := range series {
			series[i].Points = append(series[i].Points, chart.Point{X: point.Seconds, Y: point.Scores[i]})
		}
	}
	least, greatest := chart.Extent(series...)
	return chart.New(chart.Clock(greatest.X), chart.Numbers(least.Y, greatest.Y, ""), series...)
}
