package gametype

import (
	"math"
	"slices"
	"strconv"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// The defaults of 3SPN's Team_GameBase, Freon and NecroCombo.
const (
	respawnSeconds = 3 // how long after the start of a round players can still spawn
	roundSeconds   = 120
	threeSPNPause  = 5
	thawPoints     = 2.5
	necroPoints    = 5
)

// threeSPN is 3SPN's Team_GameBase, for both Team ArenaMaster and Freon. A round lasts until one team is dead or frozen.
type threeSPN struct {
	teamGame
	round      int
	roundStart int // the level's tick

	unloggedDamage world.PerPlayer[float64] // the fraction of a point that is not in the log yet
	autoBalanced   world.PerPlayer[bool]    // nobody is moved twice
}

func (*threeSPN) CheckScore(*world.Player) {}

func (r *threeSPN) StartMatch() {
	r.round = 0
	r.startRound()
}

func (r *threeSPN) NextRound() {
	if r.g.AutoBalance {
		r.balanceTeams()
	}
	r.startRound()
}

// startRound is Team_GameBase.StartNewRound.
func (r *threeSPN) startRound() {
	r.round++
	r.roundStart = r.g.Tick
	for _, p := range r.g.Players {
		if !p.Spectator {
			p.OutOfLives, p.SpawnAt = false, min(p.SpawnAt, r.g.Tick)
		}
	}
	r.g.Log.GameEvent("NewRound", nil, strconv.Itoa(r.round))
}

// AllowsRespawn makes whoever joins after the first seconds of a round wait for the next.
func (r *threeSPN) AllowsRespawn() bool { return r.g.Tick-r.roundStart <= respawnSeconds }

func (r *threeSPN) PlayObjectives() {
	g := r.g
	if r.AllowsRespawn() {
		return
	}
	if g.Tick-r.roundStart > roundSeconds { // overtime drains everyone's health
		if p := g.RandomLiving(g.Rand, model.NoTeam); p != nil {
			g.Combat.Kill(p, p, "DamType_Overtime")
		}
	}
	var survivor [3]*world.Player // by team
	for _, p := range g.Players {
		if p.Alive {
			survivor[p.Team] = p
		}
	}
	switch {
	case survivor[model.Red] == nil:
		r.endRound(survivor[model.Blue])
	case survivor[model.Blue] == nil:
		r.endRound(survivor[model.Red])
	case g.Type == model.Freon && g.Rand.OnceIn(8):
		r.revive(thawPoints)
	case g.Type == model.TAM && g.Rand.OnceIn(60):
		r.revive(necroPoints)
	}
}

// revive has a random player bring a teammate back, as in Freon.PlayerThawedByTouch and NecroCombo. Neither logs anything.
func (r *threeSPN) revive(points float64) {
	g := r.g
	helper := g.RandomLiving(g.Rand, model.NoTeam)
	if helper == nil {
		return
	}
	if i := slices.IndexFunc(g.Players, func(p *world.Player) bool { return p.OutOfLives && p.Team == helper.Team }); i >= 0 {
		helper.Score += points
		g.Players[i].OutOfLives = false
		g.Combat.Respawn(g.Players[i])
	}
}

// endRound is Team_GameBase.EndRound. Nobody scores if there is no survivor, or in a warm-up.
func (r *threeSPN) endRound(survivor *world.Player) {
	r.g.Pause = threeSPNPause
	if survivor == nil || r.g.Phase != model.Playing {
		return
	}
	r.g.Log.Score(survivor, 0, "ObjectiveScore")
	r.scoreGoal(survivor, 1, "tdm_frag", "wins the round")
	if r.reachedGoal(survivor.Team) {
		r.g.EndGame("teamscorelimit")
	}
}

// balanceTeams is Team_GameBase.BalanceTeamsRoundStart, which logs nothing. It evens out the team sizes.
// If they are even it sometimes swaps two players, as it does when someone has said "teams".
func (r *threeSPN) balanceTeams() {
	g, larger := r.g, model.Red
	if g.TeamSize[model.Blue] > g.TeamSize[model.Red] {
		larger = model.Blue
	}
	if gap := g.TeamSize[larger] - g.TeamSize[larger.Other()]; gap > 0 {
		for range gap / 2 {
			r.moveSomeone(larger)
		}
	} else if g.Rand.OnceIn(6) {
		r.moveSomeone(model.Red)
		r.moveSomeone(model.Blue)
	}
}

func (r *threeSPN) moveSomeone(from model.Team) {
	candidates := slices.DeleteFunc(slices.Clone(r.g.Players), func(p *world.Player) bool { return p.Team != from || *r.autoBalanced.Of(p) })
	if len(candidates) > 0 {
		p := random.Pick(r.g.Rand, candidates)
		*r.autoBalanced.Of(p) = true
		r.g.SetTeam(p, from.Other())
		r.g.Host.EmitAbout(model.Moved, p)
	}
}

// ScoreDamage is Team_GameBase.ReduceDamageOld. It gives a point for each 100 of damage, and logs whole points of humans.
func (r *threeSPN) ScoreDamage(p *world.Player, damage int) {
	points, unlogged := float64(damage)/100, r.unloggedDamage.Of(p)
	p.Score += points
	if *unlogged += points; !p.IsBot() && *unlogged >= 1 {
		whole := math.Trunc(*unlogged)
		*unlogged -= whole
		r.g.Log.Score(p, whole, "EnemyDamage")
	}
}

// ScoreKill is Team_GameBase.ScoreKill and Killed. A team kill costs three more points, which are not logged.
func (r *threeSPN) ScoreKill(k world.Kill) {
	k.Victim.OutOfLives = true
	if k.Killer != nil {
		r.teamGame.ScoreKill(k)
	}
	if k.TeamKill() {
		k.Killer.Score -= 3
	}
}
