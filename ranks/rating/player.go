package rating

import (
	"math"
	"time"
)

// Player holds what has been learnt about one person. It is small, comparable and safe to copy.
type Player struct{ record record }

// record summarises a player's performances. A performance is a score rate, corrected for the other players in the
// match, where 1 is typical. Its weight is the inverse of its variance. The record contains no prior, so that the model
// can revise its priors later.
type record struct {
	Career, Recent, Today average
	Types                 [3]typeAverage // the game types played last, latest first
	WinBonus              float32        // winning that the scores do not explain, in log odds
	Thrown                float32        // the share of their recent games that looked thrown away
	Last                  int64          // Unix time of the latest performance
}

// average is the weighted mean of some performances.
type average struct{ Mean, Weight float32 }

type typeAverage struct {
	Type    uint32 // a gameType's ID, or zero
	Average average
}

// These set how fast each average decays. The career barely does: where skills change, the model learns to rely on the
// others.
const (
	gameDays    = 0.5 // a game changes a player as much as this long away
	breakDays   = 90  // shorter pauses are part of playing, and count for little
	recentGames = 12
	recentDays  = 30
	typeGames   = 200
)

// add first shrinks the weight of what a holds to the share keep.
func (a *average) add(performance, weight, keep float64) {
	total := float64(a.Weight)*keep + weight
	a.Mean += float32((performance - float64(a.Mean)) * weight / total)
	a.Weight = float32(total)
}

// above returns how far a lies above the career, shrunk for noise. variance is that of true differences of this kind.
func (a average) above(career average, variance float64) float64 {
	signal := float64(a.Weight) * variance
	return float64(a.Mean-career.Mean) * signal / (1 + signal)
}

// age decays the record for the time from its last game until now. drift is the variance that a day away adds to a
// level.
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

// inType returns a game type's average and its index in Types. For any other type it returns an empty average and the
// index to reuse.
func (r *record) inType(id uint32) (s average, slot int) {
	for i, t := range r.Types {
		if t.Type == id {
			return t.Average, i
		}
	}
	return average{}, len(r.Types) - 1
}

// add records a performance over the given share of a match.
func (r *record) add(performance, weight, share, drift float64, typeID uint32) {
	r.Career.add(performance, weight, 1/(1+float64(r.Career.Weight)*drift*gameDays*share))
	r.Recent.add(performance, weight, 1-share/recentGames)
	r.Today.add(performance, weight, 1)
	s, slot := r.inType(typeID)
	s.add(performance, weight, 1-share/typeGames)
	copy(r.Types[1:], r.Types[:slot])
	r.Types[0] = typeAverage{typeID, s}
}

// StartAt returns a player with the given rating, which is as certain as if about ten games had shown it.
func StartAt(value float64) Player {
	const weight = 100 // ten games, each of the usual luck
	// Estimate shrinks a record towards Typical, so the mean is moved outwards by as much.
	mean := 1 + (value/Typical-1)*(1+1/(weight*usualSpread))
	return Player{record{Career: average{float32(mean), weight}}}
}
