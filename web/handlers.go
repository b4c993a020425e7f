package web

import (
	"net/http"
	"strconv"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/pages"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// loader gets the data that answers a request.
type loader[T any] func(*ranks.Store, *request.Request) (T, error)

// handle serves pattern with answer, or with the error that it returns before it has written anything.
func (s *Site) handle(pattern string, answer func(http.ResponseWriter, *http.Request) error) {
	s.mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		if err := answer(w, r); err != nil {
			s.fail(w, r, err)
		}
	})
}

func (s *Site) read(r *http.Request) *request.Request { return request.New(r, s.link(""), s.now()) }

// handlePage serves templates/file, filled with what load returns.
func (s *Site) handlePage(pattern, file string, load loader[pages.Page]) {
	t := s.parse(file)
	s.handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		p, err := load(s.store, s.read(r))
		if err == nil {
			s.sendPage(w, r, http.StatusOK, t, p)
		}
		return err
	})
}

func handleJSON[T any](s *Site, pattern string, load loader[T]) {
	s.handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		value, err := load(s.store, s.read(r))
		if err == nil {
			s.sendJSON(w, r, http.StatusOK, value)
		}
		return err
	})
}

// handleList serves one page of a list as a bare array, which is what the commands print. The paging goes in headers.
func handleList[T any](s *Site, pattern string, load func(*ranks.Store, *request.Request) ([]T, request.Pager, error)) {
	s.handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		rows, pager, err := load(s.store, s.read(r))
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
