package rating

import "math"

const (
	idleScoreShare = 0.3   // a game with less than this share of the expected score may have been thrown
	thrownShare    = 0.005 // the prior share of thrown games, for a player with no history of them
	thrownGames    = 10    // about how many games record.Thrown averages over
)

// discountThrownGames keeps suicides and idling from lowering a rating.
//
// Points lost to suicides are given back, but never beyond the expected score, in case the game type took none. A game
// with many suicides gets little weight.
//
// A game with almost no score is weighted by the probability that it was honest, which compares the chance of such bad
// luck with how often this player has had such games. So a weak player's low scores count, as does a rare off day,
// while those of a strong player or a habitual idler do not.
func (s *scoreboard) discountThrownGames() {
	scorers := 0.0
	for i := range s.players {
		p := &s.players[i]
		expected := max(s.meanScore+s.gain*(p.level-1), minLevel)
		lost := float64(p.entry.Suicides) / p.entry.Seconds
		p.rate = max(p.rate, min(p.rate+lost, expected*s.unit))
		p.trust /= 1 + square(2*lost/(max(expected, 1)*s.unit))
		if p.rate < idleScoreShare*expected*s.unit {
			luck := math.Sqrt(s.noise/p.share + square(s.gain)*p.variance)
			honest := math.Erfc((1-idleScoreShare)*expected/luck/math.Sqrt2) / 2
			p.effort = honest / (honest + thrownShare + float64(p.record.Thrown))
			p.trust *= p.effort
		} else {
			scorers += p.share
		}
		p.record.Thrown += float32((1 - p.effort - float64(p.record.Thrown)) / thrownGames)
	}
	s.attendance = s.gameType.attendance(scorers) // idle players do not count as attending
}
