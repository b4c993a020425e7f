package rating

import (
	"math"
	"time"
)

// Player is what has been learnt of one person. It is small, comparable and safe to copy.
type Player struct{ record record }

// record sums up a player's performances. A performance is a score rate corrected for the company
// it was made in, where 1 is typical, and its weight is the inverse of its variance.
// No belief about players in general is mixed in, so that the model can revise those later.
type record struct {
	Career, Recent, Today stretch
	Types                 [3]typeStretch // the game types played last, latest first
	Edge                  float32        // winning that the scores do not explain, in log odds
	Thrown                float32        // the share of their recent games that looked thrown away
	Last                  int64          // Unix time of the latest performance
}

// stretch is the weighted mean of some performances.
type stretch struct{ Mean, Weight float32 }

type typeStretch struct {
	Type    uint32 // a gameType's ID, or zero
	Stretch stretch
}

// How fast each stretch forgets. The career barely does: where skills change, the model learns to lean on the others.
const (
	gameDays    = 0.5 // a game changes a player as much as this long away
	breakDays   = 90  // shorter pauses are part of playing, and count for little
	recentGames = 12
	recentDays  = 30
	typeGames   = 200
)

// add first shrinks the weight of what s holds to the share keep.
func (s *stretch) add(performance, weight, keep float64) {
	total := float64(s.Weight)*keep + weight
	s.Mean += float32((performance - float64(s.Mean)) * weight / total)
	s.Weight = float32(total)
}

// above is how far s lies above the career, discounted for luck if such differences have the given variance.
func (s stretch) above(career stretch, variance float64) float64 {
	signal := float64(s.Weight) * variance
	return float64(s.Mean-career.Mean) * signal / (1 + signal)
}

// age lets the time up to now pass. drift is the variance that a day away adds to a level.
func (r *record) age(now time.Time, drift float64) (daysAway float64) {
	if r.Last == 0 {
		return 0
	}
	days := float64(max(0, now.Unix()-r.Last)) / (24 * 60 * 60)
	r.Career.Weight /= float32(1 + float64(r.Career.Weight)*drift*days*days/(days+breakDays))
	r.Recent.Weight /= float32(1 + days/recentDays)
	r.Today.Weight *= float32(math.Exp(-min(days, 20)))
	return days
}

// inType returns the stretch of a game type and its slot, or else an empty one and the slot to give up for it.
func (r *record) inType(id uint32) (s stretch, slot int) {
	for i, t := range r.Types {
		if t.Type == id {
			return t.Stretch, i
		}
	}
	return stretch{}, len(r.Types) - 1
}

// add records a performance over the given share of a match.
func (r *record) add(performance, weight, share, drift float64, typeID uint32) {
	r.Career.add(performance, weight, 1/(1+float64(r.Career.Weight)*drift*gameDays*share))
	r.Recent.add(performance, weight, 1-share/recentGames)
	r.Today.add(performance, weight, 1)
	s, slot := r.inType(typeID)
	s.add(performance, weight, 1-share/typeGames)
	copy(r.Types[1:], r.Types[:slot])
	r.Types[0] = typeStretch{typeID, s}
}

// StartAt returns a player who is believed to be rated value, as firmly as about ten games would show it.
func StartAt(value float64) Player {
	const weight = 100 // ten games, each of the usual luck
	// Estimates shrink a record towards the typical, so it is stretched by as much beforehand.
	mean := 1 + (value/Typical-1)*(1+1/(weight*usualSpread))
	return Player{record{Career: stretch{float32(mean), weight}}}
}
