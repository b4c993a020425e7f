package game

import (
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

const (
	maxNameLength  = 20
	timeoutSeconds = 15 // until the server drops a silent connection
)

// Logins handles humans who join, leave, spectate or change their names.
type Logins struct {
	g               *Game
	nextID, nextNum int
	stale           []*world.Player // the oldest first
}

// Request is what a client asks for when it connects.
type Request struct {
	Person    *model.Person
	Team      model.Team // the preferred one
	Spectator bool
}

// Login is GameInfo.Login and PostLogin. It returns nil if the server is full.
func (l *Logins) Login(r Request) *world.Player {
	g := l.g
	if r.Spectator && g.NumSpectators() >= world.SpectatorLimit || !r.Spectator && g.NumPlayers >= g.MaxPlayers {
		return nil
	}
	p := l.newPlayer(world.DefaultName)
	p.Person = r.Person
	l.changeName(p, r.Person.Name)
	if r.Spectator || !g.RuleSet.AdmitsPlayer(false) {
		p.Spectator, p.JoinedAsSpectator, p.OutOfLives, p.JoinedTooLate = true, true, true, !r.Spectator
	} else {
		l.startPlaying(p, r.Team)
		g.Log.GameEvent("NameChange", p, p.Name)
		if p.Team != model.NoTeam {
			g.Log.TeamEvent("TeamChange", p, p.Team)
		}
	}
	g.Host.EmitAbout(model.Joined, p)
	g.Mutator.PlayersChanged()
	return p
}

func (l *Logins) newPlayer(name string) *world.Player {
	p := &world.Player{Name: name, ID: l.nextID, Num: l.nextNum, SpawnAt: l.g.Tick + 1}
	l.nextID++
	l.nextNum++
	l.g.Players = slices.Insert(l.g.Players, 0, p)
	return p
}

// startPlaying puts a human on a team, where they wait to spawn.
func (l *Logins) startPlaying(p *world.Player, preferred model.Team) {
	g := l.g
	g.Teams.change(p, g.Teams.pick(preferred, nil))
	g.NumPlayers++
	p.Waiting, p.SpawnAt = true, g.Tick+spawnDelay
	g.Log.Connect(p)
	g.Sheet.Join(p, g.Log.Time())
}

var nameReplacer = strings.NewReplacer(" ", "_", "|", "I")

// changeName is DeathMatch.ChangeName for a human, who keeps the old name if the new one is taken.
func (l *Logins) changeName(p *world.Player, name string) bool {
	name = nameReplacer.Replace(script.Left(script.StripColour(name), maxNameLength))
	if name == "" || l.g.Find(name) != nil {
		return false
	}
	p.Name = name
	return true
}

// Rename is a human's request for another name. It reports whether the game accepted it.
func (l *Logins) Rename(p *world.Player, name string) bool {
	old := p.Name
	if !l.changeName(p, strings.ReplaceAll(name, `"`, "")) {
		return false
	}
	l.g.Log.GameEvent("NameChange", p, p.Name)
	l.g.Host.Emit(model.Event{Kind: model.Renamed, Name: old, Team: p.Team, Text: p.Name})
	return true
}

// Quit is PlayerController.Destroyed, and what a bot does when it leaves by itself. A living player commits suicide first.
func (l *Logins) Quit(p *world.Player) {
	l.g.Combat.Kill(p, p, "Suicided")
	l.logout(p)
}

// Kick is AccessControl.KickPlayer, which spares admins. The pawn is destroyed and not killed, so no point is lost.
func (l *Logins) Kick(p *world.Player) {
	if !p.IsBot() {
		if p.Person.Admin {
			return
		}
		l.g.Host.Stats.HumansKicked++
	}
	l.logout(p)
}

// logout is Controller.Destroyed and DeathMatch.Logout.
func (l *Logins) logout(p *world.Player) {
	g := l.g
	g.Players = slices.DeleteFunc(g.Players, func(q *world.Player) bool { return q == p })
	g.RuleSet.Drop(p)
	switch {
	case p.IsBot():
		g.NumBots--
	case !p.Spectator:
		g.NumPlayers--
		g.Sheet.Leave(p, g.Log.Time())
	}
	g.Log.Disconnect(p)
	g.Host.EmitAbout(model.Left, p)
	p.Gone, p.Alive = true, false
	g.Mutator.NotifyLogout(p)
	g.Bots.addIfNeeded() // as in the game, the leaver still counts for their team when the bot's is chosen
	g.SetTeam(p, model.NoTeam)
	g.RuleSet.PlayerLeft()
}

// Reconnect has a human connect again. Their old connection keeps their name until it times out.
func (l *Logins) Reconnect(p *world.Player) {
	p.Stale, p.SpawnAt = true, l.g.Tick+timeoutSeconds
	l.stale = append(l.stale, p)
	l.g.RuleSet.Drop(p)
	l.Login(Request{Person: p.Person, Team: p.Team})
}

// DropTimedOut removes the old connections that Reconnect left, once they have timed out.
func (l *Logins) DropTimedOut() {
	for len(l.stale) > 0 && l.stale[0].SpawnAt <= l.g.Tick {
		if p := l.stale[0]; !p.Gone {
			l.Quit(p)
		}
		l.stale = l.stale[1:]
	}
}

// BecomeSpectator is PlayerController.BecomeSpectator. It reports whether the game allowed it.
// The player dies after the log's D line, so the death itself is not logged.
func (l *Logins) BecomeSpectator(p *world.Player) bool {
	g := l.g
	if p.Spectator || !g.Running() || g.Pause > 0 || g.NumSpectators() >= world.SpectatorLimit {
		return false
	}
	g.Mutator.PlayersChanged()
	g.Log.Disconnect(p)
	g.Sheet.Leave(p, g.Log.Time())
	p.Spectator, p.Waiting = true, false
	g.NumPlayers--
	g.Bots.addIfNeeded()
	g.Combat.Kill(p, p, "DamageType")
	g.Host.EmitAbout(model.Spectated, p)
	g.SetTeam(p, model.NoTeam)
	p.Score, p.Deaths = 0, 0
	g.Mutator.PlayersChanged()
	return true
}

// BecomePlayer is PlayerController.BecomeActivePlayer. It reports whether the game allowed it.
// The log gets a C line, but neither the name nor the team.
func (l *Logins) BecomePlayer(p *world.Player, preferred model.Team) bool {
	g := l.g
	if !p.Spectator || !g.Running() || g.Pause > 0 || g.NumPlayers >= g.MaxPlayers || !g.RuleSet.AdmitsPlayer(true) {
		return false
	}
	p.Spectator, p.JoinedAsSpectator, p.OutOfLives, p.Score = false, false, false, 0
	l.startPlaying(p, preferred)
	g.Host.EmitAbout(model.Returned, p)
	g.Mutator.PlayersChanged()
	return true
}
