package ut2k4

import (
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/commands"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

// repeatInterval is for how long a public reply to "teams" is not repeated. A losing team tends to call all at once.
const repeatInterval = 15 * time.Second

// publicReply is a reply that everyone has read.
type publicReply struct {
	lines []string
	at    time.Time
}

// answer carries out a command, and returns who gave it and the reply, if any.
// isAsker finds the player in the roster. It is nil for the admin at WebAdmin's console.
func (s *Sidecar) answer(r commands.Request, isAsker func(referee.Player) bool) (asker referee.Player, lines []string) {
	s.mu.Lock()
	roster, handler := s.referee.Roster(), s.commands
	handler.Now, handler.RedChance = s.now(), s.view.RedChance
	if isAsker != nil {
		found := roster.Filter(func(p referee.Player) bool { return !p.Bot && isAsker(p) })
		if len(found) == 0 || roster.Phase == Offline {
			s.mu.Unlock()
			return asker, nil
		}
		r.Asker, r.Ambiguous = found[0], len(found) > 1
	}
	allowed, warn := s.throttle.Allow(s.now(), r)
	if allowed {
		s.status.Commands++
	} else {
		s.status.Throttled++
	}
	s.mu.Unlock()

	// The handler runs without the lock, because it may call the lobby, which calls the sidecar.
	switch {
	case allowed:
		s.opts.Log.Debug().Str("player", r.Asker.Name).Str("command", r.Word).Msg("command")
		lines = handler.Answer(r)
	case r.Word == "no": // a refusal to be moved must count, however many commands came before it
		handler.Answer(r)
	case warn && r.Private:
		lines = []string{"Too many commands. Wait a moment."}
	}
	if allowed && r.Word == "teams" && !r.Private && s.repeatsTeamsReply(lines) {
		return r.Asker, nil
	}
	return r.Asker, lines
}

// repeatsTeamsReply reports whether everyone has just read these lines. If not, it records them.
func (s *Sidecar) repeatsTeamsReply(lines []string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.Equal(lines, s.teamsReply.lines) && s.now().Sub(s.teamsReply.at) < repeatInterval {
		return true
	}
	s.teamsReply = publicReply{lines, s.now()}
	return false
}
