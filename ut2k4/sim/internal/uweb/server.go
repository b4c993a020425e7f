// Package uweb serves WebAdmin, as the game's packages UWeb and XWebAdmin do.
package uweb

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
)

// Config is what a Server needs from the game server.
type Config struct {
	model.Quirks
	Password string
	Latency  time.Duration

	Lock  sync.Locker       // guards the Server, and what the next two fields lead to
	Game  func() *game.Game // returns nil while a map loads
	Stats *model.Stats
}

// Server is WebAdmin. ServeHTTP and RoundTrip take Config.Lock themselves, and callers of the other methods must hold it.
type Server struct {
	cfg      Config
	fault    model.WebFault
	closed   bool
	inFlight int
	release  chan struct{} // closed to end the requests that hang
}

// New returns a healthy server.
func New(cfg Config) *Server { return &Server{cfg: cfg} }

// SetFault changes how requests fail, and ends those that hang.
func (s *Server) SetFault(fault model.WebFault) {
	s.fault = fault
	s.DropWaiting()
}

// Close makes the server refuse all requests.
func (s *Server) Close() {
	s.closed = true
	s.DropWaiting()
}

// DropWaiting closes the connections of the requests that hang.
func (s *Server) DropWaiting() {
	if s.release != nil {
		close(s.release)
		s.release = nil
	}
}

type response struct {
	status int // 0 if the connection is closed without a response
	page   []byte
}

func (r response) setHeaders(h http.Header) {
	h.Set("Server", "UnrealEngine UWeb Web Server Build 3369")
	h.Set("Content-Type", "text/html")
	if r.status == http.StatusUnauthorized {
		h.Set("WWW-Authenticate", `basic realm="UT Remote Admin Server"`)
	}
}

var errNoAnswer = errors.New("simulated WebAdmin closed the connection without an answer")

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	res, err := s.handle(r)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	res.setHeaders(w.Header())
	w.Header().Set("Transfer-Encoding", "identity") // makes net/http send neither a length nor chunks
	w.WriteHeader(res.status)
	_, _ = w.Write(res.page) // the game does not notice a client that has gone either
}

// RoundTrip implements http.RoundTripper.
func (s *Server) RoundTrip(r *http.Request) (*http.Response, error) {
	res, err := s.handle(r)
	if err != nil {
		return nil, err
	}
	header := http.Header{}
	res.setHeaders(header)
	return &http.Response{
		StatusCode: res.status, Status: http.StatusText(res.status), Header: header, Request: r,
		ContentLength: -1, Close: true, Body: io.NopCloser(bytes.NewReader(res.page)),
	}, nil
}

func (s *Server) handle(r *http.Request) (response, error) {
	s.countRequest(1)
	defer s.countRequest(-1)
	var body []byte
	if r.Body != nil {
		defer r.Body.Close()
		var err error
		if body, err = io.ReadAll(io.LimitReader(r.Body, maxBodyLength)); err != nil {
			return response{}, err
		}
	}
	time.Sleep(s.cfg.Latency)
	res, hang := s.respond(r, string(body))
	if hang != nil {
		select {
		case <-hang:
		case <-r.Context().Done():
			return response{}, context.Cause(r.Context())
		}
	}
	if res.status == 0 {
		return response{}, errNoAnswer
	}
	return res, nil
}

// countRequest is called with 1 when a request begins, and with -1 when it ends.
func (s *Server) countRequest(change int) {
	s.cfg.Lock.Lock()
	defer s.cfg.Lock.Unlock()
	s.inFlight += change
	s.cfg.Stats.Requests += max(change, 0)
	s.cfg.Stats.MaxInFlight = max(s.cfg.Stats.MaxInFlight, s.inFlight)
}

// respond returns the response. For a request that hangs it returns none, and a channel that is closed when it is to end.
func (s *Server) respond(r *http.Request, body string) (response, <-chan struct{}) {
	s.cfg.Lock.Lock()
	defer s.cfg.Lock.Unlock()
	g := s.cfg.Game()
	switch {
	case s.fault == model.Refuse || s.closed:
		return response{}, nil
	case s.fault == model.Hang || g == nil:
		if s.release == nil {
			s.release = make(chan struct{})
		}
		return response{}, s.release
	}
	status, page := s.route(site{g, s.cfg.Translated}, r, body)
	if s.fault == model.CutOff {
		page = page[:len(page)*2/3]
	}
	return response{status, script.AppendLatin1(nil, page)}, nil
}

// route is WebConnection and UTServerAdmin.Query. Once the password is accepted, every failure is a page with status 200.
func (s *Server) route(site site, r *http.Request, body string) (status int, page string) {
	name, found := strings.CutPrefix(r.URL.Path, "/ServerAdmin/")
	if !found {
		return errorPage(http.StatusNotFound)
	}
	variables := form{}
	variables.decode(r.URL.RawQuery)
	if r.Method == http.MethodPost && r.ContentLength > 0 && !s.cfg.IgnoresPost { // the game reads no body that has no length
		if !strings.EqualFold(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded") {
			return errorPage(http.StatusBadRequest)
		}
		variables.decode(body)
	}
	if _, password, _ := r.BasicAuth(); password == "" || password != s.cfg.Password {
		return errorPage(http.StatusUnauthorized)
	}
	render, found := pages[strings.ToLower(name)]
	switch {
	case !found:
		return http.StatusOK, messagePage(site.localized("Error", "Fehler"), "Page not found!")
	case site.g.TravelIn > 0:
		return http.StatusOK, messagePage(site.localized("Please Wait", "Bitte warten"),
			site.localized("The map changes in 10 - 15 seconds.", "Die Karte wechselt in 10-15 Sekunden."))
	case s.fault == model.Denied:
		return http.StatusOK, messagePage(site.localized("Access Denied", "Kein Zugriff"),
			site.localized("Your privileges are not sufficient.", "Ihre Rechte reichen nicht aus."))
	}
	return http.StatusOK, render(site, variables)
}
