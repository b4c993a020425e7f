package match

import "github.com/fairfrag/fairfrag/ut2k4/statslog/event"

// lastManStanding finds the survivor, who need not have the top score. The log does not say how many lives there are.
type lastManStanding struct {
	killer, victim *connection // of the latest death that left a line
	at             float64
}

// recently is how many game seconds before the end a survivor has probably scored.
const recently = 40

func (l *lastManStanding) handle(m *Match, ev event.Event) bool {
	switch e := ev.(type) {
	case *event.Kill:
		l.victim, l.at = m.player(e.Victim), m.now
	case *event.Disconnect:
		l.victim, l.at = m.player(e.Player), m.now
	case *event.Score:
		if c := m.player(e.Player); c != nil && e.Reason == "frag" {
			l.killer, c.scoredAt = c, m.now
		}
	case *event.EndGame:
		if e.Reason == "lastman" && m.play.soleWinner == nil {
			m.play.soleWinner = l.survivor(m)
			m.play.botWon = m.play.soleWinner == nil && m.hidesBots()
		}
	}
	return false
}

func (l *lastManStanding) survivor(m *Match) *connection {
	switch {
	case !m.hidesBots():
		var best *connection
		for _, c := range m.all {
			if c.playing && (best == nil || c.deaths < best.deaths) {
				best = c
			}
		}
		return best
	case l.killer == nil || !l.killer.playing:
		return nil
	case l.killer.scoredAt == m.now, l.at == m.now && l.killer != l.victim && m.now-l.killer.scoredAt < recently:
		return l.killer
	}
	return nil
}
