package sim

import (
	"cmp"
	"fmt"
	"strconv"
)

const (
	onslaughtPause    = 11
	assaultPause      = 9
	practiceSeconds   = 60
	assaultObjectives = 5
)

var objectiveTexts = [assaultObjectives]string{"Extend the boarding platform", "Open the weapons bay", "Plant the explosives", "Open the rear door", "Retrieve the missiles"}

// playNodes is what ONSPowerCore and ONSPlayerReplicationInfo award.
func (l *level) playNodes(p *player) {
	enemy := p.team.other().String()
	switch {
	case l.phase == Playing && (l.s.onceIn(60) || l.overtime && l.s.onceIn(8)):
		l.share(p, 10, enemy+"_powercore_destroyed", "cores")
		l.destroyCore(p)
	case l.s.onceIn(3):
		l.award(p, 2.5, p.team.String()+"_powernode_constructed")
		p.did("nodes_built")
	case l.s.onceIn(2):
		l.award(p, 1+l.s.rng.Float64()/4, "heal_powernode")
	default:
		l.share(p, 5, enemy+"_powernode_destroyed", "nodes_destroyed")
	}
}

// share is GameObjective.ShareScore: points go by each attacker's part of the damage.
func (l *level) share(p *player, points float64, reason, deed string) {
	if mate := l.able(p.team); mate != nil && mate != p {
		part := points * l.s.rng.Float64() / 2
		l.award(mate, part, reason)
		mate.did(deed)
		points -= part
	}
	l.award(p, points, reason)
	p.did(deed)
}

// destroyCore is ONSOnslaughtGame.MainCoreDestroyed.
func (l *level) destroyCore(p *player) {
	points := 2.0
	if l.overtime {
		points = 1
	}
	l.scoreGoal(p, points, "enemy_core_destroyed", "destroys the core")
	l.winRound(p.team)
	l.checkScore(p)
	l.pause = onslaughtPause
}

func (l *level) winRound(team Team) {
	l.sheet.rounds[team]++
	l.renewPawns()
}

func (l *level) nextRound() {
	l.remaining, l.overtime = 60*l.TimeLimit, false
	if l.Type.arena() {
		if l.AutoBalance {
			l.balanceArena()
		}
		l.beginArenaRound()
	}
	if l.Type != Assault {
		return
	}
	// ASGameInfo.BeginRound: the second attackers have only as long as the first needed.
	l.round++
	l.remaining = cmp.Or(l.timeToWin[Red], l.remaining)
	if l.round == 1 {
		l.wipeScores()
		l.beginPlay()
	}
	l.log.gameEvent("AS_BeginRound", nil, strconv.Itoa(l.round))
}

// practising is ASGameInfo.IsPracticeRound, during which points and kills are not logged.
func (l *level) practising() bool { return l.Type == Assault && l.round == 0 }

func (l *level) attackers() Team {
	if l.round == 2 {
		return Blue
	}
	return Red
}

func (l *level) attack(p *player) {
	if p.team != l.attackers() || l.practising() || !l.s.onceIn(7) {
		return
	}
	if l.s.onceIn(2) {
		l.award(p, 10, "Objective_Completed")
		p.did("objectives")
	} else {
		l.share(p, 10, "Objective_Completed", "objectives")
	}
	l.log.gameEvent("ObjectiveCompleted_Trophy", p, fmt.Sprint(l.progress[p.team], 60*l.TimeLimit-l.remaining, " ", objectiveTexts[l.progress[p.team]]))
	if l.progress[p.team]++; l.progress[p.team] == assaultObjectives {
		l.endAssaultRound(p)
	}
}

// endAssaultRound is ASGameInfo.EndRound, for one pair of rounds. The finisher is nil if the defence held.
func (l *level) endAssaultRound(finisher *player) {
	l.pause = assaultPause
	attackers := l.attackers()
	switch {
	case l.practising():
		return
	case finisher == nil:
		l.log.gameEvent("AS_defenders_win", nil, strconv.Itoa(attackers.other().index()))
		l.winRound(attackers.other())
	default:
		l.timeToWin[attackers] = 60*l.TimeLimit - l.remaining
		l.log.gameEvent("EndRound_Trophy", finisher, "")
		l.log.gameEvent("AS_attackers_win", finisher, strconv.Itoa(attackers.index()))
		l.winRound(attackers)
	}
	if l.round < 2 {
		return
	}
	switch {
	case finisher != nil || l.progress[Blue] > l.progress[Red]:
		l.awardTeam(Blue, 1, "pair_of_round_winner")
	case l.progress[Red] > l.progress[Blue]:
		l.awardTeam(Red, 1, "pair_of_round_winner")
	}
	l.endGame("roundlimit")
}
