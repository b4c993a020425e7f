package standings

import (
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// rate updates the ratings from a match, and adds a Game for each player for whom it counts.
// A match with a void player in it moves nobody's rating.
func (b *Builder) rate(m *Match, r *model.Result, players []*loadedPlayer) {
	rated := r.Rated(func(entry int) *rating.Player { return &players[entry].Rating })
	if chance, ok := b.model.ChanceAtStart(rated); ok && r.TeamGame {
		m.RedChance = int(min(max(math.Round(certain*chance), 1), certain-1))
	}
	for i, p := range players {
		if m.Participants[i].Counts && p.Overall == 0 {
			p.Overall = toPoints(b.model.Estimate(p.Rating, "", r.Start).Value)
		}
	}
	void := slices.ContainsFunc(players, func(p *loadedPlayer) bool { return p != nil && p.void })
	if !void {
		b.model.Update(rated)
	}
	for i, p := range players {
		part := &m.Participants[i]
		if !part.Counts {
			continue
		}
		estimate := b.model.Estimate(p.Rating, "", r.Start)
		part.Before, part.After = p.Overall, toPoints(estimate.Value)
		// The estimate also drifts with time and with the model. Where the match must not move or lower it, that is not shown.
		if void || r.Players[i].Helped && part.After < part.Before {
			part.After = part.Before
		}
		p.Overall, p.Uncertainty = part.After, toPoints(estimate.Uncertainty)
		inType := toPoints(b.model.Estimate(p.Rating, r.GameType, r.Start).Value)
		p.lastPlayed = r.Start
		p.newGames = p.newGames.append(Game{m.Number, part.Score, part.Before, part.After, inType, part.Team, part.Ending})
	}
}
