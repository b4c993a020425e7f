package sim

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/console"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
)

// MapsOf returns a map list for these game types, or for all the stock ones if none is named.
func MapsOf(types ...GameType) []Map { return model.MapsOf(types...) }

// withGame calls act under the lock, unless the server is between two maps.
func (s *Server) withGame(act func(*game.Game)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.engine.Game != nil {
		act(s.engine.Game)
	}
}

// StartMatch ends the wait for players, or the warm-up, at once.
func (s *Server) StartMatch() { s.withGame((*game.Game).SkipWait) }

// EndMatch ends a running match with its current score, as a map's trigger can. The next map follows half a minute later.
func (s *Server) EndMatch() { s.withGame(func(g *game.Game) { g.ForceEnd("triggered") }) }

// ChangeMap goes to the next map in the list, as after a vote. WebAdmin shows "Please Wait" for 4 seconds,
// and does not answer for 8 more. Then the humans start to come back.
func (s *Server) ChangeMap() { s.withGame((*game.Game).Travel) }

// Crash stops the server at once, leaving its log unfinished. It is back on the next map 8 seconds later, and the humans follow.
func (s *Server) Crash() { s.withGame(func(*game.Game) { s.engine.Crash() }) }

// Console runs a line as an admin at the server's own console, and returns its output.
func (s *Server) Console(line string) (output string) {
	s.withGame(func(g *game.Game) { output = console.Run(g, line) })
	return output
}

// SetWebFault makes WebAdmin fail in the given way, until it is set to Healthy again.
func (s *Server) SetWebFault(fault WebFault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.web.SetFault(fault)
}
