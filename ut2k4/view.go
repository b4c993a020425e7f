// Package ut2k4 is the sidecar of one UT2004 server: it watches who plays, draws teams, fits bots and answers commands.
package ut2k4

import (
	"cmp"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// Phase is how far the current map has come.
type Phase string

// The phases.
const (
	Offline Phase = "offline" // no link answers, or the map is changing
	Waiting Phase = "waiting" // before the start, a warm-up included
	Playing Phase = "playing"
	Ended   Phase = "ended"
)

// View is what the public may see of a server right now. It holds nothing private.
type View struct {
	Name     string
	Address  string // host:port for join links; may be empty
	Link     Link   // empty while offline
	Phase    Phase
	Map      string
	GameType string
	TeamGame bool
	Players  []Seat // red, then blue, then those on no team
	// TeamScores are red's and blue's points. WebAdmin does not show them, so HasScores can be false.
	TeamScores [2]float64
	HasScores  bool
	// TeamSkill and TeamRating are red's and blue's totals, with their bots and hidden players.
	TeamSkill, TeamRating [2]float64
	TimeLeft              time.Duration // by the clock; zero if unknown, without a limit, and in overtime
	RedChance             float64       // to win, 0 to 1; one half unless both teams have players
}

// Seat is one player, bot or spectator in a View.
type Seat struct {
	Name       string         // empty for a hidden player
	Player     ranks.PlayerID // zero for a bot, and for someone unknown or hidden
	Team       balancer.Team
	Bot        bool
	Difficulty int // of a bot: 0 (Novice) to 7 (Godlike), or -1 if WebAdmin cannot tell
	Spectator  bool
	Score      float64
	Skill      float64
	Rating     float64
	Rank       int // zero while unranked
}

// describe fills in what the referee knows of the game.
func (r *referee) describe(v View, field []player) View {
	if v.Phase = r.phase(); v.Phase == Offline {
		return v
	}
	v.Link, v.Map, v.GameType, v.TeamGame = r.roster.link, r.roster.mapName, r.roster.gameType.Name, r.roster.teamGame
	v.TeamScores, v.HasScores = r.roster.scores, v.TeamGame && v.Link == Bridge
	everyone := append(slices.Clip(field), r.roster.filter(func(p player) bool { return p.spectator })...)
	v.Players = slices.Grow(v.Players, len(everyone))
	for _, p := range everyone {
		seat := Seat{Team: p.team, Bot: p.bot, Difficulty: p.difficulty, Spectator: p.spectator, Score: p.score}
		if s := p.standing; !s.Hidden {
			seat.Name, seat.Skill, seat.Rating, seat.Rank = p.name, s.Skill, s.Estimate.Value, int(s.Rank)
			if s.Known {
				seat.Player = s.ID
			}
		}
		v.Players = append(v.Players, seat)
	}
	order := [...]int{balancer.Red: 0, balancer.Blue: 1, balancer.NoTeam: 2}
	slices.SortStableFunc(v.Players, func(a, b Seat) int {
		return cmp.Or(order[a.Team]-order[b.Team], cmp.Compare(b.Score, a.Score), cmp.Compare(b.Rating, a.Rating))
	})
	return v
}
