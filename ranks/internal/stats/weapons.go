package stats

import (
	"unique"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// A fireMode is interned, because every career holds dozens and each match searches them all.
type fireMode = unique.Handle[weaponName]

type weaponName struct{ weapon, mode string }

// A use is a model.WeaponUse in half the room.
type use struct {
	mode                fireMode
	shots, damage       uint64
	kills, deaths, hits uint32
}

// An arsenal sums up the use of each fire mode.
type arsenal []use

func (a *arsenal) add(more arsenal) {
	for i := range more {
		u := &more[i]
		at := 0
		for at < len(*a) && (*a)[at].mode != u.mode {
			at++
		}
		if at == len(*a) {
			*a = append(*a, use{mode: u.mode})
		}
		sum := &(*a)[at]
		sum.kills += u.kills
		sum.deaths += u.deaths
		sum.shots += u.shots
		sum.hits += u.hits
		sum.damage += u.damage
	}
}

func (a arsenal) uses() []model.WeaponUse {
	uses := make([]model.WeaponUse, len(a))
	for i, u := range a {
		name := u.mode.Value()
		uses[i] = model.WeaponUse{Name: name.weapon, Mode: name.mode, Kills: int(u.kills), Deaths: int(u.deaths), Shots: int(u.shots), Hits: int(u.hits), Damage: int(u.damage)}
	}
	return uses
}

func (a *arsenal) fields(c *storage.Codec) {
	storage.Values(c, (*[]use)(a), func(c *storage.Codec, u *use) {
		var name weaponName
		reading := u.mode == fireMode{}
		if !reading {
			name = u.mode.Value()
		}
		c.Word(&name.weapon)
		if c.Word(&name.mode); reading {
			u.mode = unique.Make(name)
		}
		storage.Uint(c, &u.kills)
		storage.Uint(c, &u.deaths)
		storage.Uint(c, &u.shots)
		storage.Uint(c, &u.hits)
		storage.Uint(c, &u.damage)
	})
}
