package sim

// weapon is a class, with the damage types that it kills with.
type weapon struct {
	class       string
	damageTypes []string
}

var arsenal = [...]weapon{
	{"FlakCannon", []string{"DamTypeFlakChunk", "DamTypeFlakChunk", "DamTypeFlakShell"}},
	{"RocketLauncher", []string{"DamTypeRocket", "DamTypeRocket", "DamTypeRocket", "DamTypeRocketHoming"}},
	{"ShockRifle", []string{"DamTypeShockCombo", "DamTypeShockBeam", "DamTypeShockBall"}},
	{"Minigun", []string{"DamTypeMinigunBullet", "DamTypeMinigunAlt"}},
	{"LinkGun", []string{"DamTypeLinkPlasma", "DamTypeLinkShaft"}},
	{"SniperRifle", []string{"DamTypeSniperShot", "DamTypeSniperShot", "DamTypeSniperHeadShot"}},
}

var vehicleDamage = []string{"DamTypeTankShell", "DamTypeHoverBikePancake", "DamTypeHoverBikePlasma", "DamTypeAttackCraftPlasma", "DamTypeSkyMine"}

// accuracy is what OLStats counts of one weapon.
type accuracy struct{ shots, hits, damage int }

// shoot has the killer fire some weapon at the victim until they die.
func (l *level) shoot(killer, victim *player) {
	n := l.s.rng.IntN(len(arsenal))
	damageTypes := arsenal[n].damageTypes
	if (l.Type == Onslaught || l.Type == VehicleCTF) && l.detail.IntN(3) == 0 {
		damageTypes = vehicleDamage
	} else if victim.alive && (killer.team == NoTeam || killer.team != victim.team) {
		l.fire(killer, n, 100+l.detail.IntN(60))
		l.fire(victim, l.detail.IntN(len(arsenal)), l.detail.IntN(100))
	}
	l.die(killer, victim, damageTypes[l.detail.IntN(len(damageTypes))])
}

func (l *level) fire(p *player, weapon, damage int) {
	hits := (damage + 39) / 40
	shots := hits + 1 + l.detail.IntN(1+int(6/p.skill()))
	a := &p.accuracy[weapon]
	a.shots, a.hits, a.damage = a.shots+shots, a.hits+hits, a.damage+damage
	if l.s.cfg.OLStats {
		class := arsenal[weapon].class
		p.count(Deed{"shots", class}, shots)
		p.count(Deed{"hits", class}, hits)
		p.count(Deed{"damage", class}, damage)
	}
	if l.Type.arena() {
		l.hurt(p, damage)
	}
}
