package sim

import (
	"slices"
	"strconv"
	"strings"
)

const (
	maxSpectators  = 8
	defaultName    = "Player"
	lateEntryLives = 1
	spawnDelay     = 2 // seconds that a player takes to press fire
)

// login is GameInfo.Login and PostLogin. It returns nil if the server is full.
func (l *level) login(a arrival) *player {
	tooLate := l.Type == LastManStanding && slices.ContainsFunc(l.players, func(p *player) bool { return p.livesLost > lateEntryLives })
	if a.spectator && l.numSpectators() >= maxSpectators || !a.spectator && l.numPlayers >= l.MaxPlayers {
		return nil
	}
	p := l.newPlayer(defaultName)
	p.person = a.person
	l.changeName(p, a.person.Name)
	if a.spectator || tooLate {
		p.onlySpectator, p.loggedInToWatch, p.outOfLives, p.benched = true, true, true, !a.spectator
	} else {
		l.changeTeam(p, l.pickTeam(a.wish, nil))
		l.activate(p)
		l.log.gameEvent("NameChange", p, p.name)
		if p.team != NoTeam {
			l.log.gameEvent("TeamChange", p, strconv.Itoa(p.team.index()))
		}
	}
	l.announce(Joined, p)
	l.mutator.logChanges()
	return p
}

func (l *level) newPlayer(name string) *player {
	p := &player{name: name, id: l.nextID, num: l.nextNum, spawnAt: l.tick + 1}
	l.nextID++
	l.nextNum++
	l.players = slices.Insert(l.players, 0, p)
	return p
}

// activate counts a human as a player, who waits to spawn.
func (l *level) activate(p *player) {
	l.numPlayers++
	p.waiting, p.spawnAt = true, l.tick+spawnDelay
	l.log.connect(p)
	l.clockIn(p)
}

func (l *level) numSpectators() int { return len(l.players) - l.numPlayers - l.numBots }

func (l *level) find(name string) *player {
	for _, p := range l.players {
		if strings.EqualFold(p.name, name) {
			return p
		}
	}
	return nil
}

var nameRules = strings.NewReplacer(" ", "_", "|", "I")

// changeName is DeathMatch.ChangeName for a human, who keeps the old name if the new one is taken.
func (l *level) changeName(p *player, name string) bool {
	name = nameRules.Replace(left(stripColour(name), 20))
	if name == "" || l.find(name) != nil {
		return false
	}
	p.name = name
	return true
}

func (l *level) rename(p *player, name string) bool {
	old := p.name
	if !l.changeName(p, strings.ReplaceAll(name, `"`, "")) {
		return false
	}
	l.log.gameEvent("NameChange", p, p.name)
	l.s.emit(Event{Kind: Renamed, Name: old, Team: p.team, Text: p.name})
	return true
}

// quit is PlayerController.Destroyed, and what a bot does when it leaves by itself: a living pawn dies by its own hand.
func (l *level) quit(p *player) {
	l.die(p, p, "Suicided")
	l.logout(p)
}

// kick is AccessControl.KickPlayer. The pawn is destroyed, not killed, so it costs no point.
func (l *level) kick(p *player) {
	if !p.bot() {
		if p.person.Admin {
			return
		}
		l.s.stats.HumansKicked++
	}
	l.logout(p)
}

// logout is Controller.Destroyed and DeathMatch.Logout. The leaver still counts for their team when a bot replaces them.
func (l *level) logout(p *player) {
	l.players = slices.DeleteFunc(l.players, func(q *player) bool { return q == p })
	l.dropCarried(p)
	switch {
	case p.bot():
		l.numBots--
	case !p.onlySpectator:
		l.numPlayers--
		l.clockOut(p)
	}
	l.log.disconnect(p)
	l.announce(Left, p)
	p.gone, p.alive = true, false
	l.mutator.logLeaving(p) // Mutator.NotifyLogout
	l.mutator.keepHeadCount()
	if l.needPlayers() {
		l.addBot("")
	}
	l.setTeam(p, NoTeam)
	l.checkLives()
}

// becomeSpectator is PlayerController.BecomeSpectator. The pawn dies after the log has let go of the player.
func (l *level) becomeSpectator(p *player) bool {
	if p.onlySpectator || !l.running() || l.pause > 0 || l.numSpectators() >= maxSpectators {
		return false
	}
	l.mutator.logChanges() // the game has a tick between any two things that a player does
	l.log.disconnect(p)
	l.clockOut(p)
	p.onlySpectator, p.waiting = true, false
	l.numPlayers--
	if l.needPlayers() {
		l.addBot("")
	}
	l.die(p, p, "DamageType")
	l.announce(Spectated, p)
	l.setTeam(p, NoTeam)
	p.score, p.deaths = 0, 0
	l.mutator.logChanges()
	return true
}

// becomeActive is PlayerController.BecomeActivePlayer. The log gets a C line, but neither name nor team.
func (l *level) becomeActive(p *player, wish Team) bool {
	if !p.onlySpectator || !l.running() || l.pause > 0 || l.numPlayers >= l.MaxPlayers || l.Type == LastManStanding {
		return false
	}
	p.onlySpectator, p.loggedInToWatch, p.outOfLives, p.score = false, false, false, 0
	l.changeTeam(p, l.pickTeam(wish, nil))
	l.activate(p)
	l.announce(Returned, p)
	l.mutator.logChanges()
	return true
}
