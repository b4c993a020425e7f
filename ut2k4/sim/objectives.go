package sim

import (
	"math"
	"slices"
	"strconv"
)

// objectives is the state of whatever the teams play for.
type objectives struct {
	runs  [3]run // by the team that carries
	pause int    // seconds until the next round

	round     int    // in Assault 0 is the practice
	roundAge  int    // seconds, which matter in TAM and Freon
	progress  [3]int // Assault: objectives taken by each team when it attacked
	timeToWin [3]int // Assault: how long a successful attack took
}

// run is a flag or the ball on its way to the goal.
type run struct {
	carrier  *player
	touched  []*player
	pickedUp float64             // when, by the present carrier
	carried  map[*player]float64 // for how long, under UTComp
}

// pursueObjectives gives the stronger team, by hidden skill, more of the chances.
func (l *level) pursueObjectives() {
	if l.Type.arena() {
		l.playArena()
		return
	}
	if !l.Type.TeamGame() || l.Type == TeamDeathmatch || !l.running() || !l.s.onceIn(8) {
		return
	}
	var strength [3]float64
	for _, p := range l.players {
		if !p.ghost && !p.waiting {
			strength[p.team] += p.skill()
		}
	}
	team := Blue
	if red, blue := math.Pow(strength[Red], 1.5), math.Pow(strength[Blue], 1.5); l.s.rng.Float64()*(red+blue) < red {
		team = Red
	}
	p := l.able(team)
	if p == nil {
		return
	}
	switch l.Type {
	case BombingRun:
		l.playBall(p)
	case DoubleDomination:
		l.dominate(p)
	case Onslaught:
		l.playNodes(p)
	case Assault:
		l.attack(p)
	default:
		l.playFlag(p)
	}
}

// able returns a living player of the team, more often a good one, or nil.
func (l *level) able(team Team) *player {
	a, b := l.someone(team), l.someone(team)
	if a == nil || b != nil && l.s.rng.Float64()*(a.skill()+b.skill()) > a.skill() {
		return b
	}
	return a
}

func (l *level) carries(p *player) bool { return l.runs[Red].carrier == p || l.runs[Blue].carrier == p }

func (r *run) take(p *player) {
	r.carrier = p
	if !slices.Contains(r.touched, p) {
		r.touched = append(r.touched, p)
	}
}

// object names what a team carries, as the log does.
func (l *level) object(carriedBy Team) (name, detail string) {
	if l.Type == BombingRun {
		return "bomb", "255"
	}
	return "flag", strconv.Itoa(carriedBy.other().index())
}

func (l *level) pickUp(p *player) {
	r := &l.runs[p.team]
	name, detail := l.object(p.team)
	if len(r.touched) == 0 {
		l.log.gameEvent(name+"_taken", p, detail)
	} else {
		l.log.gameEvent(name+"_pickup", p, detail)
	}
	r.take(p)
	r.pickedUp = l.time()
}

func (l *level) dropCarried(p *player) {
	for team := Red; team <= Blue; team++ {
		if l.runs[team].carrier == p {
			name, detail := l.object(team)
			l.log.gameEvent(name+"_dropped", p, detail)
			if l.utcompFlags() {
				l.noteCarry(&l.runs[team])
			}
			l.runs[team].carrier = nil
		}
	}
}

func (l *level) playFlag(p *player) {
	ours, theirs := &l.runs[p.team], &l.runs[p.team.other()]
	switch {
	case theirs.carrier == nil && len(theirs.touched) > 0 && l.s.onceIn(2):
		l.returnFlag(p)
	case ours.carrier == nil:
		l.pickUp(p)
	case l.s.onceIn(14):
		l.capture(ours.carrier)
	case l.s.onceIn(3):
		if enemy := l.able(p.team.other()); enemy != nil {
			l.shoot(enemy, ours.carrier)
		}
	}
}

// returnFlag and capture are the two halves of CTFGame.ScoreFlag.
func (l *level) returnFlag(p *player) {
	l.runs[p.team.other()] = run{}
	l.log.gameEvent("flag_returned", p, strconv.Itoa(p.team.index()))
	p.did("returns")
	switch where := l.s.rng.IntN(10); {
	case l.utcompFlags():
		l.rewardReturn(p, where)
	case where < 3: // too near its base to be worth anything
	case where < 7:
		l.award(p, 3, "flag_ret_friendly")
	default:
		l.award(p, 5, "flag_ret_enemy")
		if where == 9 {
			l.award(p, 7, "flag_denial")
		}
	}
}

func (l *level) capture(p *player) {
	finished := l.runs[p.team]
	l.runs[p.team] = run{}
	countGoal("captures", p, finished.touched)
	if touched := finished.touched; l.utcompFlags() {
		l.rewardCarriers(&finished)
	} else {
		if !touched[0].gone {
			l.award(touched[0], 5, "flag_cap_1st_touch")
		}
		l.shareAssists(slices.DeleteFunc(touched, func(q *player) bool { return q.gone }), 20, 5, "flag_cap_assist")
		l.award(p, 5, "flag_cap_final")
	}
	l.scoreGoal(p, 1, "flag_cap", "captures the flag")
	l.log.gameEvent("flag_captured", p, strconv.Itoa(p.team.other().index()))
	l.checkScore(p)
}

// shareAssists logs each helper's exact share, and gives them the whole part of it.
func (l *level) shareAssists(helpers []*player, total, most float64, reason string) {
	share := min(max(total/float64(len(helpers)), 1), most)
	for _, p := range helpers {
		l.awardAs(p, math.Trunc(share), share, reason)
	}
}

func (l *level) scoreGoal(p *player, points float64, reason, deed string) {
	l.awardTeam(p.team, points, reason)
	if l.phase == Playing {
		l.s.emit(Event{Kind: Scored, Name: p.name, Team: p.team, Bot: p.bot(), Text: deed, TeamScores: l.teamScores()})
	}
}

func (l *level) teamScores() [2]float64 { return [2]float64(l.teamScore[Red:]) }

func (l *level) playBall(p *player) {
	ours, theirs := &l.runs[p.team], &l.runs[p.team.other()]
	switch {
	case theirs.carrier != nil:
		l.shoot(p, theirs.carrier)
	case ours.carrier != nil && l.s.onceIn(7):
		l.scoreBall(ours.carrier)
	default: // a loose ball, or a pass
		l.pickUp(p)
	}
}

// scoreBall is xBombingRun.ScoreBomb.
func (l *level) scoreBall(p *player) {
	helpers := slices.DeleteFunc(l.runs[p.team].touched, func(q *player) bool { return q.team != p.team })
	l.runs = [3]run{}
	countGoal("goals", p, helpers)
	l.renewPawns()
	if l.s.onceIn(2) {
		l.scoreGoal(p, 3, "ball_tossed", "throws a goal")
		l.awardAs(p, 2, 5, "ball_thrown_final")
		l.shareAssists(helpers, 10, 2, "ball_score_assist")
	} else {
		l.scoreGoal(p, 7, "ball_carried", "runs the ball in")
		l.award(p, 5, "ball_cap_final")
		l.shareAssists(helpers, 20, 5, "ball_score_assist")
	}
	l.checkScore(p)
}

// dominate is the scoring in xDoubleDom.MatchInProgress.Timer: five points to the holder of each point.
func (l *level) dominate(p *player) {
	if !l.s.onceIn(24) {
		return
	}
	l.scoreGoal(p, 1, "dom_teamscore", "holds both points")
	l.award(p, 5, "dom_score")
	p.did("goals")
	if second := l.able(p.team); second != nil {
		l.award(second, 5, "dom_score")
		second.count(Deed{Kind: "goals"}, bit(second != p))
	}
	if l.teamScore[p.team] >= float64(gameClasses[l.Type].goal) {
		l.endGame("teamscorelimit")
	}
}
