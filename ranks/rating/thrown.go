package rating

import "math"

const (
	blank       = 0.3   // a game with less than this share of the expected score may have been thrown
	thrownShare = 0.005 // of the games of someone who has given no cause for doubt
	thrownGames = 10    // how long doubt lingers
)

// discountThrownGames keeps suicides and idling from lowering a rating.
//
// Points lost to suicides are given back, though never beyond the expected score, in case the game type took none,
// and a game that was mostly suicides counts for little either way.
// A blank game then counts by the odds that it was honest: how likely bad luck is to produce it,
// against how often this player has had such games. So a weak player's blanks count, as does
// a rare off day, while a strong player's and a habit of them do not.
func (s *scoreboard) discountThrownGames() {
	scorers := 0.0
	for i := range s.lines {
		p := &s.lines[i]
		expected := max(s.ordinary+s.gain*(p.level-1), lowest)
		lost := float64(p.entry.Suicides) / p.entry.Seconds
		p.rate = max(p.rate, min(p.rate+lost, expected*s.unit))
		p.trust /= 1 + square(2*lost/(max(expected, 1)*s.unit))
		if p.rate < blank*expected*s.unit {
			luck := math.Sqrt(s.noise/p.share + square(s.gain)*p.variance)
			honest := math.Erfc((1-blank)*expected/luck/math.Sqrt2) / 2
			p.effort = honest / (honest + thrownShare + float64(p.record.Thrown))
			p.trust *= p.effort
		} else {
			scorers += p.share
		}
		p.record.Thrown += float32((1 - p.effort - float64(p.record.Thrown)) / thrownGames)
	}
	s.company = s.kind.company(scorers) // an idler is no company
}
