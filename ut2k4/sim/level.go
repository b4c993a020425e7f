package sim

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Phase is how far the server has come with a map.
type Phase string

// The phases.
const (
	Loading Phase = "loading" // between two maps; nothing answers
	Pending Phase = "pending"
	Warmup  Phase = "warmup" // UTComp's; to the game itself the match is running
	Playing Phase = "playing"
	Over    Phase = "over"
)

const (
	countDownFrom   = 4
	warmupCountDown = 10
	restartWait     = 31 // seconds; EndTimeDelay and RestartWait are 34 on the game's clock
)

// level is one map from loading to leaving: the GameInfo and all that is destroyed with it.
type level struct {
	s *Server
	Map
	Rules // the live values, which the console and the game change; the next map starts from the Config again
	log   logger
	// detail decides what has no bearing on who wins, such as fire modes, so that a seed's matches stay the same when more of it is added.
	detail *rand.Rand

	phase      Phase
	tick       int
	players    []*player // Level.ControllerList: the newest first
	ghosts     []*player
	nextID     int
	nextNum    int
	numPlayers int // humans who are not spectators
	numBots    int
	size       [3]int
	teamScore  [3]float64

	waitForPlayers     bool
	elapsed            int
	countDown          int // to the start, the end of the warm-up, or the next map
	travelIn           int // Level.NextURL is set, and this is the time left
	remaining          int
	overtime           bool
	firstBlood         bool
	adjustedDifficulty int // of new bots
	warmupBots         int

	mutator mutator
	chat
	objectives
	sheet scoresheet
}

func newLevel(s *Server, m Map) *level {
	l := &level{s: s, Map: m, Rules: s.cfg.Rules, phase: Pending, nextID: 1, nextNum: s.rng.IntN(4), waitForPlayers: true}
	l.detail = rand.New(rand.NewPCG(s.cfg.Seed, uint64(s.rotation)+1))
	l.NetWait = cmp.Or(l.NetWait, gameClasses[m.Type].netWait)
	l.TimeLimit = cmp.Or(l.TimeLimit, 20)
	l.adjustedDifficulty = l.GameDifficulty
	l.VsBots = l.VsBots && m.Type.TeamGame()
	if m.Type == Assault { // it has its own practice round, and UTComp leaves it alone
		l.TimeLimit, l.Warmup = cmp.Or(s.cfg.TimeLimit, 10), 0
	}
	if m.Type.arena() {
		l.TimeLimit = 0
	}
	if l.Warmup > 0 {
		l.NetWait = 0
	}
	l.mutator = mutator{s: s, l: l}
	l.log.open(l)
	return l
}

// time is Level.TimeSeconds.
func (l *level) time() float64 { return (float64(l.tick) + l.s.fraction.Seconds()) * timeDilation }

func (l *level) running() bool { return l.phase == Warmup || l.phase == Playing }

// timer is the game's Timer, in whichever state it is.
func (l *level) timer() {
	l.mutator.tick(timeDilation)
	l.tick++
	l.sentText = 0
	l.log.pings()
	if l.travelIn > 0 {
		if l.travelIn--; l.travelIn == 0 {
			l.s.unload()
		}
		return
	}
	switch l.phase {
	case Pending:
		l.waitForStart()
	case Warmup:
		l.warmUp()
	case Playing:
		l.countSecond()
		l.play()
		l.runClock()
	case Over:
		if l.countDown--; l.countDown == 0 {
			l.travel()
		}
	}
}

// waitForStart is DeathMatch.PendingMatch.Timer.
func (l *level) waitForStart() {
	if l.numPlayers == 0 {
		l.waitForPlayers, l.elapsed = true, 0
		return
	}
	if l.waitForPlayers {
		if l.elapsed++; l.numPlayers != l.MaxPlayers && l.elapsed <= l.NetWait {
			return
		}
		l.waitForPlayers, l.countDown = false, countDownFrom
	}
	if l.s.cfg.HoldStart {
		return
	}
	if l.countDown--; l.countDown <= 0 {
		l.startMatch()
	}
}

// startMatch is DeathMatch.StartMatch, which UTComp calls a second time after its warm-up.
func (l *level) startMatch() {
	if l.phase == Pending && l.Warmup > 0 {
		l.phase, l.countDown = Warmup, l.Warmup+warmupCountDown
	} else {
		l.phase, l.remaining = Playing, 60*l.TimeLimit
	}
	l.log.line("SG")
	if l.Type.arena() {
		l.beginArenaRound()
	}
	for _, p := range slices.Clone(l.players) {
		if !p.bot() {
			l.restartPlayer(p)
		}
	}
	for n := 0; n < 16 && l.needPlayers(); n++ {
		l.addBot("")
	}
	switch {
	case l.phase == Warmup:
		l.s.emit(Event{Kind: WarmupBegan})
	case l.Type == Assault:
		l.remaining = practiceSeconds
		l.s.emit(Event{Kind: WarmupBegan})
	default:
		l.beginPlay()
	}
}

// warmUp is UTComp_Warmup.Timer: points are logged as in a match, and wiped every second.
func (l *level) warmUp() {
	switch l.countDown--; {
	case l.countDown > warmupCountDown:
		l.play()
	case l.countDown == warmupCountDown:
		for _, p := range l.players {
			if !p.bot() {
				l.die(p, p, "DamageType")
			}
		}
		l.warmupBots = l.numBots
		l.killBots(l.numBots + 1)
	case l.countDown == 0:
		l.endWarmup()
	}
	l.wipeScores()
}

func (l *level) endWarmup() {
	l.wipeScores()
	l.objectives = objectives{}
	l.startMatch()
	l.addBots(l.warmupBots)
}

func (l *level) wipeScores() {
	for _, p := range l.players {
		p.score, p.deaths, p.livesLost = 0, 0, 0
	}
	l.teamScore, l.firstBlood = [3]float64{}, false
}

// play is one second of a running match.
func (l *level) play() {
	if l.roundAge++; !l.Type.arena() || l.roundAge <= respawnSeconds {
		l.respawn()
	}
	l.shedIdleBot()
	if l.needPlayers() {
		l.addBot("")
	}
	if l.pause > 0 {
		if l.pause--; l.pause == 0 {
			l.nextRound()
		}
	} else if !l.s.cfg.Peaceful {
		l.fight()
		l.pursueObjectives()
	}
}

// runClock is the time limit's part of DeathMatch.MatchInProgress.Timer.
func (l *level) runClock() {
	if l.phase != Playing || l.pause > 0 || l.Type.arena() {
		return
	}
	switch l.remaining--; {
	case l.Type == LastManStanding:
		if l.numPlayers+l.numBots != 1 {
			l.checkLives()
		}
	case l.remaining > 0:
	case l.Type == Assault:
		l.endAssaultRound(nil)
	default:
		l.endGame("TimeLimit")
	}
}

// travel is GameInfo.ProcessServerTravel.
func (l *level) travel() {
	if l.travelIn == 0 {
		l.mutator.serverTraveling()
		l.endLogging("mapchange")
		l.travelIn = travelSeconds
	}
}

func (l *level) endLogging(reason string) {
	l.settle(reason)
	l.log.endGame(reason)
}
