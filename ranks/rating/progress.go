package rating

import "math"

// Progress is the score and the clock of a match that is being played. The zero value is its start.
type Progress struct {
	Scores [2]float64 `json:"scores"` // red, blue
	// Seconds is the time played, on the game's clock.
	Seconds float64 `json:"seconds"`
	// TimeLimit is the Seconds at which the leader wins. It is zero if there is none, if it is unknown,
	// or if it only ends a round, as in Onslaught and Assault.
	TimeLimit float64 `json:"time_limit"`
	// Goal is the score that wins, or zero if there is none or it is unknown.
	Goal float64 `json:"goal"`
}

// ChanceDuring is Chance for the present line-up, given the score and the time left. At the start the two are equal.
//
// The rest of the match is taken as a run of scores, each of which goes to red with the same probability.
// That probability starts where it gives Chance, and moves as far as the score so far is evidence.
func (m *Model) ChanceDuring(gameType string, red, blue []Estimate, p Progress) float64 {
	// biasVariance is the variance of the error in red's expected lead per score.
	const biasVariance = 0.12 * 0.12
	const logOddsPerSD = 1.7 // fits the logistic curve to the normal one
	chance, t := m.Chance(gameType, red, blue), m.gameType(gameType)
	if p.Scores == [2]float64{} && (p.Seconds == 0 || p.TimeLimit == 0) {
		return chance
	}
	step := t.step()
	if p.Goal == 0 && p.TimeLimit == 0 {
		p.Goal = max(t.Goal.mean(3, 0.1), p.Scores[0]+step, p.Scores[1]+step)
	}
	deviation := func(left, variance float64) float64 { return math.Sqrt(left + variance*left*left) }

	_, all := t.remaining(Progress{TimeLimit: p.TimeLimit, Goal: p.Goal})
	bias := math.Log(chance/(1-chance)) / logOddsPerSD * deviation(all, biasVariance) / all
	variance := 1 / (1/biasVariance + p.points()/step)
	bias = variance * (bias/biasVariance + (p.Scores[0]-p.Scores[1])/step)

	lead, left := t.remaining(p)
	return logistic(logOddsPerSD * (lead + bias*left) / deviation(left, variance))
}

func (p Progress) points() float64 { return math.Abs(p.Scores[0]) + math.Abs(p.Scores[1]) }

// remaining returns red's lead and the number of scores still to come, both in steps.
func (t *gameType) remaining(p Progress) (lead, left float64) {
	step := t.step()
	lead, left = (p.Scores[0]-p.Scores[1])/step, math.Inf(1)
	if p.TimeLimit > 0 {
		const usualScores = 4 // the usual pace counts for as much as this many scores in this match
		pace := (p.points()/step + usualScores) / (p.Seconds + usualScores*step/t.pace())
		const overtime = 0.15 // settles a tie
		left = pace*max(p.TimeLimit-p.Seconds, 0) + overtime
	}
	if p.Goal > 0 {
		// Where red needs r more scores and blue b, red wins exactly if it leads after r+b-1 of them.
		need := func(score float64) float64 { return max(1, (p.Goal-score+(step-1)/2)/step) }
		red, blue := need(p.Scores[0]), need(p.Scores[1])
		if race := red + blue - 1; race < left {
			return blue - red, race
		}
	}
	return lead, left
}

func (t *gameType) step() float64 { return max(t.Step.mean(1, 1), 1) }

func (t *gameType) pace() float64 { return max(t.Pace.mean(1.0/240, 60), 1e-4) }

// learnScoring notes how fast and in what steps the teams score.
func (t *gameType) learnScoring(m *Match) {
	points := Progress{Scores: m.TeamScores}.points()
	if m.Outcome == Undecided || !usable(points+m.Swing, m.Seconds) {
		return
	}
	t.Pace.add(points/m.Seconds, m.Seconds)
	t.Goal.add(max(m.TeamScores[0], m.TeamScores[1]), 1)
	if m.Swing > 0 && points >= 1 {
		t.Step.add(m.Swing/points, points)
	}
}
