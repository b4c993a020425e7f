package game

import (
	"math"
	"strconv"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

const (
	secondsPerKill   = 26 // on average, for each player
	spawnDelay       = 2  // seconds that a dead player takes to press fire
	multiKillSeconds = 4  // the longest gap between the kills of a multi kill, in game seconds
)

var (
	heldWeapons   = []string{"FlakCannon", "RocketLauncher", "ShockRifle", "Minigun", "LinkGun", "SniperRifle", "AssaultRifle"}
	hazards       = []string{"Fell", "FellLava", "Crushed"}
	vehicleDamage = []string{"DamTypeTankShell", "DamTypeHoverBikePancake", "DamTypeHoverBikePlasma", "DamTypeAttackCraftPlasma", "DamTypeSkyMine"}
)

// Combat makes players fight, die and respawn. Who meets whom is random, and hidden skill decides who is likely to win.
type Combat struct {
	g          *Game
	firstBlood bool // someone has drawn it
}

// fight plays one second of duels and accidents.
func (c *Combat) fight() {
	g := c.g
	for duels := float64(g.NumPlaying())/secondsPerKill - g.Rand.Float64(); duels > 0 && g.Running(); duels-- {
		p := g.RandomLiving(g.Rand, model.NoTeam)
		if p == nil {
			continue
		}
		switch percent := g.Rand.IntN(100); {
		case percent < 2:
			c.Kill(nil, p, random.Pick(g.Rand, hazards))
		case percent < 4:
			c.Kill(p, p, "DamTypeRocket")
		case percent < 7 && g.FriendlyFire && p.Team != model.NoTeam:
			// A human never kills a friendly bot here, because the stock log would not show who lost the point.
			if mate := g.RandomLiving(g.Rand, p.Team); mate != nil && (p.IsBot() || !mate.IsBot()) {
				c.Shoot(p, mate)
			}
		default:
			c.duel(p)
		}
	}
}

// duel has a meet a random enemy. Each one's chance is in proportion to their skill and the size of their team.
func (c *Combat) duel(a *world.Player) {
	g, enemies := c.g, model.NoTeam
	if a.Team != model.NoTeam {
		enemies = a.Team.Other()
	}
	b := g.RandomLiving(g.Rand, enemies)
	if b == nil || b == a {
		return
	}
	weightA, weightB := a.Skill(), b.Skill()
	if enemies != model.NoTeam {
		weightA, weightB = weightA*float64(g.TeamSize[a.Team]), weightB*float64(g.TeamSize[b.Team])
	}
	if g.Rand.Float64()*(weightA+weightB) > weightA {
		a, b = b, a
	}
	c.Shoot(a, b)
}

// Shoot has the killer kill the victim with a random weapon or vehicle. An enemy on foot fires back.
func (c *Combat) Shoot(killer, victim *world.Player) {
	g := c.g
	weapon := randomWeapon(g.Rand)
	damageTypes := world.Weapons[weapon].DamageTypes
	if (g.Type == model.Onslaught || g.Type == model.VehicleCTF) && g.DetailRand.IntN(3) == 0 {
		damageTypes = vehicleDamage
	} else if victim.Alive && (killer.Team == model.NoTeam || killer.Team != victim.Team) {
		c.fire(killer, weapon, 100+g.DetailRand.IntN(60))
		c.fire(victim, randomWeapon(g.DetailRand), g.DetailRand.IntN(100))
	}
	c.Kill(killer, victim, random.Pick(g.DetailRand, damageTypes))
}

// randomWeapon returns an index into world.Weapons.
func randomWeapon(rng random.Source) (i int) {
	for left := rng.IntN(100); left >= world.Weapons[i].Percent; i++ {
		left -= world.Weapons[i].Percent
	}
	return i
}

// fire counts the shots that p needs to do this much damage.
func (c *Combat) fire(p *world.Player, weapon, damage int) {
	w := &world.Weapons[weapon]
	hits := (damage + w.Damage - 1) / w.Damage
	misses := 1 + int(float64(hits)*w.Misses/math.Sqrt(p.Skill())*(0.4+c.g.DetailRand.Float64()))
	shots := world.Accuracy{Shots: hits + misses, Hits: hits, Damage: damage}
	p.Accuracy[weapon].Add(shots)
	c.g.Sheet.CountShots(p, weapon, shots)
	c.g.RuleSet.ScoreDamage(p, damage)
}

// Kill is DeathMatch.Killed. The killer is nil for the world. It does nothing unless the victim is alive and the match is running.
func (c *Combat) Kill(killer, victim *world.Player, damageType string) {
	g := c.g
	if !victim.Alive || !g.Running() {
		return
	}
	k := world.Kill{Killer: killer, Victim: victim, DamageType: damageType}
	if k.ByEnemy() {
		c.countSpecials(killer)
	}
	g.Sheet.CountKill(k)
	victim.Alive, victim.Spree, victim.SpawnAt = false, 0, g.Tick+spawnDelay
	victim.Deaths++
	g.Log.Kill(k, random.Pick(g.Rand, heldWeapons))
	g.RuleSet.ScoreKill(k)
	g.RuleSet.Drop(victim)
}

// countSpecials counts and logs multi kills, first blood and sprees.
func (c *Combat) countSpecials(killer *world.Player) {
	log, sheet, now := c.g.Log, c.g.Sheet, c.g.Time()
	if killer.MultiKill++; now-killer.LastKill >= multiKillSeconds {
		killer.MultiKill = 0
	} else if !killer.IsBot() {
		log.Special(killer, "multikill_"+strconv.Itoa(killer.MultiKill))
		if killer.MultiKill == 1 {
			sheet.Count(killer, "multi_kills")
		}
		sheet.CountBest(killer, "best_multi_kill", killer.MultiKill+1)
	}
	killer.LastKill = now
	if !c.firstBlood {
		c.firstBlood = true
		log.Special(killer, "first_blood")
		sheet.Count(killer, "first_blood")
	}
	if killer.Spree++; killer.Spree%5 == 0 && killer.Spree <= 30 {
		log.Special(killer, "spree_"+strconv.Itoa(killer.Spree/5))
	}
	if killer.Spree == 5 {
		sheet.Count(killer, "sprees")
	}
	sheet.CountBest(killer, "best_spree", killer.Spree)
}

// ResetSprees ends all sprees, as the game does when it gives everyone a new pawn after a round or a goal.
func (c *Combat) ResetSprees() {
	for _, p := range c.g.Players {
		p.Spree = 0
	}
}

func (c *Combat) respawnDead() {
	for i := len(c.g.Players) - 1; i >= 0; i-- { // backwards, as a bot may leave
		if p := c.g.Players[i]; !p.Alive && p.SpawnAt <= c.g.Tick {
			c.Respawn(p)
		}
	}
}

// Respawn is RestartPlayer. A bot that is no longer wanted leaves instead.
func (c *Combat) Respawn(p *world.Player) {
	switch {
	case p.Spectator || p.OutOfLives || p.Stale:
	case p.IsBot() && c.g.Bots.leavesAtRespawn(p):
		c.g.Logins.logout(p)
	default:
		p.Alive, p.Waiting = true, false
	}
}
