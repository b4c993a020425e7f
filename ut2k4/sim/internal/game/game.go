// Package game has the rules that all game types share: the course of a match, logins, teams, bots, combat and chat.
// What differs between game types is behind RuleSet.
//
// Comments name the script function that a piece follows, such as TeamGame.PickTeam.
package game

import (
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/gamestats"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/truth"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// Times in real seconds.
const (
	// StartCountDown is the length of the countdown to a match.
	StartCountDown  = 4
	warmupCountDown = 10 // from the end of UTComp's warm-up to the match
	practiceSeconds = 60 // of Assault's practice round
	restartWait     = 31 // EndTimeDelay and RestartWait, which are 34 game seconds together
	travelSeconds   = 4  // LevelInfo.NextSwitchCountdown, during which the old map still answers
)

// Game plays one map, as the game's GameInfo does. Its own methods take the match from its start to its end.
type Game struct {
	*world.Level
	Host    *Host
	Log     *gamestats.Logger
	Sheet   *truth.Sheet
	RuleSet RuleSet
	Mutator Mutator
	NextMap model.Map

	// Rand decides who kills and who scores.
	Rand random.Source
	// DetailRand decides details such as fire modes, so that adding one leaves the matches of a seed nearly as they were.
	DetailRand random.Source

	Logins Logins
	Teams  Teams
	Bots   Bots
	Combat Combat
	Chat   Chat

	waitingForPlayers bool
	waited            int // seconds since the first player came
	warmupBots        int // how many bots the end of the warm-up removed
}

// New loads a map and opens its log. The caller sets RuleSet and NextMap, and may set Mutator.
func New(host *Host, m model.Map, detail random.Source) *Game {
	level := world.NewLevel(m, host.Ini, &host.Clock)
	g := &Game{
		Level: level, Host: host, Log: gamestats.Open(host.Log, level), Sheet: truth.New(level, host.Log.OLStats),
		Mutator: noMutator{}, Rand: host.Rand, DetailRand: detail, waitingForPlayers: true,
	}
	g.Logins = Logins{g: g, nextID: 1, nextNum: g.Rand.IntN(4)}
	g.Teams, g.Bots, g.Combat, g.Chat = Teams{g}, Bots{g}, Combat{g: g}, Chat{g: g}
	return g
}

// Timer plays one second. It returns true when a map change has run its course, and the map is to be unloaded.
func (g *Game) Timer() (unload bool) {
	g.Mutator.Tick(world.TimeDilation)
	g.Tick++
	g.Chat.sent = 0
	g.Log.Timer(g.Sheet.CountPickup)
	if g.TravelIn > 0 {
		g.TravelIn--
		return g.TravelIn == 0
	}
	switch g.Phase {
	case model.Pending:
		g.pendingTimer()
	case model.Warmup:
		g.warmupTimer()
	case model.Playing:
		g.Sheet.CountSecond()
		g.play()
		if g.Phase == model.Playing && g.Pause == 0 && g.TimeLimit != 0 {
			g.Remaining--
			g.RuleSet.CheckClock()
		}
	case model.Over:
		if g.CountDown--; g.CountDown == 0 {
			g.Travel()
		}
	}
	return false
}

// pendingTimer is DeathMatch.PendingMatch.Timer.
func (g *Game) pendingTimer() {
	if g.NumPlayers == 0 {
		g.waitingForPlayers, g.waited = true, 0
		return
	}
	if g.waitingForPlayers {
		if g.waited++; g.NumPlayers != g.MaxPlayers && g.waited <= g.NetWait {
			return
		}
		g.waitingForPlayers, g.CountDown = false, StartCountDown
	}
	if g.Host.HoldStart {
		return
	}
	if g.CountDown--; g.CountDown <= 0 {
		g.startMatch()
	}
}

// SkipWait ends the wait for players, or the warm-up, at once.
func (g *Game) SkipWait() {
	switch g.Phase {
	case model.Pending:
		g.startMatch()
	case model.Warmup:
		g.endWarmup()
	}
}

// startMatch is DeathMatch.StartMatch, which UTComp calls a second time after its warm-up.
func (g *Game) startMatch() {
	if g.Phase == model.Pending && g.Warmup > 0 {
		g.Phase, g.CountDown = model.Warmup, g.Warmup+warmupCountDown
	} else {
		g.Phase, g.Remaining = model.Playing, 60*g.TimeLimit
	}
	g.Log.Line("SG")
	g.RuleSet.StartMatch()
	for _, p := range slices.Clone(g.Players) {
		if !p.IsBot() {
			g.Combat.Respawn(p)
		}
	}
	for n := 0; n < 16 && g.Bots.needed(); n++ {
		g.Bots.add("")
	}
	if g.Practice {
		g.Remaining = practiceSeconds
	}
	if g.Phase == model.Warmup || g.Practice {
		g.Host.Emit(model.Event{Kind: model.WarmupBegan})
	} else {
		g.beginRecording()
	}
}

// beginRecording marks the moment from which play counts.
func (g *Game) beginRecording() {
	g.Combat.ResetSprees()
	for _, p := range g.Players {
		clear(p.Accuracy[:])
	}
	g.Sheet.Begin(g.Log.Time())
	g.Host.Emit(model.Event{Kind: model.MatchBegan, Roster: g.Roster()})
}

// warmupTimer is UTComp_Warmup.Timer. Points are logged as in a match, and reset every second.
func (g *Game) warmupTimer() {
	switch g.CountDown--; {
	case g.CountDown > warmupCountDown:
		g.play()
	case g.CountDown == warmupCountDown:
		for _, p := range g.Players {
			if !p.IsBot() {
				g.Combat.Kill(p, p, "DamageType")
			}
		}
		g.warmupBots = g.NumBots
		g.Bots.RemoveSeveral(g.NumBots + 1)
	case g.CountDown == 0:
		g.endWarmup()
	}
	g.resetScores()
}

func (g *Game) endWarmup() {
	g.resetScores()
	g.Pause = 0
	g.startMatch()
	g.Bots.AddSeveral(g.warmupBots)
}

// EndPractice ends Assault's practice round, and starts the match that counts.
func (g *Game) EndPractice() {
	g.Practice = false
	g.resetScores()
	g.beginRecording()
}

func (g *Game) resetScores() {
	for _, p := range g.Players {
		p.Score, p.Deaths, p.LivesLost = 0, 0, 0
	}
	g.TeamScore, g.Combat.firstBlood = [3]float64{}, false
}

// play is one second of a match or a warm-up.
func (g *Game) play() {
	if g.RuleSet.AllowsRespawn() {
		g.Combat.respawnDead()
	}
	g.Bots.adjustCount()
	if g.Pause > 0 {
		if g.Pause--; g.Pause == 0 {
			g.Remaining, g.Overtime = 60*g.TimeLimit, false
			g.RuleSet.NextRound()
		}
	} else if !g.Host.Peaceful {
		g.Combat.fight()
		g.RuleSet.PlayObjectives()
	}
}
