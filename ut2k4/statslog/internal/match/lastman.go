package match

import "github.com/fairfrag/fairfrag/ut2k4/statslog/event"

// lastManStanding finds the survivor, who need not have the top score. The log does not say how many lives there are.
type lastManStanding struct {
	killer, victim *connection // the latest to score a kill, and the latest to die or leave
	at             float64     // when victim did
}

// survivorScoredWithin is how many game seconds before the end the survivor has probably scored.
const survivorScoredWithin = 40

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

// survivor returns the player with the fewest deaths or, where deaths by bots are not logged, the last to kill. It is nil for a bot.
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
	case l.killer.scoredAt == m.now, l.at == m.now && l.killer != l.victim && m.now-l.killer.scoredAt < survivorScoredWithin:
		return l.killer
	}
	return nil
}
