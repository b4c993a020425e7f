package sim

import (
	"math"
	"slices"
	"strconv"
)

// The defaults of 3SPN's Team_GameBase, Freon and NecroCombo.
const (
	respawnSeconds = 3
	roundSeconds   = 120
	arenaPause     = 5
	thawPoints     = 2.5
	necroPoints    = 5
)

// arena reports whether the game type is one of 3SPN's, played in rounds with one life each.
func (g GameType) arena() bool { return g == TAM || g == Freon }

// beginArenaRound is Team_GameBase.StartNewRound.
func (l *level) beginArenaRound() {
	l.round++
	l.roundAge = 0
	for _, p := range l.players {
		if !p.onlySpectator {
			p.outOfLives, p.spawnAt = false, min(p.spawnAt, l.tick)
		}
	}
	l.log.gameEvent("NewRound", nil, strconv.Itoa(l.round))
}

// playArena is one second of a round. Whoever joins after its first seconds waits for the next.
func (l *level) playArena() {
	if l.roundAge <= respawnSeconds {
		return
	}
	if l.roundAge > roundSeconds { // overtime drains everyone's health
		if p := l.someone(NoTeam); p != nil {
			l.die(p, p, "DamType_Overtime")
		}
	}
	var living [3]*player
	for _, p := range l.players {
		if p.alive {
			living[p.team] = p
		}
	}
	switch {
	case living[Red] == nil:
		l.endArenaRound(living[Blue])
	case living[Blue] == nil:
		l.endArenaRound(living[Red])
	case l.Type == Freon && l.s.onceIn(8):
		l.revive(thawPoints)
	case l.Type == TAM && l.s.onceIn(60):
		l.revive(necroPoints)
	}
}

// revive is Freon.PlayerThawedByTouch, or NecroCombo. Neither logs anything.
func (l *level) revive(points float64) {
	helper := l.someone(NoTeam)
	if helper == nil {
		return
	}
	if i := slices.IndexFunc(l.players, func(p *player) bool { return p.outOfLives && p.team == helper.team }); i >= 0 {
		helper.score += points
		l.players[i].outOfLives = false
		l.restartPlayer(l.players[i])
	}
}

// endArenaRound is Team_GameBase.EndRound. A warm-up ties every round, and so does the death of all.
func (l *level) endArenaRound(scorer *player) {
	l.pause = arenaPause
	if scorer == nil || l.phase != Playing {
		return
	}
	l.log.score(scorer, 0, "ObjectiveScore")
	l.scoreGoal(scorer, 1, "tdm_frag", "wins the round")
	if l.teamScore[scorer.team] >= float64(gameClasses[l.Type].goal) {
		l.endGame("teamscorelimit")
	}
}

// balanceArena is Team_GameBase.BalanceTeamsRoundStart. Now and then somebody has asked for it by saying "teams".
func (l *level) balanceArena() {
	larger := Red
	if l.size[Blue] > l.size[Red] {
		larger = Blue
	}
	var moves []Team
	if gap := l.size[larger] - l.size[larger.other()]; gap > 0 {
		moves = slices.Repeat([]Team{larger}, gap/2)
	} else if l.s.onceIn(6) {
		moves = []Team{Red, Blue}
	}
	for _, from := range moves {
		candidates := slices.DeleteFunc(slices.Clone(l.players), func(p *player) bool { return p.team != from || p.autoBalanced })
		if len(candidates) > 0 {
			p := pick(l.s, candidates)
			p.autoBalanced = true
			l.setTeam(p, from.other())
			l.announce(Moved, p)
		}
	}
}

// hurt is Team_GameBase.ReduceDamageOld: a point for each 100 of damage, logged in whole points and for humans only.
func (l *level) hurt(attacker *player, damage int) {
	points := float64(damage) / 100
	attacker.score += points
	if attacker.unloggedDamage += points; !attacker.bot() && attacker.unloggedDamage >= 1 {
		whole := math.Trunc(attacker.unloggedDamage)
		attacker.unloggedDamage -= whole
		l.log.score(attacker, whole, "EnemyDamage")
	}
}

// scoreArenaKill is Team_GameBase.ScoreKill and Killed.
func (l *level) scoreArenaKill(killer, victim *player, friendly bool) {
	victim.outOfLives = true
	if killer != nil {
		l.scoreTeamGameKill(killer, victim, friendly)
	}
	if friendly {
		killer.score -= 3
	}
}
