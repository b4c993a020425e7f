// Package match rebuilds the scoreboard of one map from the events in its stats log. Each mod has a file of its own.
package match

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// The errors for a log that is damaged or too large.
var (
	ErrDamaged = errors.New("damaged")
	ErrLimit   = errors.New("over the limit")
	ErrHole    = fmt.Errorf("%w: NUL bytes stand where a part of the log was lost", ErrDamaged)
)

var errSecondMatch = fmt.Errorf("%w: a second match starts here; give each a file of its own", ErrDamaged)

// Match is the state of one map, after the events that have been applied so far.
type Match struct {
	Header
	Damage DamageReport

	clock
	roster
	id      idFacts
	checker checker
	olStats bool // the logger is OLStats, which logs bots
	bridged bool // the bridge mutator writes to this log

	starts   int   // how many SG lines there have been
	warmUp   bool  // the latest SG line began a warm-up
	play     *play // nil until the match starts
	mod      mod   // nil where the stock rules apply
	end      *event.EndGame
	complete bool

	// lastUnreadable is the state at the latest unreadable line, in case that turns out to have been an SG line.
	lastUnreadable struct {
		at float64
		id idFacts
	}
}

// New returns an empty match. The lines in wrongPoints, which come from DamageReport.WrongPoints of an earlier pass,
// get the usual points for their reason. If the admin has corrected the log, every readable line is taken as it stands.
func New(corrected bool, wrongPoints []int) *Match {
	m := &Match{roster: newRoster(), Damage: DamageReport{corrected: corrected}}
	m.checker = checker{report: &m.Damage, wrongPoints: wrongPoints}
	return m
}

// GameType returns the game type. For an unknown game class, Teams is also set if the log has shown teams.
func (m *Match) GameType() GameType {
	g := m.gameType
	g.Teams = m.hasTeams()
	return g
}

// Started reports whether there has been an SG line.
func (m *Match) Started() bool { return m.starts > 0 }

// InPlay reports whether the match has started, and whether it is still in a warm-up or in Assault's practice round.
func (m *Match) InPlay() (inPlay, warmUp bool) {
	return m.play != nil, m.play != nil && (m.play.practice || m.warmUp)
}

// Ended reports whether there has been an EG line.
func (m *Match) Ended() bool { return m.end != nil }

// Complete reports whether no later line can change the result.
func (m *Match) Complete() bool { return m.complete }

// Apply updates the match with the event of the next line. It may repair a damaged event in place.
// After an error the match must not be used again.
func (m *Match) Apply(line int, at float64, ev event.Event) error {
	if e, ok := ev.(*event.NewGame); ok {
		return m.newGame(at, e)
	}
	if m.end != nil {
		return m.afterEnd(line, at, ev)
	}
	if e, ok := ev.(*event.Damaged); ok {
		m.lastUnreadable.at, m.lastUnreadable.id = m.now, m.id
		return m.checker.unreadable(line, e.Err)
	}
	if m.Damage.unreadableLines > 0 && m.lostStart(at, ev) {
		m.now, m.id = m.lastUnreadable.at, m.lastUnreadable.id
		m.play = nil // otherwise this start would look like a vote to restart
		m.startGame()
	}
	if m.play != nil && len(m.playing) > 0 && m.skipJump(at, ev, &m.Header) {
		m.Damage.add(line, line, "its time jumps ahead")
	}
	m.advance(at)
	// The unreadable line before this one may have been a player's C line.
	if number := event.LoginOf(ev); m.checker.afterUnreadable && number != event.Nobody && m.latest(number) == nil {
		if err := m.connect(m.now, &event.Connect{Player: number}); err != nil {
			return err
		}
	}
	m.checker.inspect(m, line, ev)
	if m.play != nil && m.mod != nil && m.mod.handle(m, ev) {
		return nil
	}
	return m.applyStockRules(ev)
}

func (m *Match) applyStockRules(ev event.Event) error {
	switch e := ev.(type) {
	case *event.Score:
		m.play.score(m.now, e, m.player(e.Player))
	case *event.Kill:
		m.play.kill(m.now, e, m.player(e.Killer), m.player(e.Victim))
	case *event.TeamScore:
		m.play.teamScore(m.now, e)
	case *event.Special:
		m.play.special(m.now, e, m.player(e.Player))
	case *event.Pickup:
		m.play.pickup(e, m.player(e.Player))
	case *event.Accuracy:
		m.play.accuracy(e, m.latest(e.Player))
	case *event.GameEvent:
		m.gameEvent(e)
	case *event.Connect:
		m.id.connect(m.now, e, m.starts > 0)
		return m.connect(m.now, e)
	case *event.GlobalID:
		if c := m.player(e.Player); c != nil {
			m.olStats, c.alias = true, e.ID
		}
	case *event.BotInfo:
		if c := m.player(e.Player); c != nil && !c.bot {
			m.olStats, c.bot = true, true
			c.setDifficulty(m.now, e.Difficulty)
		}
	case *event.Disconnect:
		m.play.forgetCause()
		m.disconnect(m.now, e.Player)
	case *event.StartGame:
		m.startGame()
	case *event.EndGame:
		m.endGame(e)
	case *event.ServerInfo:
		if m.Server.Settings == nil {
			m.id.add(e.Name)
		}
		m.setServer(e)
	case *event.Standing, *event.TeamStanding, *event.Helped, *event.Winner:
		return m.applyBridgeLine(ev)
	}
	return nil
}

func isKill(e event.Event) bool {
	_, ok := e.(*event.Kill)
	return ok
}

// afterEnd handles the lines after EG, where OLStats writes accuracy. Any other line with a later time completes the match.
func (m *Match) afterEnd(line int, at float64, ev event.Event) error {
	switch e := ev.(type) {
	case *event.Accuracy:
		m.checker.class(line, e.Weapon)
		m.play.finalAccuracy(e, m.latest(e.Player))
	case *event.Damaged:
		if !m.complete {
			return m.checker.unreadable(line, e.Err)
		}
	default:
		if !m.complete && at-m.skipped > m.now {
			m.complete, m.Damage.lastLine = true, line
		}
	}
	return nil
}

func (m *Match) newGame(at float64, e *event.NewGame) error {
	if m.play != nil || m.end != nil {
		return errSecondMatch
	}
	if m.Game.GameClass != "" { // an upload has begun again before the start
		*m = *New(m.Damage.corrected, m.checker.wrongPoints)
		m.checker.report = &m.Damage
	}
	m.Game, m.gameType, m.now = *e, GameTypeOf(e.GameClass), at
	m.olStats = m.hasMutator("olstats")
	m.id.add(e.WallClock.Format(time.DateTime), e.Map, e.GameClass)
	return nil
}

func (m *Match) gameEvent(e *event.GameEvent) {
	if e.Name == "AS_BeginRound" && e.Detail == "1" {
		m.resetPlay(false)
	}
	c := m.player(e.Player)
	if c == nil {
		return
	}
	switch e.Name {
	case "NameChange":
		c.rename(m.now, e.Detail)
	case "TeamChange":
		// The bridge logs who has switched to even the teams. Without it, assume that of whoever
		// leaves a team that is larger by two and is not behind.
		helps := m.play != nil && !m.bridged && m.play.lead(c.team) >= 0 && m.outnumbers(c.team) >= 2
		if c.changeTeam(m.now, e.Team()) && helps {
			c.helped = true
		}
	case "flag_returned": // the detail of each flag event is the flag's team
		c.learnTeam(e.Team())
	case "flag_taken", "flag_pickup", "flag_captured":
		c.learnTeam(e.Team().Other())
	}
	m.play.gameEvent(m.now, e, c)
}

func (m *Match) endGame(e *event.EndGame) {
	if e.EndsWarmUp() {
		m.play, m.warmUp = nil, true
		return
	}
	m.end, m.complete = e, !m.olStats
}

// hidesBots reports whether the log has shown that bots play although their kills are missing from it.
func (m *Match) hidesBots() bool {
	return !m.olStats && (m.Damage.botScored || slices.ContainsFunc(m.all, (*connection).isBot))
}
