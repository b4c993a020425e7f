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

// MatchJSON loads everything that is public about one match.
func MatchJSON(store *ranks.Store, r *request.Request) (ranks.Match, error) {
	id, err := ranks.ParseMatchID(r.PathValue("id"))
	if err != nil {
		return ranks.Match{}, errNoMatch
	}
	match, err := store.Match(id)
	return match, replaceNotFound(err, errNoMatch)
}

// Match loads the page of one match.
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

// outcome says in a sentence how a match ended.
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

// clockSeconds converts seconds on the game's clock, which runs fast, to real seconds.
func (p matchPage) clockSeconds(seconds float64) float64 {
	return seconds * p.ClockSeconds / max(p.Seconds, 1)
}

func playerRef(l ranks.RatedLine) ranks.PlayerRef {
	return ranks.PlayerRef{ID: l.ID, Name: l.Name, Hidden: l.Hidden, Bot: l.Bot}
}

// A scoreLine is one player's row of a scoreboard. It embeds only one struct, because templates are slow to find fields in nested ones.
type scoreLine struct {
	ranks.Line
	Stats                      ranks.PlayerStats
	RatingBefore, RatingChange float64
	victims                    []int
	Player                     ranks.PlayerRef
	index                      int // in Match.Players
}

func (l scoreLine) Count(stat ranks.Stat) int {
	n, _ := l.Stats.Get(stat)
	return n
}

func (l scoreLine) WeaponTable() *weaponTable { return newWeaponTable(l.Stats.Weapons) }

func (l scoreLine) NonZeroCounts() []ranks.Count {
	return slices.DeleteFunc(l.Stats.Known(), func(c ranks.Count) bool { return c.Value == 0 })
}

// A teamTable is the part of a scoreboard for one team, or for those on no team.
type teamTable struct {
	Class, Label string // Class is the CSS class, and is empty for those on no team
	Clan         string
	Won          bool
	Lines        []scoreLine
}

func (p matchPage) Teams() []teamTable {
	teams := []teamTable{{Label: "Scoreboard"}}
	if p.TeamGame {
		teams = []teamTable{
			{Class: "red", Label: "Red", Clan: p.Clans[0], Won: p.Winner == balancer.Red},
			{Class: "blue", Label: "Blue", Clan: p.Clans[1], Won: p.Winner == balancer.Blue},
			{Label: "On no team"},
		}
	}
	for i, line := range p.Players {
		s := &teams[len(teams)-1]
		if p.TeamGame && line.Team != balancer.NoTeam {
			s = &teams[line.Team.Index()]
		}
		s.Lines = append(s.Lines, scoreLine{
			Line: line.Line, Stats: line.PlayerStats, RatingBefore: line.RatingBefore, RatingChange: line.RatingChange,
			victims: line.Victims, Player: playerRef(line), index: i,
		})
	}
	return slices.DeleteFunc(teams, func(s teamTable) bool { return s.Class == "" && s.Lines == nil })
}

var objectives = []ranks.Stat{
	ranks.Captures, ranks.Assists, ranks.Returns, ranks.Goals, ranks.NodesBuilt, ranks.NodesDestroyed, ranks.Cores,
	ranks.Objectives, ranks.RoundsWon,
}

// Columns returns the objectives that the log records. They are the same for every player.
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
			series[i].Name = format.PlayerName(playerRef(p.Players[i]))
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
