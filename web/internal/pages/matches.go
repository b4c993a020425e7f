package pages

import (
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

type matchesPage struct {
	ranks.MatchList
	Pager    request.Pager
	GameType string
	Types    []request.Tab
	Player   *ranks.Standing // whose matches these are, if one player's
	Stored   int             // matches in the whole database
}

func listMatches(store *ranks.Store, r *request.Request, size int) (matchesPage, error) {
	overview, err := store.Overview()
	if err != nil {
		return matchesPage{}, err
	}
	p := matchesPage{Pager: r.Pager(size), GameType: gameType(r, overview.GameTypes), Stored: overview.Matches}
	player := r.Text("player")
	if r.Err != nil {
		return p, r.Err
	}
	p.Types = typeTabs(r, overview.GameTypes, p.GameType)
	wanted := ranks.MatchQuery{GameType: p.GameType, Page: p.Pager.Rows()}
	if player != "" {
		if p.Player, err = findStanding(store, r, player); err != nil {
			return p, err
		}
		wanted.Player = p.Player.ID
	}
	p.MatchList, err = store.Matches(wanted)
	p.Pager.Total = p.Total
	return p, ifMissing(err, errNoPlayer)
}

// standing finds a player's name without the cost of their whole profile.
func findStanding(store *ranks.Store, r *request.Request, text string) (*ranks.Standing, error) {
	id, err := ranks.ParsePlayerID(text)
	if err != nil || id == 0 { // without an ID, Lookup would go by the empty name
		return nil, errNoPlayer
	}
	found, err := store.Lookup([]ranks.Who{{ID: id}}, "", r.Now)
	if err != nil {
		return nil, err
	}
	if !found[0].Known || found[0].Hidden {
		return nil, errNoPlayer
	}
	return &found[0], nil
}

func Matches(store *ranks.Store, r *request.Request) (Page, error) {
	p, err := listMatches(store, r, matchRows)
	if err != nil {
		return p, err
	}
	return p, p.Pager.Exists()
}

func MatchesJSON(store *ranks.Store, r *request.Request) ([]ranks.MatchRow, request.Pager, error) {
	p, err := listMatches(store, r, apiRows)
	return p.Rows, p.Pager, err
}

func (p matchesPage) Head() Head {
	h := Head{Title: "Matches", Section: "/matches", Description: format.Plural(p.Total, "match", "matches") + "."}
	if p.Player != nil {
		h.Title = "Matches of " + format.Plain(p.Player.Name)
	}
	if len(p.Rows) > 0 && p.Pager.Number == 1 {
		h.Description += " The latest: " + p.Rows[0].Map + ". " + outcome(p.Rows[0])
	}
	return h
}
