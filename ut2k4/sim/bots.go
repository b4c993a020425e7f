package sim

import (
	"slices"
	"strconv"
)

var botNames = []string{"Gorge", "Othello", "Mekkor", "Brock", "Lauren", "Sapphire", "Riker", "Prism", "Cleopatra", "Skakruk", "Diva", "Virus"}

// needPlayers is DeathMatch.NeedPlayers.
func (l *level) needPlayers() bool {
	if l.VsBots {
		return l.phase != Over && l.numBots < min(16, l.numPlayers)
	}
	return l.phase != Over && l.numPlayers+l.numBots < l.MinPlayers
}

// tooManyBots is TeamGame.TooManyBots.
func (l *level) tooManyBots(bot *player) bool {
	switch {
	case l.VsBots:
		return l.numBots > min(16, l.numPlayers)
	case bot.team != NoTeam && l.size[bot.team] < l.size[bot.team.other()]:
		return false
	}
	return l.numPlayers+l.numBots > l.MinPlayers
}

// addBot is DeathMatch.AddBot, which spawns nothing before the start.
func (l *level) addBot(name string) {
	if l.phase == Pending || l.mutator.refusesBots() {
		return
	}
	team := NoTeam
	switch { // TeamGame.GetBotTeam
	case l.VsBots || l.size[Red] < l.size[Blue]:
		team = Red
	case l.Type.TeamGame():
		team = Blue
	}
	l.spawnBot(name, team, l.adjustedDifficulty)
}

func (l *level) spawnBot(name string, team Team, difficulty int) {
	for n := 0; name == "" || l.find(name) != nil; n++ {
		name = pick(l.s, botNames)
		if n > len(botNames) {
			name += strconv.Itoa(n)
		}
	}
	bot := l.newPlayer(name)
	bot.setDifficulty(difficulty)
	l.setTeam(bot, team)
	l.numBots++
	l.announce(Joined, bot)
}

// addBots is DeathMatch.AddBots, the only way to add a bot that minds the limit of 32.
func (l *level) addBots(n int) {
	for range min(n, maxHeads-l.numPlayers-l.numBots) {
		l.addNamedBot("")
	}
}

// addNamedBot is DeathMatch.AddNamedBot. MinPlayers goes up even when no bot comes.
func (l *level) addNamedBot(name string) {
	l.MinPlayers = max(l.MinPlayers+1, l.numPlayers+l.numBots+1)
	l.addBot(name)
}

// killBots is DeathMatch.KillBots.
func (l *level) killBots(n int) {
	if n == 0 {
		n = l.numBots
	}
	l.VsBots, l.MinPlayers = false, 0
	for _, p := range slices.Clone(l.players) {
		if p.bot() && n > 0 {
			l.killBot(p)
			n--
		}
	}
}

func (l *level) killBot(bot *player) {
	l.MinPlayers = max(l.MinPlayers-1, l.numPlayers+l.numBots-1)
	l.quit(bot)
}

// shedIdleBot lets a surplus bot leave when it has no enemy, as in Bot.ExecuteWhatToDoNext.
func (l *level) shedIdleBot() {
	if l.numBots == 0 {
		return
	}
	if p := pick(l.s, l.players); p.bot() && p.alive && l.tooManyBots(p) {
		l.quit(p)
	}
}

func (l *level) respawn() {
	for i := len(l.players) - 1; i >= 0; i-- { // backwards, as a bot may leave
		if p := l.players[i]; !p.alive && p.spawnAt <= l.tick {
			l.restartPlayer(p)
		}
	}
}

// restartPlayer is TeamGame.RestartPlayer and DeathMatch.RestartPlayer, where unwanted bots go.
func (l *level) restartPlayer(p *player) {
	if p.onlySpectator || p.outOfLives || p.ghost {
		return
	}
	if p.bot() {
		lopsided := !l.UnevenBots && !l.VsBots && p.team != NoTeam && l.size[p.team] > l.size[p.team.other()]+1
		if lopsided || l.tooManyBots(p) {
			l.logout(p)
			return
		}
	}
	p.alive, p.waiting = true, false
}
