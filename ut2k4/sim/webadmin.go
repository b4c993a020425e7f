package sim

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"
)

// WebFault is a way for WebAdmin to misbehave.
type WebFault int

// The faults.
const (
	Healthy WebFault = iota
	Hang             // takes requests and says nothing, until the fault changes
	Refuse           // closes each connection at once
	CutOff           // acts on a request, and closes the connection before the page is complete
	Denied           // the account has lost its rights
)

// SetWebFault makes WebAdmin misbehave until it is set to Healthy again.
func (s *Server) SetWebFault(fault WebFault) {
	defer s.enter()()
	s.web.fault = fault
	s.web.wake()
}

// Quirks are ways in which real servers' WebAdmin differs from that of a stock English build 3369 on Windows.
type Quirks struct {
	IgnoresPost  bool // as reported of the 64-bit Linux build: the fields of a POST have no effect
	ConsoleLines int  // UTServerAdminSpectator.ReceivedMsgMax less one; 31 by default
	Translated   bool // every localized string is in German
}

// webServer is UWeb's state.
type webServer struct {
	fault    WebFault
	inFlight int
	changed  chan struct{} // closed to let go of the requests that hang
}

func (w *webServer) wake() {
	if w.changed != nil {
		close(w.changed)
		w.changed = nil
	}
}

type reply struct {
	status int
	page   []byte
}

var errNoAnswer = errors.New("simulated WebAdmin closed the connection without an answer")

// ServeHTTP serves WebAdmin under /ServerAdmin/. As in the game, a reply has no length and ends when the connection closes.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, err := s.request(r)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	answer.setHeaders(w.Header())
	w.Header().Set("Transfer-Encoding", "identity") // net/http then neither counts nor chunks
	w.WriteHeader(answer.status)
	_, _ = w.Write(answer.page) // the game does not notice a client that has gone either
}

// RoundTrip is ServeHTTP without a socket: with the Server as its Transport, an http.Client works inside testing/synctest.
func (s *Server) RoundTrip(r *http.Request) (*http.Response, error) {
	answer, err := s.request(r)
	if err != nil {
		return nil, err
	}
	response := &http.Response{
		StatusCode: answer.status, Status: http.StatusText(answer.status), Header: http.Header{}, Request: r,
		ContentLength: -1, Close: true, Body: io.NopCloser(bytes.NewReader(answer.page)),
	}
	answer.setHeaders(response.Header)
	return response, nil
}

func (a reply) setHeaders(h http.Header) {
	h.Set("Server", "UnrealEngine UWeb Web Server Build 3369")
	h.Set("Content-Type", "text/html")
	if a.status == http.StatusUnauthorized {
		h.Set("WWW-Authenticate", `basic realm="UT Remote Admin Server"`)
	}
}

func (s *Server) request(r *http.Request) (reply, error) {
	s.countRequest(1)
	defer s.countRequest(-1)
	var body []byte
	if r.Body != nil {
		defer r.Body.Close()
		var err error
		if body, err = io.ReadAll(io.LimitReader(r.Body, maxLineLength+3)); err != nil {
			return reply{}, err
		}
	}
	time.Sleep(s.cfg.Latency)
	answer, hang := s.respond(r, string(body))
	if hang != nil {
		select {
		case <-hang:
		case <-r.Context().Done():
			return reply{}, context.Cause(r.Context())
		}
	}
	if answer.status == 0 {
		return reply{}, errNoAnswer
	}
	return answer, nil
}

func (s *Server) countRequest(change int) {
	defer s.enter()()
	s.web.inFlight += change
	s.stats.Requests += max(change, 0)
	s.stats.MaxInFlight = max(s.stats.MaxInFlight, s.web.inFlight)
}

// respond returns the reply or, where there will be none, perhaps a channel on which to wait before hanging up.
func (s *Server) respond(r *http.Request, body string) (reply, <-chan struct{}) {
	defer s.enter()()
	switch {
	case s.web.fault == Refuse || s.closed:
		return reply{}, nil
	case s.web.fault == Hang || s.level == nil:
		if s.web.changed == nil {
			s.web.changed = make(chan struct{})
		}
		return reply{}, s.web.changed
	}
	status, page := s.level.route(r, body)
	if s.web.fault == CutOff {
		page = page[:len(page)*2/3]
	}
	return reply{status, appendLatin1(nil, page)}, nil
}

// route is WebConnection and UTServerAdmin.Query. Past the password, every failure is a page with status 200.
func (l *level) route(r *http.Request, body string) (status int, page string) {
	name, found := strings.CutPrefix(r.URL.Path, "/ServerAdmin/")
	if !found {
		return errorPage(http.StatusNotFound)
	}
	variables := form{}
	variables.decode(r.URL.RawQuery)
	if r.Method == http.MethodPost && r.ContentLength > 0 && !l.s.cfg.IgnoresPost { // without a length the body is never read
		if !strings.EqualFold(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded") {
			return errorPage(http.StatusBadRequest)
		}
		variables.decode(body)
	}
	if _, password, _ := r.BasicAuth(); password == "" || password != l.s.cfg.AdminPassword {
		return errorPage(http.StatusUnauthorized)
	}
	query, found := pages[strings.ToLower(name)]
	switch {
	case !found:
		return http.StatusOK, messagePage(l.localized("Error", "Fehler"), "Page not found!")
	case l.travelIn > 0:
		return http.StatusOK, messagePage(l.localized("Please Wait", "Bitte warten"),
			l.localized("The map changes in 10 - 15 seconds.", "Die Karte wechselt in 10-15 Sekunden."))
	case l.s.web.fault == Denied:
		return http.StatusOK, messagePage(l.localized("Access Denied", "Kein Zugriff"),
			l.localized("Your privileges are not sufficient.", "Ihre Rechte reichen nicht aus."))
	}
	return http.StatusOK, query(l, variables)
}
