package web

import (
	"net/http"

	"github.com/fairfrag/fairfrag/ranks"
)

// menuItem is a link at the top of every page.
type menuItem struct{ Label, Path string }

func (s *Site) routes() {
	s.menu = []menuItem{
		{"Ranks", "/"}, {"Matches", "/matches"}, {"Clans", "/clans"}, {"Live", "/live"}, {"Fairness", "/fairness"},
	}
	handlePage(s, "/{$}", "board.html", s.boardPage)
	handlePage(s, "/players", "board.html", s.boardPage)
	handlePage(s, "/players/{id}", "player.html", s.playerPage)
	handlePage(s, "/matches", "matches.html", s.matchesPage)
	handlePage(s, "/matches/{id}", "match.html", s.matchPage)
	handlePage(s, "/clans", "clans.html", s.clansPage)
	handlePage(s, "/clans/{tag}", "clan.html", s.clanPage)
	handlePage(s, "/live", "live.html", s.livePage)
	handlePage(s, "/fairness", "fairness.html", s.fairnessPage)
	handlePage(s, "/api", "api.html", func(*http.Request) (apiPage, error) { return apiPage{}, nil })

	handleList(s, "/api/ranks", s.apiRanks)
	handleList(s, "/api/matches", s.apiMatches)
	handleList(s, "/api/clans", s.apiClans)
	handleJSON(s, "/api/players/{id}", s.profile)
	handleJSON(s, "/api/matches/{id}", s.match)
	handleJSON(s, "/api/clans/{tag}", s.apiClan)
	handleJSON(s, "/api/fairness", s.apiFairness)
	handleJSON(s, "/api/overview", func(*http.Request) (ranks.Overview, error) { return s.store.Overview() })
	handleJSON(s, "/api/live", func(*http.Request) ([]liveServer, error) { return s.live.current(), nil })

	s.mux.HandleFunc("GET /ranks.csv", s.serveSheet)
	s.mux.Handle("GET /live/ws", s.live.fragments)
	s.mux.Handle("GET /api/live/ws", s.live.objects)
	s.mux.HandleFunc("GET /static/{name}", s.serveAsset)
}
