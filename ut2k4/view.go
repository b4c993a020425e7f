package ut2k4

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

// Phase is the stage that the match on the current map has reached.
type Phase = referee.Phase

// The phases.
const (
	Offline = referee.Offline // no link answers, or the map is changing
	Waiting = referee.Waiting // before the start, a warm-up included
	Playing = referee.Playing
	Ended   = referee.Ended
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
	TimeLeft              time.Duration // rounded up to a minute; zero if unknown, without a limit, and in overtime
	RedChance             float64       // red's chance to win from here, 0 to 1; 0.5 if a team is empty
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

// publish updates the View, and calls OnChange if it differs. The caller holds s.mu.
func (s *Sidecar) publish() {
	view := View{Name: s.opts.Name, Address: s.opts.Address, Phase: Offline, RedChance: 0.5}
	if r := s.referee.Roster(); r.Phase != Offline {
		view.Link = s.link
		view.fill(r, s.referee.Participants(), s.model)
	}
	if reflect.DeepEqual(view, s.view) {
		return
	}
	s.view = view
	if s.opts.OnChange != nil {
		s.opts.OnChange(view)
	}
}

// fill describes the roster. It rounds the figures that change every second, so that the View does not.
func (v *View) fill(r referee.Roster, participants []referee.Player, model *rating.Model) {
	v.Phase, v.Map, v.GameType, v.TeamGame = r.Phase, r.Map, r.GameType, r.TeamGame
	v.TeamScores, v.HasScores = r.Progress.Scores, r.HasScores
	if r.Phase == Playing {
		v.TimeLeft = (r.TimeLeft + time.Minute - 1).Truncate(time.Minute)
	}
	if red, blue := estimates(participants, balancer.Red), estimates(participants, balancer.Blue); len(red) > 0 && len(blue) > 0 {
		v.RedChance = math.Round(100*model.ChanceDuring(r.GameType, red, blue, r.Progress)) / 100
	}
	for _, p := range append(participants, r.Filter(func(p referee.Player) bool { return p.Spectator })...) {
		seat, s := Seat{Team: p.Team, Bot: p.Bot, Difficulty: p.Difficulty, Spectator: p.Spectator, Score: p.Score}, p.Standing
		if !s.Hidden {
			seat.Name, seat.Skill, seat.Rating, seat.Rank = p.Name, s.Skill, math.Round(s.Estimate.Value), int(s.Rank)
			if s.Known {
				seat.Player = s.ID
			}
		}
		if p.Team != balancer.NoTeam {
			v.TeamSkill[p.Team.Index()] += s.Skill
			v.TeamRating[p.Team.Index()] += math.Round(s.Estimate.Value)
		}
		v.Players = append(v.Players, seat)
	}
	order := [...]int{balancer.Red: 0, balancer.Blue: 1, balancer.NoTeam: 2}
	slices.SortStableFunc(v.Players, func(a, b Seat) int {
		return cmp.Or(order[a.Team]-order[b.Team], cmp.Compare(b.Score, a.Score), cmp.Compare(b.Rating, a.Rating))
	})
}

// estimates returns the ratings of a team's players.
func estimates(players []referee.Player, team balancer.Team) (all []rating.Estimate) {
	for _, p := range players {
		if p.Team == team {
			all = append(all, p.Standing.Estimate)
		}
	}
	return all
}
