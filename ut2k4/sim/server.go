// Package sim simulates a UT2004 dedicated server for tests and demos. It writes real stats logs, serves WebAdmin,
// runs a Go version of fairfrag's mutator, and records the true results to check against.
// It was written from the game's script, and shares no code with what it tests.
//
// Time passes only in [Server.Advance], and the same seed and calls always give the same matches.
//
// The data types are aliases. Their fields are documented in package model, which
// "go doc -all github.com/fairfrag/fairfrag/ut2k4/sim/internal/model" prints.
package sim

import (
	"net/http"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/crowd"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/engine"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/mutator"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/uweb"
)

// Server is one simulated game server. It is safe for concurrent use.
type Server struct {
	mu     flushingMutex
	engine *engine.Engine
	crowd  *crowd.Crowd
	web    *uweb.Server
	links  sync.WaitGroup // the goroutines of the mutator's connections
}

// flushingMutex guards a server. It flushes the engine on Unlock,
// so that whatever was done under the lock has reached the log and the bridge afterwards.
type flushingMutex struct {
	sync.Mutex
	engine *engine.Engine
}

func (m *flushingMutex) Unlock() {
	m.engine.Flush()
	m.Mutex.Unlock()
}

// New starts a server on its first map.
func New(cfg Config) *Server {
	cfg = cfg.withDefaults()
	e := cfg.newEngine()
	s := &Server{mu: flushingMutex{engine: e}, engine: e, crowd: crowd.New(e, cfg.People, cfg.Chatter)}
	s.web = uweb.New(uweb.Config{
		Quirks: cfg.Quirks, Password: cfg.AdminPassword, Latency: cfg.Latency,
		Lock: &s.mu, Game: func() *game.Game { return e.Game }, Stats: &e.Stats,
	})
	e.Bridge = mutator.Config{Bridge: cfg.Bridge, Lock: &s.mu, Goroutines: &s.links}
	e.OnLoad = s.web.DropWaiting

	s.mu.Lock()
	defer s.mu.Unlock()
	s.crowd.SetSize(cfg.Crowd)
	e.Load()
	return s
}

// Advance lets d pass on the server's clock. The game is played in steps of one second.
func (s *Server) Advance(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.engine.Advance(d)
}

// Close shuts the server down as an admin would. It returns the first error that writing the logs has met.
func (s *Server) Close() error {
	defer s.links.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.web.Close()
	return s.engine.Close()
}

// State returns a snapshot of the server.
func (s *Server) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.engine.State()
}

// Stats returns the counts so far.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.engine.Stats
}

// TakeEvents returns the events since the last call. If there were many thousands, the oldest are missing.
func (s *Server) TakeEvents() []Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	events := s.engine.Events
	s.engine.Events = nil
	return events
}

// TakeMatches returns the matches that have ended, or been cut short, since the last call.
func (s *Server) TakeMatches() []Match {
	s.mu.Lock()
	defer s.mu.Unlock()
	matches := s.engine.Matches
	s.engine.Matches = nil
	return matches
}

// ServeHTTP serves WebAdmin under /ServerAdmin/. As in the game, a response has no length and ends when the connection closes.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.web.ServeHTTP(w, r) }

// RoundTrip serves WebAdmin without a socket. An http.Client with the Server as its Transport works inside testing/synctest.
func (s *Server) RoundTrip(r *http.Request) (*http.Response, error) { return s.web.RoundTrip(r) }
