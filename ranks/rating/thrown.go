package rating

import "math"

const (
	blank       = 0.3   // a game with less than this share of the expected score may have been thrown
	thrownShare = 0.005 // of the games of someone who has given no cause for doubt
	thrownGames = 10    // how long doubt lingers
)

// discountThrownGames keeps suicides and idling from lowering a rating.
//
// Points lost to suicides are given back, though never beyond the expected score, in case the game type took none.
// A blank game then counts by the odds that it was honest: how likely bad luck is to produce it,
// against how often this player has had such games. So a weak player's blanks count, as does
// a rare off day, while a strong player's and a habit of them do not.
func (s *scoreboard) discountThrownGames() {
	for i := range s.lines {
		p := &s.lines[i]
		expected := max(1+s.gain*(p.level-1), lowest)
		forgiven := p.rate + float64(p.entry.Suicides)/p.entry.Seconds
		p.rate = max(p.rate, min(forgiven, expected*s.unit))
		if p.rate < blank*expected*s.unit {
			luck := math.Sqrt(s.noise/p.share + square(s.gain)*p.variance)
			honest := math.Erfc((1-blank)*expected/luck/math.Sqrt2) / 2
			p.effort = honest / (honest + thrownShare + float64(p.record.Thrown))
			p.trust *= p.effort
		}
		p.record.Thrown += float32((1 - p.effort - float64(p.record.Thrown)) / thrownGames)
	}
}
