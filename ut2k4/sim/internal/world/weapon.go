package world

// Weapon is a weapon class. Its figures are invented.
type Weapon struct {
	Class       string
	Percent     int     // its share of all kills
	Damage      int     // of one hit
	Misses      float64 // for each hit, by a typical player
	DamageTypes []string
}

// Weapons are those that the simulated players use.
var Weapons = [...]Weapon{
	{"FlakCannon", 27, 45, 1.8, []string{"DamTypeFlakChunk", "DamTypeFlakChunk", "DamTypeFlakShell"}},
	{"RocketLauncher", 22, 60, 2.8, []string{"DamTypeRocket", "DamTypeRocket", "DamTypeRocket", "DamTypeRocketHoming"}},
	{"ShockRifle", 19, 50, 2.3, []string{"DamTypeShockCombo", "DamTypeShockBeam", "DamTypeShockBall"}},
	{"Minigun", 11, 8, 4.5, []string{"DamTypeMinigunBullet", "DamTypeMinigunAlt"}},
	{"LinkGun", 12, 13, 3, []string{"DamTypeLinkPlasma", "DamTypeLinkShaft"}},
	{"SniperRifle", 9, 70, 2, []string{"DamTypeSniperShot", "DamTypeSniperShot", "DamTypeSniperHeadShot"}},
}

// Accuracy is what OLStats counts for one player and weapon.
type Accuracy struct{ Shots, Hits, Damage int }

// Add adds more shots to a.
func (a *Accuracy) Add(more Accuracy) {
	a.Shots += more.Shots
	a.Hits += more.Hits
	a.Damage += more.Damage
}
