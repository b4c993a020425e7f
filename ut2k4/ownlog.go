package ut2k4

import (
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// ownLogs returns the open logs that may be this server's. byPort is true if they were picked by the server's port.
func (s *Sidecar) ownLogs() (own []statslog.Live, byPort bool) {
	if s.opts.Logs == nil {
		return nil, false
	}
	return statslog.OwnLogs(s.opts.Logs(), s.opts.Address)
}

// ownLog returns the server's open log, or the zero value. If the port does not identify one log,
// it takes the one that lists these players.
func (s *Sidecar) ownLog(players []referee.Player) statslog.Live {
	own, byPort := s.ownLogs()
	if !byPort || len(own) > 1 {
		own = slices.DeleteFunc(own, func(log statslog.Live) bool { return !listsSamePlayers(log, players) })
	}
	if len(own) != 1 {
		return statslog.Live{}
	}
	return own[0]
}

func listsSamePlayers(log statslog.Live, players []referee.Player) bool {
	playing := slices.DeleteFunc(slices.Clone(players), func(p referee.Player) bool { return p.Bot || p.Spectator })
	return len(playing) > 0 && len(playing) == len(log.Players) && !slices.ContainsFunc(log.Players, func(logged statslog.LivePlayer) bool {
		return logged.Name != "" && !slices.ContainsFunc(playing, func(p referee.Player) bool { return p.Name == logged.Name })
	})
}
