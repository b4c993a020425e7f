package live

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

// A Server is a ut2k4.View as the page and the API show it. It shares no memory with the view.
type Server struct {
	Index      int          `json:"-"` // in Hub.Servers
	Name       string       `json:"name"`
	JoinURL    template.URL `json:"join_url"`
	Phase      ut2k4.Phase  `json:"phase"`
	Map        string       `json:"map"`
	GameType   string       `json:"game_type"`
	TeamGame   bool         `json:"team_game"`
	TeamScores *[2]float64  `json:"team_scores"`
	RedChance  *float64     `json:"red_chance"`
	Players    []Player     `json:"players"` // highest score first

	Address     string    `json:"address"`
	Totals      *[2]Total `json:"totals"`
	MinutesLeft int       `json:"minutes_left,omitzero"`
}

// A Player is a human, a bot or a spectator on a Server. A hidden player has no name.
type Player struct {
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

// A Total is the sum of one team, including its bots and hidden players.
type Total struct {
	Skill  float64 `json:"skill"`
	Rating float64 `json:"rating"`
	// Rounded is set for a team with a hidden player, whose figures could be worked out from an exact total.
	Rounded bool `json:"rounded"`
}

func newServer(v ut2k4.View) Server {
	server := Server{
		Name: v.Name, JoinURL: template.URL(joinURL(v.Address)), Phase: cmp.Or(v.Phase, ut2k4.Offline),
		Map: v.Map, GameType: v.GameType, TeamGame: v.TeamGame, Players: make([]Player, len(v.Players)),
		Address: v.Address, MinutesLeft: int(math.Ceil(v.TimeLeft.Minutes())),
	}
	occupied := map[balancer.Team]bool{}
	for i, p := range v.Players {
		player := Player{
			ID: p.Player, Name: p.Name, Spectator: p.Spectator, Bot: p.Bot,
			Score: p.Score, Skill: p.Skill, Rating: p.Rating, Rank: ranks.Rank(p.Rank),
		}
		if v.TeamGame && !p.Spectator {
			player.Team = p.Team
		}
		if p.Bot && p.Difficulty >= 0 {
			player.Difficulty = balancer.DifficultyName(p.Difficulty)
		}
		server.Players[i], occupied[player.Team] = player, true
	}
	slices.SortStableFunc(server.Players, func(a, b Player) int { return cmp.Compare(b.Score, a.Score) })
	if v.TeamGame {
		server.Totals = &[2]Total{teamTotal(v, balancer.Red), teamTotal(v, balancer.Blue)}
	}
	if v.TeamGame && v.HasScores {
		server.TeamScores = &v.TeamScores
	}
	if occupied[balancer.Red] && occupied[balancer.Blue] {
		server.RedChance = &v.RedChance
	}
	return server
}

func teamTotal(v ut2k4.View, team balancer.Team) Total {
	total := Total{Skill: v.TeamSkill[team.Index()], Rating: v.TeamRating[team.Index()]}
	if slices.ContainsFunc(v.Players, func(p ut2k4.Seat) bool { return p.Team == team && p.Name == "" && !p.Spectator }) {
		return Total{Skill: math.Round(total.Skill/10) * 10, Rating: math.Round(total.Rating/100) * 100, Rounded: true}
	}
	return total
}

// joinURL returns the link that starts the game and joins host:port, or "" if address is empty.
func joinURL(address string) string {
	if address == "" {
		return ""
	}
	return (&url.URL{Scheme: "ut2004", Host: address}).String()
}

// Status describes the phase to a visitor.
func (s Server) Status() string {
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

// Humans returns how many humans are playing.
func (s Server) Humans() int {
	n := 0
	for _, player := range s.Players {
		if !player.Bot && !player.Spectator {
			n++
		}
	}
	return n
}

// A Table lists the players of one team, or those on no team.
type Table struct {
	Class, Label string // Class is the CSS class, and is empty for those on no team
	Players      []Player
	Total        *Total
}

// Tables returns a table for each team if either has a player, and one for the players on no team if there are any.
func (s Server) Tables() []Table {
	tables := []Table{balancer.NoTeam: {Label: "Players"}, balancer.Red: {Class: "red", Label: "Red"}, balancer.Blue: {Class: "blue", Label: "Blue"}}
	for _, player := range s.Players {
		if table := &tables[player.Team]; !player.Spectator {
			table.Players = append(table.Players, player)
		}
	}
	var shown []Table
	if tables[balancer.Red].Players != nil || tables[balancer.Blue].Players != nil {
		tables[balancer.Red].Total, tables[balancer.Blue].Total = &s.Totals[0], &s.Totals[1]
		shown = append(shown, tables[balancer.Red], tables[balancer.Blue])
	}
	if tables[balancer.NoTeam].Players != nil {
		shown = append(shown, tables[balancer.NoTeam])
	}
	return shown
}

// Spectators returns those who are only watching.
func (s Server) Spectators() []Player {
	return slices.DeleteFunc(slices.Clone(s.Players), func(player Player) bool { return !player.Spectator })
}
