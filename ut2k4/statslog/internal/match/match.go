// Package match rebuilds the scoreboard of one map from the events in its stats log. Each mod has a file of its own.
package match

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// What can be wrong with a log.
var (
	ErrDamaged = errors.New("damaged")
	ErrLimit   = errors.New("over the limit")
	ErrHole    = fmt.Errorf("%w: NUL bytes stand where a part of the log was lost", ErrDamaged)
)

var errSecondMatch = fmt.Errorf("%w: a second match starts here; give each a file of its own", ErrDamaged)

// Match is what the events so far say about one map.
type Match struct {
	game     event.NewGame
	server   event.ServerInfo
	gameType GameType
	identity identity
	olStats  bool // the logger is OLStats, which logs bots
	bridged  bool // the bridge mutator writes to this log

	now      float64 // game seconds of the latest line
	skipped  float64 // seconds by which the log's time has jumped
	starts   int     // SG lines
	warmUp   bool    // the latest of them began one
	play     *play   // nil until the match starts
	mod      mod     // nil where the stock rules hold
	end      *event.EndGame
	complete bool

	roster
	checks       checks
	beforeDamage struct { // as they were at the latest unreadable line
		at       float64
		identity identity
	}
}

// mod is the rules of a mod or a game type, where they differ from those in play. A new one is made at each start.
type mod interface {
	// handle sees each event of play first, and returns true to keep it from the stock rules.
	handle(m *Match, e event.Event) bool
}

// New returns a match that has seen no line. It gives the usual points for the lines in wrongPoints; see WrongPoints.
// In a log that was corrected by hand, it takes every readable line as it stands.
func New(corrected bool, wrongPoints []int) *Match {
	return &Match{roster: newRoster(), checks: checks{corrected: corrected, wrongPoints: wrongPoints}}
}

// Game is the NG line, or zero before that.
func (m *Match) Game() *event.NewGame { return &m.game }

// Server is the SI line, or zero before that.
func (m *Match) Server() *event.ServerInfo { return &m.server }

// GameType takes into account whether the log has shown teams.
func (m *Match) GameType() GameType {
	g := m.gameType
	g.Teams = m.hasTeams()
	return g
}

// Started is true once there has been an SG line.
func (m *Match) Started() bool { return m.starts > 0 }

// InPlay is true from the start on, and warmUp while that is a warm-up or Assault's practice round.
func (m *Match) InPlay() (inPlay, warmUp bool) {
	return m.play != nil, m.play != nil && (m.play.practice || m.warmUp)
}

// Ended is true once there has been an EG line.
func (m *Match) Ended() bool { return m.end != nil }

// Complete is true once nothing that follows can change the result.
func (m *Match) Complete() bool { return m.complete }

func (m *Match) newMod() mod {
	switch {
	case m.gameType.isTeamArena():
		return &teamArena{since: m.now}
	case m.gameType.Name == "ArenaMaster":
		return arenaMaster{}
	case m.isClanArena():
		return &clanArena{}
	case m.gameType.Name == "LMS":
		return &lastManStanding{}
	case m.gameType.Name == "AS":
		return &assault{}
	case m.hasUTCompFlags():
		return &utcompFlags{}
	}
	return nil
}

// Apply takes the event of the next line, and may mend it. After an error the match must not be used again.
func (m *Match) Apply(line int, at float64, ev event.Event) error {
	if e, ok := ev.(*event.NewGame); ok {
		return m.newGame(at, e)
	}
	if m.end != nil {
		return m.afterEnd(line, at, ev)
	}
	if e, ok := ev.(*event.Damaged); ok {
		m.beforeDamage.at, m.beforeDamage.identity = m.now, m.identity
		return m.checks.unreadable(line, e.Err)
	}
	if m.checks.unreadableLines > 0 && m.lostStart(at, ev) {
		m.now, m.identity = m.beforeDamage.at, m.beforeDamage.identity
		m.play = nil // or this would pass for a vote to restart
		m.startGame()
	}
	m.advance(line, at, ev)
	if m.checks.endsUnreadable { // it may have been a C line
		if number := event.LoginOf(ev); number != event.Nobody && m.latest(number) == nil {
			if err := m.connect(m.now, &event.Connect{Player: number}); err != nil {
				return err
			}
		}
	}
	m.checks.inspect(m, line, ev)
	if m.play != nil && m.mod != nil && m.mod.handle(m, ev) {
		return nil
	}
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
		m.identity.connect(m.now, e, m.starts > 0)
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
		m.serverInfo(e)
	case *event.Standing, *event.TeamStanding, *event.Helped, *event.Winner:
		return m.bridgeEvent(ev)
	}
	return nil
}

// lostStart tells, from an event of play, that the latest unreadable line was an SG line.
// Nobody scores before the start, nor between the deaths that end a warm-up and the start that follows.
func (m *Match) lostStart(at float64, ev event.Event) bool {
	if _, isScore := ev.(*event.Score); !isScore && !isKill(ev) {
		return false
	}
	if !m.warmUp || m.play == nil {
		return m.starts == 0
	}
	cleared, damaged := m.play.clearedAt, m.beforeDamage.at
	return cleared > m.play.from && damaged >= cleared && damaged < cleared+finalCountdown && at > damaged
}

func isKill(e event.Event) bool {
	_, ok := e.(*event.Kill)
	return ok
}

// How many game seconds can pass without a line while somebody is on the server.
const (
	longestSilence = 3600      // in play, unless the time limit is longer
	longestAbsence = 20 * 3600 // away from the keyboard
)

func (m *Match) advance(line int, at float64, ev event.Event) {
	if gap := at - m.skipped - m.now; gap > longestSilence && m.play != nil && len(m.playing) > 0 && gap > m.longestGapBefore(ev) {
		m.skipped += gap
		m.checks.found(line, line, "its time jumps ahead")
	}
	m.now = max(m.now, at-m.skipped)
}

// longestGapBefore allows for an idle player on a map that does not end by itself: in a warm-up, in overtime, or without a limit.
func (m *Match) longestGapBefore(ev event.Event) float64 {
	switch e := ev.(type) {
	case *event.Connect, *event.Disconnect:
		return math.Inf(1)
	case *event.StartGame, *event.Other:
		return longestAbsence
	case *event.Kill: // quitting is a suicide
		if e.Killer == e.Victim || e.Killer == event.Nobody {
			return longestAbsence
		}
	case *event.GameEvent:
		if e.Name == "NameChange" || e.Name == "TeamChange" {
			return longestAbsence
		}
	case *event.EndGame:
		if e.CutShort() {
			return longestAbsence
		}
	case *event.Standing: // the bridge writes the scoreboard before the map changes
		return longestAbsence
	}
	return m.timeLimit()
}

// timeLimit is in game seconds, with a minute to spare.
func (m *Match) timeLimit() float64 {
	limit, _ := time.ParseDuration(m.server.Settings.Get("TimeLimit") + "m")
	return (limit + time.Minute).Seconds() * gameSpeed
}

func (m *Match) afterEnd(line int, at float64, ev event.Event) error {
	switch e := ev.(type) {
	case *event.Accuracy:
		m.checks.class(line, e.Weapon)
		m.play.lastAccuracy(e, m.latest(e.Player))
	case *event.Damaged:
		if !m.complete {
			return m.checks.unreadable(line, e.Err)
		}
	default:
		if !m.complete && at-m.skipped > m.now {
			m.complete, m.checks.lastLine = true, line
		}
	}
	return nil
}

func (m *Match) newGame(at float64, e *event.NewGame) error {
	if m.play != nil || m.end != nil {
		return errSecondMatch
	}
	*m = *New(m.checks.corrected, m.checks.wrongPoints)
	m.game, m.gameType, m.now = *e, GameTypeOf(e.GameClass), at
	m.olStats = m.hasMutator("olstats")
	m.identity.add(e.WallClock.Format(time.DateTime), e.Map, e.GameClass)
	return nil
}

func (m *Match) serverInfo(e *event.ServerInfo) {
	if m.server.Settings == nil {
		m.identity.add(e.Name)
	}
	m.server = *e
	if !m.gameType.known && e.Settings.Get("BalanceTeams") != "" { // reported by TeamGame and all its subclasses
		m.gameType.Teams = true
	}
}

func (m *Match) gameEvent(e *event.GameEvent) {
	if e.Name == "AS_BeginRound" && e.Detail == "1" {
		m.start(false)
	}
	c := m.player(e.Player)
	if c == nil {
		return
	}
	switch e.Name {
	case "NameChange":
		c.rename(m.now, e.Detail)
	case "TeamChange":
		// The bridge says who has helped. Without it, that is whoever leaves the clearly larger team for one that is not ahead.
		helps := m.play != nil && !m.bridged && m.play.lead(c.team) >= 0 && m.outnumbers(c.team) >= 2
		if c.changeTeam(m.now, e.Team()) && helps {
			c.helped = true
		}
	case "flag_returned": // these name the flag's team
		c.learnTeam(e.Team())
	case "flag_taken", "flag_pickup", "flag_captured":
		c.learnTeam(e.Team().Other())
	}
	m.play.gameEvent(m.now, e, c)
}

func (m *Match) startGame() {
	m.starts++
	m.warmUp = m.startsWarmUp()
	m.start(m.gameType.Name == "AS")
}

// start begins play afresh: what came before was a warm-up, or Assault's practice round.
func (m *Match) start(practice bool) {
	m.play = &play{from: m.now, practice: practice, teamsScoreKills: m.gameType.Name == "TDM"}
	m.play.onlyTeams = m.gameType.known && m.gameType.Teams
	m.mod = m.newMod()
	for _, c := range m.all {
		c.restart(m.now)
	}
}

func (m *Match) endGame(e *event.EndGame) {
	if e.EndsWarmUp() {
		m.play, m.warmUp = nil, true
		return
	}
	m.end, m.complete = e, !m.olStats
}

// hasMutator looks for a part of a class's name in lower case, for mods put their version in the package's.
func (m *Match) hasMutator(part string) bool { return hasClass(m.game.Mutators, part) }

func hasClass(classes []string, part string) bool {
	return slices.ContainsFunc(classes, func(class string) bool { return strings.Contains(strings.ToLower(class), part) })
}

// hidesBots is true once the log has shown that bots play, and that their kills are missing from it.
func (m *Match) hidesBots() bool {
	return !m.olStats && (m.checks.botScored || slices.ContainsFunc(m.all, (*connection).isBot))
}
