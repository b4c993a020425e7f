package web

import (
	"net/http"
	"strconv"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/pages"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// A loader returns the data for the response to a request.
type loader[T any] func(*ranks.Store, *request.Request) (T, error)

// handle registers a handler for GET requests. If it returns an error, it must not have written anything, and the error is sent.
func (s *Site) handle(pattern string, handler func(http.ResponseWriter, *http.Request) error) {
	s.mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		if err := handler(w, r); err != nil {
			s.sendError(w, r, err)
		}
	})
}

func (s *Site) newRequest(r *http.Request) *request.Request {
	return request.New(r, s.link(""), s.now())
}

// handlePage serves templates/file, rendered with what load returns.
func (s *Site) handlePage(pattern, file string, load loader[pages.Page]) {
	t := s.parse(file)
	s.handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		p, err := load(s.store, s.newRequest(r))
		if err == nil {
			s.sendPage(w, r, http.StatusOK, t, p)
		}
		return err
	})
}

// handleJSON serves what load returns as JSON.
func handleJSON[T any](s *Site, pattern string, load loader[T]) {
	s.handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		value, err := load(s.store, s.newRequest(r))
		if err == nil {
			s.sendJSON(w, r, http.StatusOK, value)
		}
		return err
	})
}

// handleList serves one page of a list as a JSON array, as the commands print it. The total and the next page go in headers.
func handleList[T any](s *Site, pattern string, load func(*ranks.Store, *request.Request) ([]T, request.Pager, error)) {
	s.handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		rows, pager, err := load(s.store, s.newRequest(r))
		if err != nil {
			return err
		}
		w.Header().Set("Access-Control-Expose-Headers", "Link, X-Total-Count")
		w.Header().Set("X-Total-Count", strconv.Itoa(pager.Total))
		if next := pager.Next(); next != "" {
			w.Header().Set("Link", "<"+next+`>; rel="next"`)
		}
		if rows == nil {
			rows = []T{}
		}
		s.sendJSON(w, r, http.StatusOK, rows)
		return nil
	})
}
