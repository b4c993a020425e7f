package world

import (
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
)

// PlayerList is everyone on the server, with the counts that the game keeps.
// Like the game's, the counts lag behind the list while someone is joining or leaving.
type PlayerList struct {
	Players    []*Player // Level.ControllerList, which has the newest first
	NumPlayers int       // humans who are not spectators
	NumBots    int
	TeamSize   [3]int // by team
}

// NumPlaying returns the number of humans and bots, without spectators.
func (l *PlayerList) NumPlaying() int { return l.NumPlayers + l.NumBots }

// NumSpectators returns the number of spectators.
func (l *PlayerList) NumSpectators() int { return len(l.Players) - l.NumPlaying() }

// Find returns the player of that name, ignoring case, or nil.
func (l *PlayerList) Find(name string) *Player {
	for _, p := range l.Players {
		if strings.EqualFold(p.Name, name) {
			return p
		}
	}
	return nil
}

// SetTeam puts p on a team, without any checks.
func (l *PlayerList) SetTeam(p *Player, team model.Team) {
	l.TeamSize[p.Team]--
	l.TeamSize[team]++
	p.Team = team
}

// Leader returns the player with the highest score who is still in the match, or nil in a tie.
func (l *PlayerList) Leader() *Player {
	var best *Player
	tied := false
	for _, p := range l.Players {
		switch {
		case p.OutOfLives || p.Spectator:
		case best == nil || p.Score > best.Score:
			best, tied = p, false
		case p.Score == best.Score:
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

// RandomLiving returns a living player of the team, or of any team for NoTeam. It returns nil if a few tries find none.
func (l *PlayerList) RandomLiving(rng random.Source, team model.Team) *Player {
	for range min(8, 4*len(l.Players)) {
		if p := random.Pick(rng, l.Players); p.Alive && !p.Stale && (team == model.NoTeam || p.Team == team) {
			return p
		}
	}
	return nil
}

// Roster describes everyone, in order of arrival.
func (l *PlayerList) Roster() []model.Seat {
	seats := make([]model.Seat, 0, len(l.Players))
	for _, p := range slices.Backward(l.Players) {
		seat := model.Seat{
			Name: p.Name, Team: p.Team, Bot: p.IsBot(), Difficulty: p.Difficulty,
			Spectator: p.Spectator, Waiting: p.Waiting, Score: p.Score, Skill: p.Skill(),
		}
		if !p.IsBot() {
			seat.Key = p.Person.Key
		}
		seats = append(seats, seat)
	}
	return seats
}
