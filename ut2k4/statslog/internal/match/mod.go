package match

import "github.com/fairfrag/fairfrag/ut2k4/statslog/event"

// mod holds the rules of a mod or a game type, where they differ from the stock rules in play.
type mod interface {
	// handle sees each event after the start, before the stock rules do. It returns true to hide the event from them.
	handle(m *Match, e event.Event) bool
}

// newMod returns the rules for a match that starts now, or nil if the stock rules are enough.
func newMod(h *Header, now float64) mod {
	switch {
	case h.gameType.isTeamArena():
		return &teamArena{since: now}
	case h.gameType.Name == "ArenaMaster":
		return arenaMaster{}
	case h.gameType.isClanArena():
		return &clanArena{}
	case h.gameType.Name == "LMS":
		return &lastManStanding{}
	case h.gameType.Name == "AS":
		return &assault{}
	case h.hasUTCompFlags():
		return &utcompFlags{}
	}
	return nil
}
