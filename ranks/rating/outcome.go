package rating

// An edge is an Elo rating on top of the level: it moves by this share of each upset, and forgets slowly.
const (
	edgeStep  = 0.05
	edgeGames = 500
)

func (l *lesson) learnFromOutcome(outcome Outcome) {
	if l.evenness == 0 {
		return
	}
	switch outcome {
	case RedWon:
		l.calibrate(1)
		l.credit(1)
	case BlueWon:
		l.calibrate(0)
		l.credit(0)
	case Draw:
		l.credit(0.5)
	case Undecided:
		return
	}
	l.all.Results.solve(&resultBelief)
}

// credit shares out red's result among the players, by their time on each side.
func (l *lesson) credit(won float64) {
	var played contest
	for i := range l.lines {
		p := &l.lines[i]
		// Bots or latecomers fill empty places, so each player is set against a typical one.
		// Whoever throws the game is no excuse for the winners and no shame for their team mates.
		played.add(p.stake, p.effort*p.level-1, float64(p.record.Edge), p.variance)
	}
	slope := l.all.resultWeights()[leadLevel]
	scale := l.kind.decisive() * played.scale(slope)
	slope *= scale
	chance := logistic(slope * played.lead[leadLevel])
	upset := won - logistic(slope*played.lead[leadLevel]+scale*played.lead[leadEdge])
	for i := range l.lines {
		p := &l.lines[i]
		trust := p.trust * l.evenness * l.company
		p.pull += trust * p.stake * slope * (won - chance)
		p.weight += trust * square(p.stake*slope) * chance * (1 - chance)
		p.record.Edge += float32(trust * (edgeStep*p.stake*upset - p.share*float64(p.record.Edge)/edgeGames))
	}
}

// calibrate holds the chance against the result. It looks at the teams as Chance does: who was on them, not for how long.
func (l *lesson) calibrate(won float64) {
	var parts, shown contest
	edgeWorth := l.all.edgeWorth()
	for i := range l.lines {
		p := &l.lines[i]
		parts.add(p.sign(), p.level, float64(p.record.Edge), p.variance)
		shown.addEstimate(p.sign(), p.estimate(edgeWorth))
	}
	w, decisive := l.all.resultWeights(), l.kind.decisive()
	scale := decisive * parts.scale(w[leadLevel])
	for i := range parts.lead {
		parts.lead[i] *= scale
	}
	target, weight := linearise(w.dot(&parts.lead), won)
	l.all.Results.add(&parts.lead, target, weight)

	odds := l.all.logOdds(&shown)
	target, weight = linearise(decisive*odds, won)
	l.kind.Decisive.addSlope(odds, target, weight)
}

// sign is 1 for red and -1 for blue.
func (p *line) sign() float64 { return float64(1 - 2*p.side) }

// linearise turns a step of logistic regression into one of least squares, around the log odds that were predicted.
func linearise(logOdds, won float64) (target, weight float64) {
	chance := logistic(logOdds)
	weight = chance * (1 - chance)
	return logOdds + (won-chance)/weight, weight
}
