package web

import "net/http"

// MountLobby adds the page /lobby, and serves its WebSocket at /lobby/ws. Call it before the Site serves.
func (s *Site) MountLobby(socket http.Handler) {
	s.menu = append(s.menu, menuItem{"Lobby", "/lobby"})
	handlePage(s, "/lobby", "lobby.html", func(*http.Request) (lobbyPage, error) { return lobbyPage{}, nil })
	s.mux.Handle("GET /lobby/ws", socket)
}

type lobbyPage struct{}

func (lobbyPage) head() head {
	return head{
		Title: "Lobby", Description: "Gather for a pickup game, get fair teams, and click to join.",
		Section: "/lobby", Style: "lobby.css", Script: "lobby.js",
	}
}
