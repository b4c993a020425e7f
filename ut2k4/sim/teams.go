package sim

import "strconv"

// pickTeam is TeamGame.PickTeam. With bPlayersBalanceTeams a human's wish counts only between teams
// that are level in size and in humans, and both have bots, or for someone on no team yet.
func (l *level) pickTeam(wish Team, p *player) Team {
	switch {
	case !l.Type.TeamGame():
		return NoTeam
	case l.VsBots && p != nil:
		return Blue
	case l.VsBots:
		return Red
	}
	small, big := Red, Blue
	if l.size[Red] > l.size[Blue] {
		small, big = Blue, Red
	}
	switch {
	case wish == NoTeam:
		return small
	case l.FreeSwitching || p == nil:
		return wish
	case l.size[small] < l.size[big]:
		return small
	}
	var bots [3]int
	for _, q := range l.players {
		if q.bot() {
			bots[q.team]++
		}
	}
	switch {
	case bots[small] > bots[big]:
		return small
	case bots[big] > bots[small]:
		return big
	case bots[big] == 0 && p.team != NoTeam:
		return p.team
	}
	return wish
}

// changeTeam is TeamGame.ChangeTeam, without its log line.
func (l *level) changeTeam(p *player, wish Team) bool {
	team := l.pickTeam(wish, p)
	if team == p.team {
		return false
	}
	l.setTeam(p, team)
	return true
}

func (l *level) setTeam(p *player, team Team) {
	l.size[p.team]--
	l.size[team]++
	p.team = team
}

// switchTeam is PlayerController.ServerChangeTeam. The log holds the wish, not the outcome,
// and the death that follows is charged to the new team.
func (l *level) switchTeam(p *player, wish Team) bool {
	if p.onlySpectator || l.phase == Over || !l.changeTeam(p, wish) {
		return false
	}
	l.log.gameEvent("TeamChange", p, strconv.Itoa(wish.index()))
	l.announce(Switched, p)
	l.die(nil, p, "DamageType")
	return true
}
