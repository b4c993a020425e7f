package web

import (
	"net/http"

	"github.com/fairfrag/fairfrag/docs"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/live"
	"github.com/fairfrag/fairfrag/web/internal/pages"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

func (s *Site) addRoutes(files assets) {
	s.menu = []menuItem{
		{"Ranks", "/"}, {"Matches", "/matches"}, {"Clans", "/clans"}, {"Maps", "/maps"}, {"Weapons", "/weapons"},
		{"Records", "/records"}, {"Fairness", "/fairness"}, {"Live", "/live"},
	}
	s.handlePage("/{$}", "board.html", pages.Leaderboard)
	s.handlePage("/players", "board.html", pages.Leaderboard)
	s.handlePage("/players/{id}", "player.html", pages.Player)
	s.handlePage("/players/{id}/versus", "opponents.html", pages.Opponents)
	s.handlePage("/players/{id}/versus/{other}", "versus.html", pages.Versus)
	s.handlePage("/matches", "matches.html", pages.Matches)
	s.handlePage("/matches/{id}", "match.html", pages.Match)
	s.handlePage("/evenings", "evening.html", pages.Evening)
	s.handlePage("/evenings/{date}", "evening.html", pages.Evening)
	s.handlePage("/maps", "maps.html", pages.Maps)
	s.handlePage("/weapons", "weapons.html", pages.Weapons)
	s.handlePage("/records", "records.html", pages.Records)
	s.handlePage("/winners", "winners.html", pages.Winners)
	s.handlePage("/clans", "clans.html", pages.Clans)
	s.handlePage("/clans/{tag}", "clan.html", pages.Clan)
	s.handlePage("/fairness", "fairness.html", pages.Fairness)
	s.handlePage("/live", "live.html", func(*ranks.Store, *request.Request) (pages.Page, error) { return pages.Live(s.live.Servers()), nil })
	s.handlePage("/help", "manual.html", manualLoader(docs.Players, "What to type in the game, and how the teams are kept fair."))
	s.handlePage("/api", "manual.html", manualLoader(docs.API, "Everything that these pages show, for your own site, bot or spreadsheet."))

	handleList(s, "/api/ranks", pages.RanksJSON)
	handleList(s, "/api/matches", pages.MatchesJSON)
	handleList(s, "/api/clans", pages.ClansJSON)
	handleList(s, "/api/maps", pages.MapsJSON)
	handleList(s, "/api/winners", pages.WinnersJSON)
	handleJSON(s, "/api/weapons", pages.WeaponsJSON)
	handleJSON(s, "/api/records", pages.RecordsJSON)
	handleJSON(s, "/api/evenings", pages.EveningJSON)
	handleJSON(s, "/api/evenings/{date}", pages.EveningJSON)
	handleJSON(s, "/api/players/{id}/versus/{other}", pages.VersusJSON)
	handleJSON(s, "/api/players/{id}", pages.PlayerJSON)
	handleJSON(s, "/api/matches/{id}", pages.MatchJSON)
	handleJSON(s, "/api/clans/{tag}", pages.ClanJSON)
	handleJSON(s, "/api/fairness", pages.FairnessJSON)
	handleJSON(s, "/api/overview", func(store *ranks.Store, _ *request.Request) (ranks.Overview, error) { return store.Overview() })
	handleJSON(s, "/api/live", func(*ranks.Store, *request.Request) ([]live.Server, error) { return s.live.Servers(), nil })

	s.handle("/ranks.csv", s.serveCSV)
	s.handle("/static/{name}", files.serve)
	s.mux.Handle("GET /live/ws", s.live.HTMLFeed())
	s.mux.Handle("GET /api/live/ws", s.live.JSONFeed())
}

// MountLobby adds the page /lobby, and serves its WebSocket at /lobby/ws. Call it before the Site starts serving.
func (s *Site) MountLobby(socket http.Handler) {
	s.menu = append(s.menu, menuItem{"Lobby", "/lobby"})
	s.handlePage("/lobby", "lobby.html", func(*ranks.Store, *request.Request) (pages.Page, error) {
		return pages.Head{
			Title: "Lobby", Description: "Gather for a pickup game, get fair teams, and click to join.",
			Section: "/lobby", Style: "lobby.css", Script: "lobby.js",
		}, nil
	})
	s.mux.Handle("GET /lobby/ws", socket)
}
