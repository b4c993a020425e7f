package pages

import (
	"fmt"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/chart"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// How much of a player's long lists their page shows. The API has the rest.
const (
	recentMatches = 10
	shownMaps     = 8
	shownNames    = 12
)

// errNoPlayer is the same for a hidden player as for one who never was.
var errNoPlayer = request.NotFound("There is no such player. A player's address ends in their ID, not their name: search for the name to find it.")

type playerPage struct {
	ranks.Profile
	Ranked int // everyone who has a rank
	Recent ranks.MatchList
}

func PlayerJSON(store *ranks.Store, r *request.Request) (ranks.Profile, error) {
	id, err := ranks.ParsePlayerID(r.PathValue("id"))
	if err != nil {
		return ranks.Profile{}, errNoPlayer
	}
	profile, err := store.Player(id)
	return profile, ifMissing(err, errNoPlayer)
}

func Player(store *ranks.Store, r *request.Request) (_ Page, err error) {
	var p playerPage
	if p.Profile, err = PlayerJSON(store, r); err != nil {
		return p, err
	}
	overview, err := store.Overview()
	if err != nil {
		return p, err
	}
	p.Ranked = overview.Ranked
	p.ByMap = p.ByMap[:min(shownMaps, len(p.ByMap))]
	p.FormerNames = p.FormerNames[:min(shownNames, len(p.FormerNames))]
	p.Recent, err = store.Matches(ranks.MatchQuery{Player: p.ID, Page: ranks.Page{Limit: recentMatches}})
	return p, ifMissing(err, errNoPlayer)
}

func (p playerPage) Head() Head {
	return Head{
		Title:   format.Plain(p.Name),
		Section: "/",
		Description: fmt.Sprintf("%s · skill %s · rating %s · %s, %s won.",
			p.Standing(), format.Decimal(p.Skill), format.Whole(p.Rating), format.Plural(p.Games, "game", "games"), format.Share(p.Wins, p.Games)),
	}
}

func (p playerPage) Standing() string {
	if p.Rank == 0 {
		return format.Plural(p.GamesNeeded, "more game", "more games") + " to a rank"
	}
	return "Rank " + format.Count(int(p.Rank)) + " of " + format.Count(p.Ranked)
}

func (p playerPage) TimePlayed() string {
	if minutes := int(p.Seconds / 60); minutes < 120 {
		return format.Plural(minutes, "minute", "minutes")
	}
	return format.Count(int(p.Seconds/3600)) + " hours"
}

func (p playerPage) KillsPerDeath() float64 { return float64(p.Kills) / float64(max(p.Deaths, 1)) }

func (p playerPage) SkillChart() *chart.Chart {
	return p.chart(chart.Series{Name: "Skill", Class: "skill"}, func(h ranks.HistoryPoint) float64 { return h.Skill })
}

func (p playerPage) RatingChart() *chart.Chart {
	return p.chart(chart.Series{Name: "Rating", Class: "rating"}, func(h ranks.HistoryPoint) float64 { return h.Rating })
}

func (p playerPage) chart(series chart.Series, value func(ranks.HistoryPoint) float64) *chart.Chart {
	if len(p.History) == 0 {
		return nil
	}
	for _, h := range p.History {
		series.Points = append(series.Points, chart.Point{X: float64(h.Time.Unix()), Y: value(h)})
	}
	least, greatest := chart.Extent(series)
	return chart.New(chart.Dates(p.History[0].Time, p.History[len(p.History)-1].Time), chart.Numbers(least.Y, greatest.Y, ""), series)
}
