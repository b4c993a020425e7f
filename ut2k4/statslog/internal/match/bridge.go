package match

import (
	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// applyBridgeLine applies an FF line, in which the bridge mutator has written what the scoreboard really shows.
func (m *Match) applyBridgeLine(ev event.Event) error {
	m.bridged = true
	if e, ok := ev.(*event.Standing); ok {
		return m.applyStanding(e)
	}
	if m.play == nil {
		return nil
	}
	switch e := ev.(type) {
	case *event.TeamStanding:
		m.play.setTeamScores(m.now, e.Points)
		m.play.exact = e.Why == "end"
		m.warmUp = m.warmUp && e.Why != "start"
	case *event.Helped:
		if c := m.player(e.Player); c != nil {
			c.helped = true
		}
	case *event.Winner:
		m.play.soleWinner = m.player(e.Player)
	}
	return nil
}

func (m *Match) applyStanding(e *event.Standing) error {
	if e.Bot && e.Why != "left" {
		if err := m.connect(m.now, &event.Connect{Player: e.Player}); err != nil {
			return err
		}
	}
	c := m.latest(e.Player)
	if c == nil {
		return nil
	}
	switch {
	case m.play == nil, len(c.spells) == 0: // these points are from before the start
	case e.Why == "join" && !e.Bot:
		// 3SPN gives someone who comes back their old score, which is already counted.
		c.earlier = c.score - e.Points
	default:
		m.play.award(m.now, c, c.earlier+e.Points-c.score)
	}
	if !c.playing {
		return nil
	}
	c.setTeam(m.now, balancer.TeamAt(e.Team))
	if e.Bot {
		c.bot = true
		c.rename(m.now, botPrefix+e.Name)
		if e.Difficulty != ranks.UnknownDifficulty {
			c.setDifficulty(m.now, e.Difficulty)
		}
		if e.Why == "left" {
			m.disconnect(m.now, e.Player)
		}
	}
	return nil
}
