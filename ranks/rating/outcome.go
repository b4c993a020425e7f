package rating

// An edge is an Elo rating on top of the level: it moves by this share of each upset, and forgets slowly.
const (
	edgeStep  = 0.05
	edgeGames = 500
)

var playedBelief = belief{
	value: vector{leadLevel: 3, leadHeads: -1.5},
	doubt: vector{leadLevel: 2.5, leadHeads: 2, leadEdge: 1},
}

// playedWeights are the log odds that each lead is worth, counting players by their time on each side.
func (c *community) playedWeights() vector { return sensible(c.Played.coefficients(&playedBelief)) }

// edgeWorth is the level that a unit of edge is worth. It stays zero until the results show,
// by two standard errors, that winning takes something that scores miss.
func (c *community) edgeWorth() float64 {
	const proof = 2 * 2
	w := c.playedWeights()
	evidence := square(w[leadEdge]) * c.Played.XX[leadEdge][leadEdge]
	if w[leadEdge] <= 0 || evidence <= proof {
		return 0
	}
	return w[leadEdge] * (1 - proof/evidence) / max(w[leadLevel], 1)
}

func (l *lesson) learnFromOutcome(match *Match, bots Bots) {
	outcome := match.Outcome
	if outcome == Undecided || l.evenness == 0 {
		return
	}
	listed, known := l.all.lineup(match, l.kind.ID, bots)
	var played contest
	played.addBots(match, bots)
	edgeWorth := l.all.edgeWorth()
	for i := range l.lines {
		p := &l.lines[i]
		// Whoever throws the game is no credit to the winners and no shame for their team mates.
		played.add(p.stake, p.effort*p.level, float64(p.record.Edge), p.variance)
		if !known {
			listed.addEstimate(p.sign(), p.estimate(edgeWorth))
		}
	}
	won := [...]float64{RedWon: 1, BlueWon: 0, Draw: 0.5}[outcome]
	w, decisive := l.all.playedWeights(), l.kind.decisive()
	l.credit(&played, w, won)
	if outcome == Draw {
		return
	}
	usual := w.dot(played.scaled(w, 1))
	target, weight := linearise(decisive*usual, won)
	l.kind.Decisive.addSlope(usual, target, weight)
	l.all.Played.addResult(played.scaled(w, decisive), w, won, &playedBelief)

	w = l.all.listedWeights()
	belief := l.all.listedBelief()
	l.all.Listed.addResult(listed.scaled(w, decisive), w, won, &belief)
}

// credit shares out red's result among the players.
func (l *lesson) credit(played *contest, w vector, won float64) {
	scale := l.kind.decisive() * played.scale(w)
	slope := scale * w[leadLevel]
	w[leadEdge] = 0
	odds := scale * w.dot(&played.lead)
	chance := logistic(odds)
	upset := won - logistic(odds+scale*played.lead[leadEdge])
	for i := range l.lines {
		p := &l.lines[i]
		trust := p.trust * l.evenness * l.company
		p.pull += trust * p.stake * slope * (won - chance)
		p.weight += trust * square(p.stake*slope) * chance * (1 - chance)
		p.record.Edge += float32(trust * (edgeStep*p.stake*upset - p.share*float64(p.record.Edge)/edgeGames))
	}
}

// sign is 1 for red and -1 for blue.
func (p *line) sign() float64 { return float64(1 - 2*p.side) }

// addResult is a step of logistic regression from the weights w.
func (f *fit) addResult(lead *vector, w vector, won float64, b *belief) {
	target, weight := linearise(w.dot(lead), won)
	f.add(lead, target, weight)
	f.solve(b)
}

// linearise restates a result for least squares, around the log odds that were predicted.
func linearise(logOdds, won float64) (target, weight float64) {
	chance := logistic(logOdds)
	weight = chance * (1 - chance)
	return logOdds + (won-chance)/weight, weight
}
