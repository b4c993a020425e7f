// Package gametype has the rules of each game type and mod: what scores, what the log says of it, and when a match ends.
//
// Its types embed each other as the game's classes extend each other. Embedding gives no virtual calls,
// so a method that a game type may override is called through Game.RuleSet.
// The points and log lines follow the script. How often anything happens is invented.
package gametype

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
)

// New returns the rules for a game's type and mods.
func New(g *game.Game) game.RuleSet {
	base := deathMatch{g}
	teams := teamGame{base}
	switch g.Type {
	case model.CTF, model.InstagibCTF, model.VehicleCTF:
		return newCTF(teams)
	case model.BombingRun:
		return &bombingRun{carryGame{teamGame: teams}}
	case model.DoubleDomination:
		return doubleDomination{teams}
	case model.Onslaught:
		return onslaught{teams}
	case model.Assault:
		return &assault{teamGame: teams}
	case model.TeamDeathmatch:
		return teamDeathmatch{teams}
	case model.LastManStanding:
		return lastManStanding{base}
	case model.TAM, model.Freon:
		return &threeSPN{teamGame: teams}
	}
	return base
}
