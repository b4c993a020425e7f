package stats

import (
	"unique"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// A fireMode is an interned name, because every career holds dozens and adding a match compares them all.
type fireMode = unique.Handle[weaponName]

type weaponName struct{ weapon, mode string }

// A modeSum is a model.WeaponUse in half the memory.
type modeSum struct {
	mode                fireMode
	shots, damage       uint64
	kills, deaths, hits uint32
}

// weaponSums holds one sum for each fire mode.
type weaponSums []modeSum

func (a *weaponSums) add(more weaponSums) {
	for i := range more {
		u := &more[i]
		at := 0
		for at < len(*a) && (*a)[at].mode != u.mode {
			at++
		}
		if at == len(*a) {
			*a = append(*a, modeSum{mode: u.mode})
		}
		sum := &(*a)[at]
		sum.kills += u.kills
		sum.deaths += u.deaths
		sum.shots += u.shots
		sum.hits += u.hits
		sum.damage += u.damage
	}
}

func (a weaponSums) uses() []model.WeaponUse {
	uses := make([]model.WeaponUse, len(a))
	for i, u := range a {
		name := u.mode.Value()
		uses[i] = model.WeaponUse{Name: name.weapon, Mode: name.mode, Kills: int(u.kills), Deaths: int(u.deaths), Shots: int(u.shots), Hits: int(u.hits), Damage: int(u.damage)}
	}
	return uses
}

func (a *weaponSums) fields(c *storage.Codec) {
	storage.Values(c, (*[]modeSum)(a), func(c *storage.Codec, u *modeSum) {
		var name weaponName
		if !c.Reading() {
			name = u.mode.Value()
		}
		c.Word(&name.weapon)
		c.Word(&name.mode)
		if c.Reading() {
			u.mode = unique.Make(name)
		}
		storage.Uint(c, &u.kills)
		storage.Uint(c, &u.deaths)
		storage.Uint(c, &u.shots)
		storage.Uint(c, &u.hits)
		storage.Uint(c, &u.damage)
	})
}
