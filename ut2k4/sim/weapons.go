package sim

import (
	"math"
	"math/rand/v2"
)

// weapon is a class, with the damage types that it kills with.
type weapon struct {
	class       string
	percent     int     // of the kills
	damage      int     // of one hit
	misses      float64 // for each hit, by a typical player
	damageTypes []string
}

var arsenal = [...]weapon{
	{"FlakCannon", 27, 45, 1.8, []string{"DamTypeFlakChunk", "DamTypeFlakChunk", "DamTypeFlakShell"}},
	{"RocketLauncher", 22, 60, 2.8, []string{"DamTypeRocket", "DamTypeRocket", "DamTypeRocket", "DamTypeRocketHoming"}},
	{"ShockRifle", 19, 50, 2.3, []string{"DamTypeShockCombo", "DamTypeShockBeam", "DamTypeShockBall"}},
	{"Minigun", 11, 8, 4.5, []string{"DamTypeMinigunBullet", "DamTypeMinigunAlt"}},
	{"LinkGun", 12, 13, 3, []string{"DamTypeLinkPlasma", "DamTypeLinkShaft"}},
	{"SniperRifle", 9, 70, 2, []string{"DamTypeSniperShot", "DamTypeSniperShot", "DamTypeSniperHeadShot"}},
}

var vehicleDamage = []string{"DamTypeTankShell", "DamTypeHoverBikePancake", "DamTypeHoverBikePlasma", "DamTypeAttackCraftPlasma", "DamTypeSkyMine"}

// accuracy is what OLStats counts of one weapon.
type accuracy struct{ shots, hits, damage int }

// shoot has the killer fire some weapon at the victim until they die.
func (l *level) shoot(killer, victim *player) {
	n := someWeapon(l.s.rng)
	damageTypes := arsenal[n].damageTypes
	if (l.Type == Onslaught || l.Type == VehicleCTF) && l.detail.IntN(3) == 0 {
		damageTypes = vehicleDamage
	} else if victim.alive && (killer.team == NoTeam || killer.team != victim.team) {
		l.fire(killer, n, 100+l.detail.IntN(60))
		l.fire(victim, someWeapon(l.detail), l.detail.IntN(100))
	}
	l.die(killer, victim, damageTypes[l.detail.IntN(len(damageTypes))])
}

func someWeapon(rng *rand.Rand) (n int) {
	for left := rng.IntN(100); left >= arsenal[n].percent; n++ {
		left -= arsenal[n].percent
	}
	return n
}

func (l *level) fire(p *player, weapon, damage int) {
	w := &arsenal[weapon]
	hits := (damage + w.damage - 1) / w.damage
	shots := hits + 1 + int(float64(hits)*w.misses/math.Sqrt(p.skill())*(0.4+l.detail.Float64()))
	a := &p.accuracy[weapon]
	a.shots, a.hits, a.damage = a.shots+shots, a.hits+hits, a.damage+damage
	if l.s.cfg.OLStats {
		p.count(Deed{"shots", w.class}, shots)
		p.count(Deed{"hits", w.class}, hits)
		p.count(Deed{"damage", w.class}, damage)
	}
	if l.Type.arena() {
		l.hurt(p, damage)
	}
}
