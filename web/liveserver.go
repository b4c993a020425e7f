package web

import (
	"cmp"
	"html/template"
	"math"
	"net/url"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
)

// liveServer is a ut2k4.View as the page and the API show it. It shares no memory with the view.
type liveServer struct {
	Index      int          `json:"-"`
	Name       string       `json:"name"`
	JoinURL    template.URL `json:"join_url"`
	Phase      ut2k4.Phase  `json:"phase"`
	Map        string       `json:"map"`
	GameType   string       `json:"game_type"`
	TeamGame   bool         `json:"team_game"`
	TeamScores *[2]float64  `json:"team_scores"`
	RedChance  *float64     `json:"red_chance"`
	Players    []liveSeat   `json:"players"` // highest score first

	Address     string        `json:"address"`
	Totals      *[2]liveTotal `json:"totals"`
	MinutesLeft int           `json:"minutes_left,omitzero"`
}

type liveSeat struct {
	ID         ranks.PlayerID `json:"id,omitzero"`
	Name       string         `json:"name"`
	Team       balancer.Team  `json:"team"`
	Spectator  bool           `json:"spectator"`
	Bot        bool           `json:"bot"`
	Difficulty string         `json:"difficulty,omitempty"`
	Score      float64        `json:"score"`
	Skill      float64        `json:"skill"`
	Rating     float64        `json:"rating"`
	Rank       ranks.Rank     `json:"rank"`
}

// liveTotal sums up one team, with its bots and hidden players.
type liveTotal struct {
	Skill  float64 `json:"skill"`
	Rating float64 `json:"rating"`
	// Rounded is set for a team with a hidden player, whose figures an exact total would give away.
	Rounded bool `json:"rounded"`
}

func newLiveServer(v ut2k4.View) liveServer {
	server := liveServer{
		Name: v.Name, JoinURL: template.URL(joinURL(v.Address)), Phase: cmp.Or(v.Phase, ut2k4.Offline),
		Map: v.Map, GameType: v.GameType, TeamGame: v.TeamGame, Players: make([]liveSeat, len(v.Players)),
		Address: v.Address, MinutesLeft: int(math.Ceil(v.TimeLeft.Minutes())),
	}
	manned := map[balancer.Team]bool{}
	for i, p := range v.Players {
		seat := liveSeat{
			ID: p.Player, Name: p.Name, Spectator: p.Spectator, Bot: p.Bot,
			Score: p.Score, Skill: p.Skill, Rating: p.Rating, Rank: ranks.Rank(p.Rank),
		}
		if v.TeamGame && !p.Spectator {
			seat.Team = p.Team
		}
		if p.Bot && p.Difficulty >= 0 {
			seat.Difficulty = balancer.DifficultyName(p.Difficulty)
		}
		server.Players[i], manned[seat.Team] = seat, true
	}
	slices.SortStableFunc(server.Players, func(a, b liveSeat) int { return cmp.Compare(b.Score, a.Score) })
	if v.TeamGame {
		server.Totals = &[2]liveTotal{teamTotal(v, balancer.Red), teamTotal(v, balancer.Blue)}
	}
	if v.TeamGame && v.HasScores {
		server.TeamScores = &v.TeamScores
	}
	if manned[balancer.Red] && manned[balancer.Blue] {
		server.RedChance = &v.RedChance
	}
	return server
}

func teamTotal(v ut2k4.View, team balancer.Team) liveTotal {
	total := liveTotal{Skill: v.TeamSkill[team.Index()], Rating: v.TeamRating[team.Index()]}
	if slices.ContainsFunc(v.Players, func(p ut2k4.Seat) bool { return p.Team == team && p.Name == "" && !p.Spectator }) {
		return liveTotal{Skill: math.Round(total.Skill/10) * 10, Rating: math.Round(total.Rating/100) * 100, Rounded: true}
	}
	return total
}

// joinURL is the link that starts the game and joins host:port. It is empty for no address.
func joinURL(address string) string {
	if address == "" {
		return ""
	}
	return (&url.URL{Scheme: "ut2004", Host: address}).String()
}

func (s liveServer) Status() string {
	switch s.Phase {
	case ut2k4.Waiting:
		return "Waiting to start"
	case ut2k4.Playing:
		return "Playing"
	case ut2k4.Ended:
		return "Match over"
	default:
		return "Offline or changing map"
	}
}

func (s liveServer) humans() int {
	n := 0
	for _, seat := range s.Players {
		if !seat.Bot && !seat.Spectator {
			n++
		}
	}
	return n
}

// liveSide is one table of a server's panel.
type liveSide struct {
	Class, Label string // Class is empty for those on no team
	Seats        []liveSeat
	Total        *liveTotal
}

func (s liveServer) Sides() []liveSide {
	sides := []liveSide{balancer.NoTeam: {Label: "Players"}, balancer.Red: {Class: "red", Label: "Red"}, balancer.Blue: {Class: "blue", Label: "Blue"}}
	for _, seat := range s.Players {
		if side := &sides[seat.Team]; !seat.Spectator {
			side.Seats = append(side.Seats, seat)
		}
	}
	var shown []liveSide
	if sides[balancer.Red].Seats != nil || sides[balancer.Blue].Seats != nil {
		sides[balancer.Red].Total, sides[balancer.Blue].Total = &s.Totals[0], &s.Totals[1]
		shown = append(shown, sides[balancer.Red], sides[balancer.Blue])
	}
	if sides[balancer.NoTeam].Seats != nil {
		shown = append(shown, sides[balancer.NoTeam])
	}
	return shown
}

func (s liveServer) Spectators() []liveSeat {
	return slices.DeleteFunc(slices.Clone(s.Players), func(seat liveSeat) bool { return !seat.Spectator })
}
