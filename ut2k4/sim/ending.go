package sim

// checkScore is CheckScore of DeathMatch, TeamGame and ONSOnslaughtGame.
func (l *level) checkScore(scorer *player) {
	goal := float64(gameClasses[l.Type].goal)
	switch {
	case l.Type == LastManStanding:
		l.checkLives()
	case scorer == nil || l.Type == Assault || l.Type.arena():
	case l.Type == Deathmatch:
		if scorer.score >= goal || l.overtime && l.leader() == scorer {
			l.endGame("fraglimit")
		}
	case l.teamScore[scorer.team] >= goal:
		l.endGame("teamscorelimit")
	case l.overtime:
		l.endGame("timelimit")
	}
}

// checkLives is xLastManStandingGame.CheckMaxLives.
func (l *level) checkLives() {
	if l.Type != LastManStanding {
		return
	}
	standing := 0
	for _, p := range l.players {
		if !p.onlySpectator && !p.outOfLives {
			standing++
		}
	}
	if standing <= 1 {
		l.endGame("LastMan")
	}
}

// leader returns who is ahead in a free-for-all, or nil if nobody is ahead alone.
func (l *level) leader() *player {
	var best *player
	tied := false
	for _, p := range l.players {
		switch {
		case p.outOfLives || p.onlySpectator:
		case best == nil || p.score > best.score:
			best, tied = p, false
		case p.score == best.score:
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

func (l *level) leadingTeam() Team {
	switch {
	case l.teamScore[Red] > l.teamScore[Blue]:
		return Red
	case l.teamScore[Blue] > l.teamScore[Red]:
		return Blue
	}
	return NoTeam
}

// endGame is GameInfo.EndGame with each type's CheckEndGame: a tie means overtime, unless everyone has left.
func (l *level) endGame(reason string) {
	if l.phase != Playing {
		return
	}
	var decided bool
	switch l.Type {
	case Assault, LastManStanding:
		decided = true
	case Onslaught:
		decided = reason == "teamscorelimit"
	case Deathmatch:
		decided = l.leader() != nil || len(l.players) == 0
	default:
		decided = l.leadingTeam() != NoTeam || len(l.players) == 0
	}
	if decided {
		l.finish(reason)
	} else {
		l.overtime = true
	}
}

func (l *level) finish(reason string) {
	l.phase, l.countDown = Over, restartWait
	if l.Type != Assault { // its CheckEndGame tells no controller
		l.hear("WebAdmin: GAME HAS ENDED")
	}
	l.mutator.matchEnding()
	l.endLogging(reason)
}
