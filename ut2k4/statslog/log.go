package statslog

import (
	"time"
)

// Log is the match in one stats log, as far as the log has been written to it.
type Log struct {
	*Parser
	game     NewGame
	server   ServerInfo
	gameType GameType
	identity identity
	now      float64 // game seconds of the latest line
	starts   int     // SG lines
	waited   bool    // before the latest of them
	play     *play   // nil until the match starts
	end      *EndGame
	roster
}

// NewLog returns an empty log of a server whose clock is in zone.
func NewLog(zone *time.Location) *Log {
	l := &Log{roster: newRoster()}
	l.Parser = NewParser(zone, l.apply)
	return l
}

// Ended is true once the log has its EG line. Nothing that follows changes the result.
func (l *Log) Ended() bool { return l.end != nil }

func (l *Log) apply(at float64, event Event) error {
	l.now = max(l.now, at)
	switch e := event.(type) {
	case *Other, *Special:
	case *Score:
		l.play.score(l.now, e, l.player(e.Player))
	case *Kill:
		l.play.kill(l.now, e, l.player(e.Killer), l.player(e.Victim))
	case *TeamScore:
		l.play.teamScore(l.now, e)
	case *GameEvent:
		if e.Name == "AS_BeginRound" && e.Detail == "1" {
			l.start(false)
		}
		l.gameEvent(l.now, e)
	case *Connect:
		l.identity.connect(l.now, e, l.starts > 0)
		return l.connect(l.now, e)
	case *GlobalID:
		if c := l.player(e.Player); c != nil {
			c.alias = e.ID
		}
	case *BotInfo:
		if c := l.player(e.Player); c != nil {
			c.botInfo, c.spell().difficulty, c.difficulty = true, e.Difficulty, e.Difficulty
		}
	case *Disconnect:
		l.play.forgetCause()
		l.disconnect(l.now, e.Player)
	case *StartGame:
		l.starts++
		l.waited = l.waitedForPlayers()
		l.start(l.gameType.Name == "AS")
	case *EndGame:
		if e.endsWarmUp() {
			l.play = nil
		} else {
			l.end = e
		}
	case *ServerInfo:
		l.serverInfo(e)
	case *NewGame:
		return l.newGame(at, e)
	}
	return nil
}

func (l *Log) newGame(at float64, e *NewGame) error {
	if l.play != nil {
		return errSecondMatch
	}
	*l = Log{Parser: l.Parser, game: *e, gameType: GameTypeOf(e.GameClass), now: at, roster: newRoster()}
	l.identity.add(e.Time.Format(time.DateTime), e.Map, e.GameClass)
	return nil
}

func (l *Log) serverInfo(e *ServerInfo) {
	if l.server.Settings == nil {
		l.identity.add(e.Name)
	}
	l.server = *e
	if !l.gameType.known && e.Settings.Get("BalanceTeams") != "" { // reported by TeamGame and all its subclasses
		l.gameType.Teams = true
	}
}

// start begins play afresh: what came before was a warm-up, or Assault's practice round.
func (l *Log) start(practice bool) {
	l.play = &play{from: l.now, practice: practice, teamsScoreKills: l.gameType.Name == "TDM"}
	l.play.onlyTeams = l.gameType.known && l.gameType.Teams
	for _, c := range l.all {
		c.restart(l.now)
	}
}
