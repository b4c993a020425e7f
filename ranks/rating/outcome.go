package rating

// A player's win bonus is an Elo rating on top of their level, for winning that their scores do not explain. It moves
// by winBonusStep times each upset, and decays over about winBonusGames games.
const (
	winBonusStep  = 0.05
	winBonusGames = 500
)

var playedPrior = prior{
	mean:   vector{leadLevel: 3, leadHeadcount: -1.5},
	stdDev: vector{leadLevel: 2.5, leadHeadcount: 2, leadWinBonus: 1},
}

// playedWeights are the log odds that each lead is worth, counting players by their time on each side.
func (c *community) playedWeights() vector { return clampWeights(c.Played.coefficients(&playedPrior)) }

// winBonusWorth returns the level that a unit of win bonus is worth. It stays zero until the results show, by two
// standard errors, that the bonus predicts winners.
func (c *community) winBonusWorth() float64 {
	const minEvidence = 2 * 2
	w := c.playedWeights()
	evidence := square(w[leadWinBonus]) * c.Played.XX[leadWinBonus][leadWinBonus]
	if w[leadWinBonus] <= 0 || evidence <= minEvidence {
		return 0
	}
	return w[leadWinBonus] * (1 - minEvidence/evidence) / max(w[leadLevel], 1)
}

func (u *matchUpdate) learnFromOutcome(match *Match, bots Bots) {
	outcome := match.Outcome
	if outcome == Undecided || u.evenness == 0 {
		return
	}
	listed, known := u.all.lineup(match, u.gameType.ID, bots)
	var played matchup
	played.addBots(match, bots)
	winBonusWorth := u.all.winBonusWorth()
	for i := range u.players {
		p := &u.players[i]
		// A player who throws the game counts as weaker, so that neither team's ratings move because of them.
		played.add(p.stake, p.effort*p.level, float64(p.record.WinBonus), p.variance)
		if !known {
			listed.addEstimate(p.sign(), p.estimate(winBonusWorth))
		}
	}
	won := [...]float64{RedWon: 1, BlueWon: 0, Draw: 0.5}[outcome]
	w, decisive := u.all.playedWeights(), u.gameType.decisive()
	u.creditResult(&played, w, won)
	if outcome == Draw {
		return
	}
	usual := w.dot(played.scaled(w, 1))
	target, weight := linearise(decisive*usual, won)
	u.gameType.Decisive.addSlope(usual, target, weight)
	u.all.Played.addResult(played.scaled(w, decisive), w, won, &playedPrior)

	w = u.all.listedWeights()
	assumed := u.all.listedPrior()
	u.all.Listed.addResult(listed.scaled(w, decisive), w, won, &assumed)
}

// creditResult adds the match's result to the evidence on each player. won is 1 if red won, 0 if blue did, and 0.5 for
// a draw.
func (u *matchUpdate) creditResult(played *matchup, w vector, won float64) {
	scale := u.gameType.decisive() * played.scale(w)
	slope := scale * w[leadLevel]
	w[leadWinBonus] = 0
	odds := scale * w.dot(&played.lead)
	chance := logistic(odds)
	upset := won - logistic(odds+scale*played.lead[leadWinBonus])
	for i := range u.players {
		p := &u.players[i]
		trust := p.trust * u.evenness * u.attendance
		p.gradient += trust * p.stake * slope * (won - chance)
		p.curvature += trust * square(p.stake*slope) * chance * (1 - chance)
		p.record.WinBonus += float32(trust * (winBonusStep*p.stake*upset - p.share*float64(p.record.WinBonus)/winBonusGames))
	}
}

// sign is 1 for red and -1 for blue.
func (p *participant) sign() float64 { return float64(1 - 2*p.side) }

// addResult is a step of logistic regression from the weights w.
func (r *regression) addResult(lead *vector, w vector, won float64, p *prior) {
	target, weight := linearise(w.dot(lead), won)
	r.add(lead, target, weight)
	r.solve(p)
}

// linearise turns a result into a weighted least-squares target around the predicted log odds, as in iteratively
// reweighted least squares.
func linearise(logOdds, won float64) (target, weight float64) {
	chance := logistic(logOdds)
	weight = chance * (1 - chance)
	return logOdds + (won-chance)/weight, weight
}
