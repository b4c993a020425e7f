package rating

import "math"

// freak is how many standard deviations from the expected a score can count for.
const freak = 3

// scoreboard compares the score rates of one match. Team mates share their luck and their opponents,
// so each player is compared with their own team, and then the two teams with each other.
type scoreboard struct {
	*lesson
	noise, gain float64
	unit        float64 // the score per second that a unit of level was worth in this match
	ordinary    float64 // the mean score over the mean size of a score: 1, unless some were negative
	groups      [2]group
}

// group is the weighted mean of a team or, in a free-for-all, of everyone.
type group struct {
	weight      float64
	rate, level float64
	signs       vector
}

// learnFromScores reports false if nobody scored.
func (l *lesson) learnFromScores() (scoreboard, bool) {
	s := scoreboard{lesson: l, noise: l.kind.noise(), gain: l.kind.gain(l.all)}
	if !s.findUnit() {
		return s, false
	}
	s.discountThrownGames()
	if !s.findUnit() {
		return s, false
	}
	for i := range l.lines {
		p := &l.lines[i]
		s.groups[p.side].add(p, s.precision(p))
	}
	for i := range l.lines {
		s.compareWithGroup(&l.lines[i])
	}
	l.all.Signs.solve(&signBelief)
	s.compareTeams()
	return s, true
}

// findUnit takes the scale from the match itself, so that a fast map, a rich game type or
// a supply of bots lifts nobody. It reports whether anybody scored.
func (s *scoreboard) findUnit() bool {
	var sum, size, level float64
	for i := range s.lines {
		p := &s.lines[i]
		sum += p.rate * p.share * p.trust
		size += math.Abs(p.rate) * p.share * p.trust
		level += max(p.level, lowest) * p.share * p.trust
	}
	s.unit, s.ordinary = size/level, sum/size
	return s.unit > 0
}

// exposure is how many ordinary whole matches a player's score is worth.
func (s *scoreboard) exposure(p *line) float64 { return p.share * s.length * s.company }

// precision is how good a yardstick a player's score is for the others.
func (s *scoreboard) precision(p *line) float64 {
	return p.trust / (s.noise/s.exposure(p) + square(s.gain)*p.variance)
}

func (g *group) add(p *line, weight float64) {
	if weight == 0 {
		return
	}
	g.weight += weight
	step := weight / g.weight
	g.rate += step * (p.rate - g.rate)
	g.level += step * (p.level - g.level)
	for i := range g.signs {
		g.signs[i] += step * (p.signs[i] - g.signs[i])
	}
}

func (s *scoreboard) compareWithGroup(p *line) {
	g, precision := &s.groups[p.side], s.precision(p)
	if precision == 0 || precision > 0.999*g.weight {
		return
	}
	others := 1 - precision/g.weight // the group's mean holds the player too
	expected := p.level - g.level
	miss := ((p.rate-g.rate)/s.unit - s.gain*expected) / others
	luck := s.noise / s.exposure(p)
	variance := luck + 1/(g.weight-precision)
	total := variance + square(s.gain)*p.variance
	limit := freak * math.Sqrt(total*max(1, p.level)) // high scores swing more
	miss = clamp(miss, -limit, limit)
	p.pull += p.trust * s.gain * miss / variance
	p.weight += p.trust * square(s.gain) / variance

	made := s.gain*expected + miss*others
	s.kind.Noise.add(s.noise*square(miss)/total, p.trust*s.company*others*luck/total)
	s.kind.Gain.addSlope(expected, made, precision)
	s.all.Gain.addSlope(expected, made, precision)
	var signs vector
	for i := range signs {
		signs[i] = s.gain * (p.signs[i] - g.signs[i])
	}
	s.all.Signs.add(&signs, made, precision)
}

func (s *scoreboard) compareTeams() {
	// TeamNoise also holds the ratings' own errors, which team mates share. Taken at its word
	// it would leave those errors standing for too long.
	const boost = 1.5
	red, blue := &s.groups[0], &s.groups[1]
	if red.weight == 0 || blue.weight == 0 {
		return
	}
	gain, expected := s.kind.teamGain(s.gain), red.level-blue.level
	size := (1/red.weight + 1/blue.weight) / s.noise
	variance := size * s.kind.teamNoise()
	limit := freak * math.Sqrt(variance)
	miss := clamp((red.rate-blue.rate)/s.unit-gain*expected, -limit, limit)
	for i := range s.lines {
		p := &s.lines[i]
		part := p.sign() * gain * s.precision(p) / s.groups[p.side].weight
		p.pull += boost * s.evenness * part * miss / variance
		p.weight += boost * s.evenness * square(part) / variance
	}
	s.kind.TeamNoise.add(square(miss)/size, s.evenness*s.company)
	s.kind.TeamGain.addSlope(expected, gain*expected+miss, s.evenness/variance)
}
