package web

import (
	"encoding/json"
	"net/http"
	"strconv"
)

// apiPage is the short guide at /api.
type apiPage struct{}

func (apiPage) head() head {
	return head{Title: "JSON API", Description: "Ranks, players, matches, clans and live servers as JSON."}
}

// handleJSON serves what load returns at pattern.
func handleJSON[T any](s *Site, pattern string, load func(*http.Request) (T, error)) {
	s.mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		value, err := load(r)
		if err != nil {
			s.fail(w, r, err)
			return
		}
		s.sendJSON(w, r, http.StatusOK, value)
	})
}

// handleList serves one page of a list as a bare array, which is what the commands print. The paging goes in headers.
func handleList[T any](s *Site, pattern string, load func(*http.Request) ([]T, pager, error)) {
	s.mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		rows, pages, err := load(r)
		if err != nil {
			s.fail(w, r, err)
			return
		}
		w.Header().Set("Access-Control-Expose-Headers", "Link, X-Total-Count")
		w.Header().Set("X-Total-Count", strconv.Itoa(pages.Total))
		if next := pages.Next(); next != "" {
			w.Header().Set("Link", "<"+next+`>; rel="next"`)
		}
		if rows == nil {
			rows = []T{}
		}
		s.sendJSON(w, r, http.StatusOK, rows)
	})
}

func (s *Site) sendJSON(w http.ResponseWriter, r *http.Request, status int, value any) {
	body, err := json.Marshal(value)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Access-Control-Allow-Origin", "*") // public data, for a clan's own site to show
	respond(w, status, "application/json", append(body, '\n'))
}
