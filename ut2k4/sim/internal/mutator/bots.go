package mutator

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// bots is the mutator's control of the bots, which fairfrag can take over from the game.
type bots struct {
	g               *game.Game
	owned           bool // fairfrag decides which bots play
	adminMinPlayers int  // MinPlayers from before it took over
}

func (b *bots) takeOver() {
	if !b.owned && b.g.Type.TeamGame() && !b.g.VsBots {
		b.owned, b.adminMinPlayers = true, b.g.MinPlayers
		b.pinMinPlayers()
	}
}

func (b *bots) release() {
	if b.owned {
		b.owned, b.g.MinPlayers = false, b.adminMinPlayers
	}
}

// pinMinPlayers sets MinPlayers to the number of players, so that the game neither adds nor removes bots.
func (b *bots) pinMinPlayers() {
	if b.owned {
		b.g.MinPlayers = b.g.NumPlaying()
	}
}

func (b *bots) add(team model.Team, difficulty int) {
	if b.owned && team != model.NoTeam && b.g.Running() && b.g.NumPlaying() < world.PlayerLimit {
		b.g.Bots.Spawn("", team, difficulty)
		b.pinMinPlayers()
	}
}

func (b *bots) setDifficulty(p *world.Player, difficulty int) {
	if b.owned && p != nil && p.IsBot() {
		p.SetDifficulty(difficulty)
		b.g.Host.EmitAbout(model.Retuned, p)
	}
}

func (b *bots) remove(p *world.Player) {
	if !b.owned || p == nil || !p.IsBot() {
		return
	}
	if b.g.Type == model.TeamDeathmatch {
		p.Alive = false // the script destroys the pawn, so that the team loses no point for a suicide
	}
	b.g.Bots.Remove(p)
	b.pinMinPlayers()
}

// fillShortTeam adds bots to a team that is short by two or more.
func (b *bots) fillShortTeam() {
	for team := model.Red; team <= model.Blue; team++ {
		if missing := b.g.TeamSize[team.Other()] - b.g.TeamSize[team]; missing >= 2 {
			for range missing {
				b.add(team, b.g.AdjustedDifficulty)
			}
		}
	}
}
