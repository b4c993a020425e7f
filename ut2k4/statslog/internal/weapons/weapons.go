// Package weapons gives the names that players use for the game's damage types, weapons and pickups.
package weapons

import (
	"maps"
	"slices"
	"strings"
)

// Weapon is a weapon or a vehicle, and one of its ways to kill.
type Weapon struct{ Name, Mode string }

// Headshot is the Mode of a shot to the head.
const Headshot = "headshot"

// Of names a damage type, such as DamTypeFlakShell, or a weapon class. An unknown one keeps its class name.
func Of(class string) Weapon {
	if weapon, ok := byClass[stockClass(class)]; ok {
		return weapon
	}
	return Weapon{Name: class}
}

// Pickup names a pickup class. An unknown one keeps its class name.
func Pickup(class string) string {
	stock := stockClass(class)
	if name, ok := pickups[stock]; ok {
		return name
	}
	if weapon, ok := byClass[strings.TrimSuffix(stock, "pickup")]; ok {
		return weapon.Name
	}
	return class
}

// Known reports whether a class has a name.
func Known(class string) bool {
	stock := stockClass(class)
	_, isWeapon := byClass[strings.TrimSuffix(stock, "pickup")]
	return isWeapon || pickups[stock] != ""
}

// Classes lists the known classes in lower case, each as a weapon, a damage type and a pickup.
var Classes = func() []string {
	all := slices.Collect(maps.Keys(pickups))
	for class := range byClass {
		all = append(all, class, "damtype"+class, class+"pickup")
	}
	return all
}()

// stockClass returns the key of a class in the tables. UTComp and 3SPN replace the stock classes with prefixed copies of their own.
func stockClass(class string) string {
	class = strings.ToLower(class[strings.LastIndexByte(class, '.')+1:])
	for _, prefix := range []string{"forward_", "newnet_", "utcomp_", "iddamtype", "damtype_", "damtype"} {
		class = strings.TrimPrefix(class, prefix)
	}
	return class
}

// classes lists each weapon's classes as class=mode. A damage type belongs to its WeaponClass or VehicleClass.
var classes = map[string]string{
	"Shield Gun":       "shieldgun, shieldimpact",
	"Assault Rifle":    "assaultrifle, assaultbullet=bullets, assaultgrenade=grenade",
	"Bio Rifle":        "biorifle, classicbiorifle, bioglob",
	"Shock Rifle":      "shockrifle, classicshockrifle, shockbeam=beam, shockball=ball, shockcombo=combo",
	"Instagib Rifle":   "supershockrifle, zoomsupershockrifle, supershockbeam, zoomsupershockbeamdamage",
	"Link Gun":         "linkgun, linkplasma=plasma, linkshaft=beam",
	"Minigun":          "minigun, classicminigun, minigunbullet=primary, minigunalt=secondary",
	"Flak Cannon":      "flakcannon, classicflakcannon, flakchunk=shards, flakshell=shell",
	"Rocket Launcher":  "rocketlauncher, classicrocketlauncher, rocket=rocket, rockethoming=homing",
	"Lightning Gun":    "sniperrifle, snipershot=body, sniperheadshot=headshot, headshot=headshot",
	"Sniper Rifle":     "classicsniperrifle, classicsniper=body, classicsnipershot=body, classicheadshot=headshot",
	"Redeemer":         "redeemer",
	"Ion Painter":      "painter, ionblast",
	"Target Painter":   "onspainter",
	"Translocator":     "translauncher, trans, telefrag",
	"Ball Launcher":    "balllauncher",
	"AVRiL":            "onsavril, onsavrilrocket",
	"Grenade Launcher": "onsgrenadelauncher, onsgrenade",
	"Mine Layer":       "onsminelayer, onsmine",

	"Manta":      "hoverbikeplasma=plasma, hoverbikeheadshot=roadkill, hoverbikepancake=pancake",
	"Scorpion":   "onsweb=web, onsrvblade=blades, rvroadkill=roadkill, rvpancake=pancake",
	"Hellbender": "skymine=sky mine, prvlaser=side laser, prvcombo=combo, chargingbeam=rear turret, prvroadkill=roadkill, prvpancake=pancake",
	"Goliath":    "tankshell=shell, onschaingun=minigun, tankroadkill=roadkill, tankpancake=pancake",
	"Raptor":     "attackcraftplasma=plasma, attackcraftmissle=missile, attackcraftroadkill=roadkill, attackcraftpancake=pancake",
	"Leviathan":  "mascannon=cannon, masplasma=turret, masroadkill=roadkill, maspancake=pancake",
	"Cicada":     "onscicadarocket=rocket, onscicadalaser=turret, dualattackcraftroadkill=roadkill, dualattackcraftpancake=pancake",
	"Paladin":    "shocktankshockball=shock ball, shocktankproximityexplosion=shock wave, shocktankroadkill=roadkill, shocktankpancake=pancake",
	"SPMA":       "artilleryshell=shell, artillerylaser=side laser, artillerycombo=combo, artilleryroadkill=roadkill, artillerypancake=pancake",
	"Ion Tank":   "iontankblast=blast, iontankroadkill=roadkill, iontankpancake=pancake",
	"Spacefighter": "spacefighterlaser=laser, spacefighterlaser_skaarj=laser, " +
		"spacefightermissile=missile, spacefightermissileskaarj=missile",
	"Vehicle": "roadkill=roadkill, damranover=roadkill, pancake=pancake, onsvehicle=crash, " +
		"onsvehicleexplosion=explosion, destroyedvehicleroadkill=wreck",

	"Energy Turret":  "turretbeam, ballturretplasma",
	"Link Turret":    "linkturretplasma=plasma, linkturretbeam=beam",
	"Minigun Turret": "minigunturretbullet",
	"Ion Cannon":     "ioncannonblast, ionvolume",
	"Sentinel":       "sentinellaser",

	"Suicide": "suicided, damagetype", // the bare type is that of a team change, or of a mod that clears the map
	"Environment": "fell=fall, convoygibbed=fall, felllava=lava, crushed=crushed, gibbed=gibbed, corroded=slime, burned=fire, " +
		"drowned=drowned, depressurized=vacuum, explobarrel=barrel, telefragged=telefrag, " +
		"camping=camping, overtime=overtime, healthdrain=overtime",
}

var byClass = func() map[string]Weapon {
	index := map[string]Weapon{}
	for name, list := range classes {
		for item := range strings.SplitSeq(list, ", ") {
			class, mode, _ := strings.Cut(item, "=")
			index[class] = Weapon{name, mode}
		}
	}
	return index
}()

var pickups = map[string]string{
	"minihealthpack":   "Health Vial",
	"healthpack":       "Health Pack",
	"superhealthpack":  "Keg o' Health",
	"shieldpack":       "Shield Pack",
	"supershieldpack":  "Super Shield Pack",
	"udamagepack":      "Double Damage",
	"udamagereward":    "Double Damage",
	"adrenalinepickup": "Adrenaline",
	"weaponlocker":     "Weapon Locker",

	"assaultammopickup":       "Assault Rifle ammo",
	"bioammopickup":           "Bio Rifle ammo",
	"shockammopickup":         "Shock Rifle ammo",
	"linkammopickup":          "Link Gun ammo",
	"minigunammopickup":       "Minigun ammo",
	"flakammopickup":          "Flak Cannon ammo",
	"rocketammopickup":        "Rocket Launcher ammo",
	"sniperammopickup":        "Lightning Gun ammo",
	"classicsniperammopickup": "Sniper Rifle ammo",
	"onsavrilammopickup":      "AVRiL ammo",
	"onsgrenadeammopickup":    "Grenade Launcher ammo",
	"onsmineammopickup":       "Mine Layer ammo",
}
