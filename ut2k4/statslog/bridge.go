package statslog

import (
	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/logtext"
)

// Standing (FF player or FF bot) is a player's true score and team, written by the bridge mutator.
type Standing struct {
	Player int
	Team   int     // 0 red, 1 blue, or -1
	Points float64 // since they connected, or came back from the spectators
	Why    string  // start, round, end, join, change or left

	Bot        bool
	Difficulty int    // a bot's
	Name       string // a bot's
}

// TeamStanding (FF teams) has the true team scores. It follows a Standing for everyone who plays.
type TeamStanding struct {
	Points [2]float64 // red, blue
	Why    string     // start, round or end
}

// Helped (FF helped) follows the TeamChange of a player who has moved to even the teams.
type Helped struct{ Player int }

// Winner (FF winner) names who has won a free-for-all.
type Winner struct{ Player int }

func (*Standing) event()     {}
func (*TeamStanding) event() {}
func (*Helped) event()       {}
func (*Winner) event()       {}

// bridgeEvent returns nil for a kind of line that a later mutator has added.
func (d *decoder) bridgeEvent(f *fields) Event {
	switch kind := f.word("a kind"); kind {
	case "player", "bot":
		e := &Standing{Player: f.player(), Team: f.whole("a team"), Points: f.points(), Why: f.word("a reason"), Bot: kind == "bot"}
		if e.Bot {
			f.rest = d.colours.Remove(f.rest, nil)
			e.Difficulty, e.Name = f.difficulty(), logtext.Display(f.next())
		}
		return e
	case "teams":
		return &TeamStanding{Points: [2]float64{f.points(), f.points()}, Why: f.word("a reason")}
	case "helped":
		return &Helped{Player: f.player()}
	case "winner":
		return &Winner{Player: f.player()}
	}
	return nil
}

func (m *match) bridgeEvent(event Event) error {
	m.bridged = true
	if e, ok := event.(*Standing); ok {
		return m.standing(e)
	}
	if m.play == nil {
		return nil
	}
	switch e := event.(type) {
	case *TeamStanding:
		m.play.setTeamScores(m.now, e.Points)
		m.play.exact = e.Why == "end"
		m.warmUp = m.warmUp && e.Why != "start"
	case *Helped:
		if c := m.player(e.Player); c != nil {
			c.helped = true
		}
	case *Winner:
		m.play.soleWinner = m.player(e.Player)
	}
	return nil
}

func (m *match) standing(e *Standing) error {
	if e.Bot && e.Why != "left" {
		if err := m.connect(m.now, &Connect{Player: e.Player}); err != nil {
			return err
		}
	}
	c := m.latest(e.Player)
	if c == nil {
		return nil
	}
	switch {
	case m.play == nil, len(c.spells) == 0: // the points are the warm-up's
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
