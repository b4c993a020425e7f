package sim

import "strconv"

const (
	secondsPerKill = 26 // for each player
	maxLives       = 10 // in Last Man Standing
)

var (
	weapons = []string{"FlakCannon", "RocketLauncher", "ShockRifle", "Minigun", "LinkGun", "SniperRifle", "AssaultRifle"}
	hazards = []string{"Fell", "FellLava", "Crushed"}
)

// fight lets players meet at random. Hidden skill decides a duel, and so does being outnumbered.
func (l *level) fight() {
	rng := l.s.rng
	for duels := float64(l.numPlayers+l.numBots)/secondsPerKill - rng.Float64(); duels > 0 && l.running(); duels-- {
		a := l.someone(NoTeam)
		if a == nil {
			continue
		}
		switch mishap := rng.IntN(100); {
		case mishap < 2:
			l.die(nil, a, pick(l.s, hazards))
		case mishap < 4:
			l.die(a, a, "DamTypeRocket")
		case mishap < 7 && l.FriendlyFire && a.team != NoTeam:
			// A human never kills a friendly bot here: the stock log has no trace of whom that cost a point.
			if mate := l.someone(a.team); mate != nil && (a.bot() || !mate.bot()) {
				l.shoot(a, mate)
			}
		default:
			l.duel(a)
		}
	}
}

func (l *level) duel(a *player) {
	enemies := NoTeam
	if a.team != NoTeam {
		enemies = a.team.other()
	}
	b := l.someone(enemies)
	if b == nil || b == a {
		return
	}
	forA, forB := a.skill(), b.skill()
	if enemies != NoTeam {
		forA, forB = forA*float64(l.size[a.team]), forB*float64(l.size[b.team])
	}
	if l.s.rng.Float64()*(forA+forB) > forA {
		a, b = b, a
	}
	l.shoot(a, b)
}

// someone returns a living player, of the team if one is given, or nil if a few tries find none.
func (l *level) someone(team Team) *player {
	for range min(8, 4*len(l.players)) {
		if p := pick(l.s, l.players); p.alive && !p.ghost && (team == NoTeam || p.team == team) {
			return p
		}
	}
	return nil
}

// die is DeathMatch.Killed. The killer is nil for the world. Someone without a pawn cannot die.
func (l *level) die(killer, victim *player, damage string) {
	if !victim.alive || !l.running() {
		return
	}
	friendly := killer != nil && killer != victim && killer.team != NoTeam && killer.team == victim.team
	if killer != nil && killer != victim && !friendly {
		l.logSpecials(killer)
		if l.utcompFlags() {
			l.rewardFlagKill(killer, victim)
		}
	}
	l.countDeath(killer, victim, damage, friendly)
	victim.alive, victim.spree, victim.spawnAt = false, 0, l.tick+spawnDelay
	victim.deaths++
	l.log.kill(friendly, killer, victim, damage, pick(l.s, weapons))
	switch {
	case l.Type.arena():
		l.scoreArenaKill(killer, victim, friendly)
	case l.Type.TeamGame():
		l.scoreTeamGameKill(killer, victim, friendly)
	default:
		l.scoreKill(killer, victim)
	}
	l.dropCarried(victim)
}

// logSpecials logs multi kills, first blood and sprees.
func (l *level) logSpecials(killer *player) {
	if killer.multi++; l.time()-killer.lastKill >= 4 {
		killer.multi = 0
	} else if !killer.bot() {
		l.log.special(killer, "multikill_"+strconv.Itoa(killer.multi))
		killer.count(Deed{Kind: "multi_kills"}, bit(killer.multi == 1))
		killer.best("best_multi_kill", killer.multi+1)
	}
	killer.lastKill = l.time()
	if !l.firstBlood {
		l.firstBlood = true
		l.log.special(killer, "first_blood")
		killer.did("first_blood")
	}
	if killer.spree++; killer.spree%5 == 0 && killer.spree <= 30 {
		l.log.special(killer, "spree_"+strconv.Itoa(killer.spree/5))
	}
	killer.count(Deed{Kind: "sprees"}, bit(killer.spree == 5))
	killer.best("best_spree", killer.spree)
}

// renewPawns is the game's Reset between rounds and after a goal, as far as it bears on sprees.
func (l *level) renewPawns() {
	for _, p := range l.players {
		p.spree = 0
	}
}

// scoreKill is DeathMatch.ScoreKill and GameInfo.ScoreKill.
func (l *level) scoreKill(killer, victim *player) {
	victim.livesLost++
	if l.Type == LastManStanding && victim.livesLost >= maxLives {
		victim.outOfLives = true
	}
	if killer == nil || killer == victim {
		l.award(victim, -1, "self_frag")
	} else {
		l.award(killer, 1, "frag")
	}
	l.checkScore(killer)
}

// scoreTeamGameKill is TeamGame.ScoreKill, whose log lines often differ from what it does.
func (l *level) scoreTeamGameKill(killer, victim *player, friendly bool) {
	if killer != nil && killer.team != victim.team {
		if l.carries(victim) || l.Type == DoubleDomination && l.s.onceIn(4) {
			l.awardAs(killer, 2, 1, "critical_frag")
		}
		if mate := l.runs[killer.team].carrier; mate != nil && l.Type != BombingRun && l.s.onceIn(5) {
			l.award(killer, 1, "team_protect_frag")
		}
	}
	if !friendly {
		l.scoreKill(killer, victim)
	}
	switch {
	case l.Type != TeamDeathmatch:
		if friendly {
			l.award(killer, -1, "team_frag")
		}
		return
	case killer == nil: // the script reads the team of a killer who is None, and gets 0
		l.teamScore[victim.team]--
		l.log.teamScore(Red, 1, "team_frag")
	case friendly || killer == victim:
		if friendly {
			killer.score--
		}
		l.teamScore[killer.team]--
		l.log.teamScore(killer.team, 1, "team_frag")
	default:
		l.awardTeam(killer.team, 1, "tdm_frag")
	}
	l.checkScore(killer)
}

func (l *level) award(p *player, points float64, reason string) { l.awardAs(p, points, points, reason) }

// awardAs gives p points, and has the log say that they were logged.
func (l *level) awardAs(p *player, points, logged float64, reason string) {
	p.score += points
	l.noteRounding(p, points)
	l.log.score(p, logged, reason)
}

func (l *level) awardTeam(team Team, points float64, reason string) {
	l.teamScore[team] += points
	l.log.teamScore(team, points, reason)
}

// gameState is what the rules of a game type keep of one player.
type gameState struct {
	line     *sheetLine // nil unless this is a human who is playing a match that counts
	accuracy [len(arsenal)]accuracy

	bonusAtCapture float64 // UTComp's, for covers and seals
	unloggedDamage float64 // 3SPN's
	autoBalanced   bool    // 3SPN moves nobody twice
}
