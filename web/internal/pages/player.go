package pages

import (
	"fmt"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/chart"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// How many matches and former names a page shows. The API has the rest.
const (
	recentMatches    = 10
	shownFormerNames = 12
)

// errNoPlayer is the same for a hidden player as for one who does not exist.
var errNoPlayer = request.NotFound("There is no such player. A player's address ends in their ID, not their name: search for the name to find it.")

// findPlayer looks up a player by the text of their ID, which is much quicker than loading their profile.
func findPlayer(store *ranks.Store, r *request.Request, text string) (ranks.Standing, error) {
	id, err := ranks.ParsePlayerID(text)
	if err != nil || id == 0 { // given ID 0, Lookup would search by name instead
		return ranks.Standing{}, errNoPlayer
	}
	found, err := store.Lookup([]ranks.Who{{ID: id}}, "", r.Now)
	if err != nil {
		return ranks.Standing{}, err
	}
	if !found[0].Known || found[0].Hidden {
		return ranks.Standing{}, errNoPlayer
	}
	return found[0], nil
}

// PlayerData is a player's profile, which covers all time, and their statistics within the scope that was asked for.
type PlayerData struct {
	ranks.Profile
	ranks.Career
}

type playerPage struct {
	PlayerData
	Scope  scope
	Recent ranks.MatchList
}

func loadPlayer(store *ranks.Store, r *request.Request) (p playerPage, err error) {
	id, err := ranks.ParsePlayerID(r.PathValue("id"))
	if err != nil {
		return p, errNoPlayer
	}
	if p.Scope, err = readScope(store, r); err != nil {
		return p, err
	}
	if p.Profile, err = store.Player(id); err == nil {
		p.Career, err = store.Statistics().Career(id, p.Scope.Scope)
	}
	return p, replaceNotFound(err, errNoPlayer)
}

// PlayerJSON loads everything that is public about one player.
func PlayerJSON(store *ranks.Store, r *request.Request) (PlayerData, error) {
	p, err := loadPlayer(store, r)
	return p.PlayerData, err
}

// Player loads a player's page.
func Player(store *ranks.Store, r *request.Request) (Page, error) {
	p, err := loadPlayer(store, r)
	if err != nil {
		return p, err
	}
	p.FormerNames = p.FormerNames[:min(shownFormerNames, len(p.FormerNames))]
	p.Recent, err = store.Matches(ranks.MatchQuery{Player: p.ID, Page: ranks.Page{Limit: recentMatches}})
	return p, replaceNotFound(err, errNoPlayer)
}

func (p playerPage) Head() Head {
	return Head{
		Title:   format.PlainName(p.Name),
		Section: "/",
		Description: fmt.Sprintf("%s · skill %s · rating %s · %s, %s won.",
			p.RankText(), format.Decimal(p.Skill), format.Whole(p.Rating), format.Plural(p.Games, "game", "games"), format.PercentOf(p.Wins, p.Games)),
	}
}

func (p playerPage) RankText() string {
	if p.Rank == 0 {
		return format.Plural(p.GamesNeeded, "more game", "more games") + " to a rank"
	}
	return "Rank " + format.Count(int(p.Rank)) + " of " + format.Count(p.Scope.Overview.Ranked)
}

// Undecided counts the games that were cut short, so that the four outcomes add up to the games.
func (p playerPage) Undecided() int { return p.Games - p.Wins - p.Draws - p.Losses }

func (p playerPage) KillsPerDeath() string { return format.Ratio(fraction(p.Kills, p.Deaths)) }

// GamesInScope counts the games that the statistics cover.
func (p playerPage) GamesInScope() (int, error) {
	if !p.Scope.Filtered() {
		return p.Games, nil
	}
	return p.Scope.countMatches(p.ID)
}

func (p playerPage) WeaponTable() *weaponTable { return newWeaponTable(p.Weapons) }

// BestMap returns the map with the player's highest share of wins, or "" if no map has enough games and more wins than losses.
func (p playerPage) BestMap() string {
	const minGames = 5
	var best ranks.Figures
	for _, m := range p.ByMap {
		if m.Games >= minGames && m.Wins > m.Losses && m.Wins*max(best.Games, 1) > best.Wins*m.Games {
			best = m
		}
	}
	return best.Name
}

func (p playerPage) SkillChart() *chart.Chart {
	return p.chart(chart.Series{Name: "Skill", Class: "skill"}, func(h ranks.HistoryPoint) float64 { return h.Skill })
}

func (p playerPage) RatingChart() *chart.Chart {
	return p.chart(chart.Series{Name: "Rating", Class: "rating"}, func(h ranks.HistoryPoint) float64 { return h.Rating })
}

func (p playerPage) chart(series chart.Series, value func(ranks.HistoryPoint) float64) *chart.Chart {
	if len(p.History) < 2 {
		return nil
	}
	for _, h := range p.History {
		series.Points = append(series.Points, chart.Point{X: float64(h.Time.Unix()), Y: value(h)})
	}
	least, greatest := chart.Extent(series)
	return chart.New(chart.Dates(p.History[0].Time, p.History[len(p.History)-1].Time), chart.Numbers(least.Y, greatest.Y, ""), series)
}
