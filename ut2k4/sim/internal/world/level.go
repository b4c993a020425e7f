// Package world holds the state of the map that is loaded: its settings, clock, players and scores.
// It has no rules. Package game changes the state, and the other packages mostly read it.
package world

import (
	"cmp"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
)

const (
	// TimeDilation is the number of game seconds in a real second.
	TimeDilation = 1.1
	// PlayerLimit is the most players, bots included, that the game supports.
	PlayerLimit = 32
	// SpectatorLimit is the server's MaxSpectators.
	SpectatorLimit = 8
)

// Clock is the server's clock, which keeps running from map to map.
type Clock struct {
	Second   time.Time        // the time of the latest whole second
	Fraction time.Duration    // how much has passed since then
	RealNow  func() time.Time // if set, it supplies Date
}

// Date returns the time with which logs and matches are dated.
func (c *Clock) Date() time.Time {
	if c.RealNow != nil {
		return c.RealNow()
	}
	return c.Second.Add(c.Fraction)
}

// Level is the state of one map, from loading to unloading. In the game it is spread over LevelInfo and GameInfo.
type Level struct {
	model.Map
	model.Rules // the live values, which the console and the game change; the next map reads the ini again
	PlayerList
	Clock *Clock

	Phase     model.Phase
	Tick      int        // seconds since the map loaded
	TeamScore [3]float64 // by team

	CountDown int // seconds to the start, to the end of the warm-up, or to the map change, depending on Phase
	Remaining int // seconds left of the time limit
	Pause     int // seconds until the next round, or 0 during a round
	TravelIn  int // seconds until the map unloads, or 0 if no map change has begun
	Overtime  bool
	Practice  bool // Assault's practice round, in which points and kills are not logged

	AdjustedDifficulty int // the difficulty of new bots
}

// NewLevel returns a map that has just loaded. Settings that the ini leaves at zero get the game type's defaults.
func NewLevel(m model.Map, ini model.Rules, clock *Clock) *Level {
	l := &Level{Map: m, Rules: ini, Clock: clock, Phase: model.Pending, AdjustedDifficulty: ini.GameDifficulty}
	class := model.ClassOf(m.Type)
	l.NetWait = cmp.Or(ini.NetWait, class.NetWait)
	l.TimeLimit = cmp.Or(ini.TimeLimit, class.TimeLimit)
	if class.TimeLimit == 0 {
		l.TimeLimit = 0
	}
	l.VsBots = ini.VsBots && m.Type.TeamGame()
	if m.Type == model.Assault { // UTComp gives it no warm-up, as it has a practice round
		l.Warmup, l.Practice = 0, true
	}
	if l.Warmup > 0 {
		l.NetWait = 0
	}
	return l
}

// Time returns the game seconds since the map loaded (Level.TimeSeconds).
func (l *Level) Time() float64 { return (float64(l.Tick) + l.Clock.Fraction.Seconds()) * TimeDilation }

// Running reports whether players can spawn and fight, which they also do in a warm-up.
func (l *Level) Running() bool { return l.Phase == model.Warmup || l.Phase == model.Playing }

// InWarmup is UTComp_Warmup.bInWarmup, which is true from the moment the map loads.
func (l *Level) InWarmup() bool {
	return l.Warmup > 0 && (l.Phase == model.Pending || l.Phase == model.Warmup)
}

// GoalScore returns the score that wins the match, or 0 if there is none.
func (l *Level) GoalScore() int { return model.ClassOf(l.Type).GoalScore }

// TeamScores returns red's score and blue's.
func (l *Level) TeamScores() [2]float64 { return [2]float64(l.TeamScore[model.Red:]) }

// LeadingTeam returns the team that is ahead, or NoTeam in a tie.
func (l *Level) LeadingTeam() model.Team {
	switch {
	case l.TeamScore[model.Red] > l.TeamScore[model.Blue]:
		return model.Red
	case l.TeamScore[model.Blue] > l.TeamScore[model.Red]:
		return model.Blue
	}
	return model.NoTeam
}
