package rating

import "math"

// outlierLimit is the number of standard deviations from the expected score at which a score is clamped.
const outlierLimit = 3

// scoreboard compares the score rates of one match. Team mates share their luck and their opponents,
// so each player is compared with their own team, and then the two teams with each other.
type scoreboard struct {
	*matchUpdate
	noise, gain float64
	unit        float64 // the score per second that a unit of level was worth in this match
	meanScore   float64 // the mean score over the mean size of a score: 1, unless some were negative
	groups      [2]group
}

// group is the weighted mean of a team or, in a free-for-all, of everyone.
type group struct {
	weight      float64
	rate, level float64
	features    vector
}

// learnFromScores reports false if nobody scored.
func (u *matchUpdate) learnFromScores() (scoreboard, bool) {
	s := scoreboard{matchUpdate: u, noise: u.gameType.noise(), gain: u.gameType.gain(u.all)}
	if !s.findUnit() {
		return s, false
	}
	s.discountThrownGames()
	if !s.findUnit() {
		return s, false
	}
	for i := range u.players {
		p := &u.players[i]
		s.groups[p.side].add(p, s.precision(p))
	}
	for i := range u.players {
		s.compareWithGroup(&u.players[i])
	}
	u.all.Features.solve(&featurePrior)
	s.compareTeams()
	return s, true
}

// findUnit takes the scale of scores from the match itself, so that a fast map, a high-scoring game type or easy bots
// raise nobody's rating. It reports whether anybody scored.
func (s *scoreboard) findUnit() bool {
	var sum, size, level float64
	for i := range s.players {
		p := &s.players[i]
		sum += p.rate * p.share * p.trust
		size += math.Abs(p.rate) * p.share * p.trust
		level += max(p.level, minLevel) * p.share * p.trust
	}
	s.unit, s.meanScore = size/level, sum/size
	return s.unit > 0
}

// exposure is how many ordinary whole matches a player's score is worth.
func (s *scoreboard) exposure(p *participant) float64 { return p.share * s.length * s.attendance }

// precision is the weight of a player's score in their group's mean.
func (s *scoreboard) precision(p *participant) float64 {
	return p.trust / (s.noise/s.exposure(p) + square(s.gain)*p.variance)
}

func (g *group) add(p *participant, weight float64) {
	if weight == 0 {
		return
	}
	g.weight += weight
	step := weight / g.weight
	g.rate += step * (p.rate - g.rate)
	g.level += step * (p.level - g.level)
	for i := range g.features {
		g.features[i] += step * (p.features[i] - g.features[i])
	}
}

func (s *scoreboard) compareWithGroup(p *participant) {
	g, precision := &s.groups[p.side], s.precision(p)
	if precision == 0 || precision > 0.999*g.weight {
		return
	}
	others := 1 - precision/g.weight // the group's mean includes the player
	expected := p.level - g.level
	residual := ((p.rate-g.rate)/s.unit - s.gain*expected) / others
	luck := s.noise / s.exposure(p)
	variance := luck + 1/(g.weight-precision)
	total := variance + square(s.gain)*p.variance
	limit := outlierLimit * math.Sqrt(total*max(1, p.level)) // high scores swing more
	residual = clamp(residual, -limit, limit)
	p.gradient += p.trust * s.gain * residual / variance
	p.curvature += p.trust * square(s.gain) / variance

	observed := s.gain*expected + residual*others
	s.gameType.Noise.add(s.noise*square(residual)/total, p.trust*s.attendance*others*luck/total)
	s.gameType.Gain.addSlope(expected, observed, precision)
	s.all.Gain.addSlope(expected, observed, precision)
	var features vector
	for i := range features {
		features[i] = s.gain * (p.features[i] - g.features[i])
	}
	s.all.Features.add(&features, observed, precision)
}

func (s *scoreboard) compareTeams() {
	// TeamNoise also includes the ratings' own errors, which team mates share. Without this boost those errors would be
	// corrected too slowly.
	const boost = 1.5
	red, blue := &s.groups[0], &s.groups[1]
	if red.weight == 0 || blue.weight == 0 {
		return
	}
	gain, expected := s.gameType.teamGain(s.gain), red.level-blue.level
	size := (1/red.weight + 1/blue.weight) / s.noise
	variance := size * s.gameType.teamNoise()
	limit := outlierLimit * math.Sqrt(variance)
	residual := clamp((red.rate-blue.rate)/s.unit-gain*expected, -limit, limit)
	for i := range s.players {
		p := &s.players[i]
		part := p.sign() * gain * s.precision(p) / s.groups[p.side].weight
		p.gradient += boost * s.evenness * part * residual / variance
		p.curvature += boost * s.evenness * square(part) / variance
	}
	s.gameType.TeamNoise.add(square(residual)/size, s.evenness*s.attendance)
	s.gameType.TeamGain.addSlope(expected, gain*expected+residual, s.evenness/variance)
}
