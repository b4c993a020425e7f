package mutator

import (
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// execute carries out one line from fairfrag. docs/bridge.md describes the orders.
func (l *link) execute(line string) {
	m, fields := l.m, append(strings.Split(line, "\t"), "", "", "")
	order, first, second := fields[0], fields[1], fields[2]
	switch order {
	case "WELCOME":
		l.welcomed, l.commands, l.mustReport = true, strings.Fields(unescape(first)), true
	case "DENIED":
		m.retryIn = deniedRetrySeconds
		l.close()
	}
	if !l.welcomed {
		return
	}
	l.silence = 0
	switch order {
	case "OK":
		l.unanswered = max(0, l.unanswered-1)
	case "SYNC":
		l.synced, l.mustReport = script.ParseInt(first), true
	case "TELL":
		tell(m.g, model.Told, l.player(first), unescape(second))
	case "MOVE":
		m.move(l.player(first), parseTeam(second))
	case "HOLD":
		m.holdFor, _ = strconv.ParseFloat(first, 64)
	case "OWNBOTS":
		m.bots.takeOver()
	case "ADDBOT":
		m.bots.add(parseTeam(first), script.ParseInt(second))
	case "SETBOT":
		m.bots.setDifficulty(l.player(first), script.ParseInt(second))
	case "DROPBOT":
		m.bots.remove(l.player(first))
	default:
		if !m.cfg.FirstRelease {
			l.executeRevision2(order, first, second, fields[3])
		}
	}
}

// executeRevision2 carries out the orders that the first release does not know.
func (l *link) executeRevision2(order, first, second, third string) {
	switch m := l.m; order {
	case "FREEBOTS":
		m.bots.release()
	case "SHOW":
		tell(m.g, model.Shown, l.player(first), unescape(second))
	case "CHAT":
		l.wantsChat, l.chatWords = true, strings.Fields(unescape(first))
	case "ASK":
		m.switches.ask(l.player(first), script.ParseInt(second), unescape(third))
	case "SWITCH":
		m.switches.plan(l.player(first), parseTeam(second))
	case "CANCEL":
		m.switches.cancel(l.player(first))
	case "TRAVEL":
		m.g.TravelTo(unescape(first), unescape(second))
	}
}

// player returns the player with the ID in a field, or nil.
func (l *link) player(field string) *world.Player {
	id := script.ParseInt(field)
	for _, p := range l.m.g.Players {
		if p.ID == id {
			return p
		}
	}
	return nil
}
