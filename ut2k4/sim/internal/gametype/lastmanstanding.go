package gametype

import (
	"slices"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

const (
	maxLives       = 10
	lateEntryLives = 1 // once anyone has lost more lives than this, newcomers can only watch
)

// lastManStanding is xLastManStandingGame.
type lastManStanding struct{ deathMatch }

func (r lastManStanding) ScoreKill(k world.Kill) {
	if k.Victim.LivesLost++; k.Victim.LivesLost >= maxLives {
		k.Victim.OutOfLives = true
	}
	r.deathMatch.ScoreKill(k)
}

func (r lastManStanding) AdmitsPlayer(fromSpectators bool) bool {
	return !fromSpectators && !slices.ContainsFunc(r.g.Players, func(p *world.Player) bool { return p.LivesLost > lateEntryLives })
}

// CheckClock ignores the time limit, and lets a lone player wait for an opponent.
func (r lastManStanding) CheckClock() {
	if r.g.NumPlaying() != 1 {
		r.checkMaxLives()
	}
}

func (r lastManStanding) CheckScore(*world.Player) { r.checkMaxLives() }
func (r lastManStanding) PlayerLeft()              { r.checkMaxLives() }
func (lastManStanding) CanEnd(string) bool         { return true }

// checkMaxLives ends the match once at most one player has lives left.
func (r lastManStanding) checkMaxLives() {
	standing := 0
	for _, p := range r.g.Players {
		if !p.Spectator && !p.OutOfLives {
			standing++
		}
	}
	if standing <= 1 {
		r.g.EndGame("LastMan")
	}
}
