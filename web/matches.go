package web

import (
	"net/http"

	"github.com/fairfrag/fairfrag/ranks"
)

type matchesPage struct {
	ranks.MatchList
	Pager    pager
	GameType string
	Types    []tab
	Player   *ranks.Standing // whose matches these are, if one player's
	Stored   int             // matches in the whole database
}

func (s *Site) matches(r *http.Request, size int) (matchesPage, error) {
	overview, err := s.store.Overview()
	if err != nil {
		return matchesPage{}, err
	}
	q := s.query(r)
	p := matchesPage{Pager: q.pager(size), GameType: q.gameType(overview.GameTypes), Stored: overview.Matches}
	player := q.text("player")
	if q.err != nil {
		return p, q.err
	}
	p.Types = q.typeTabs(overview.GameTypes, p.GameType)
	wanted := ranks.MatchQuery{GameType: p.GameType, Page: p.Pager.rows()}
	if player != "" {
		if p.Player, err = s.standing(player); err != nil {
			return p, err
		}
		wanted.Player = p.Player.ID
	}
	p.MatchList, err = s.store.Matches(wanted)
	p.Pager.Total = p.Total
	return p, ifMissing(err, errNoPlayer)
}

// standing finds a player's name without the cost of their whole profile.
func (s *Site) standing(text string) (*ranks.Standing, error) {
	id, err := ranks.ParsePlayerID(text)
	if err != nil || id == 0 { // without an ID, Lookup would go by the empty name
		return nil, errNoPlayer
	}
	found, err := s.store.Lookup([]ranks.Who{{ID: id}}, "", s.now())
	if err != nil {
		return nil, err
	}
	if !found[0].Known || found[0].Hidden {
		return nil, errNoPlayer
	}
	return &found[0], nil
}

func (s *Site) matchesPage(r *http.Request) (matchesPage, error) {
	p, err := s.matches(r, matchRows)
	if err != nil {
		return p, err
	}
	return p, p.Pager.exists()
}

func (s *Site) apiMatches(r *http.Request) ([]ranks.MatchRow, pager, error) {
	p, err := s.matches(r, apiRows)
	return p.Rows, p.Pager, err
}

func (p matchesPage) head() head {
	h := head{Title: "Matches", Section: "/matches", Description: plural(p.Total, "match", "matches") + "."}
	if p.Player != nil {
		h.Title = "Matches of " + plain(p.Player.Name)
	}
	if len(p.Rows) > 0 && p.Pager.Number == 1 {
		h.Description += " The latest: " + p.Rows[0].Map + ". " + outcome(p.Rows[0])
	}
	return h
}
