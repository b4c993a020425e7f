package ut2k4

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// Link names a way to reach a server.
type Link string

// The links. Only the bridge can move players and whisper.
const (
	Bridge   Link = "bridge"
	WebAdmin Link = "webadmin"
)

// takenName is what the game calls whoever logs in under a name in use, as a quick reconnect does.
const takenName = "Player"

// newcomerGames is how long a player's rating is guess enough for the draw to spread such players out.
const newcomerGames = 5

// roster is a whole server at one moment, the same from either link.
type roster struct {
	link       Link
	phase      Phase
	mapName    string
	gameType   statslog.GameType
	teamGame   bool
	vsBots     bool
	freeSwitch bool // the game lets players join either team by themselves
	scores     [2]float64
	players    []player
}

// player is a human, a bot or a spectator.
type player struct {
	id         int // the game's, for this connection to this map
	name       string
	key        string
	globalID   string
	team       balancer.Team
	score      float64
	bot        bool
	difficulty int // of a bot; unknownDifficulty if the link cannot tell
	spectator  bool
	movable    bool
	carrier    bool
	standing   ranks.Standing
}

const unknownDifficulty = -1

// identity stays the same over a reconnect and a map change.
func (p player) identity() string { return cmp.Or(p.globalID, p.key, strings.ToLower(p.name)) }

// provenID is zero for a player who is known only by name, which anyone can take.
func (p player) provenID() ranks.PlayerID {
	if !p.standing.Verified {
		return 0
	}
	return p.standing.ID
}

// balanced is false where the teams are not ours to even: in a free-for-all, where all humans are meant
// to be on one side, and where a mod has more teams than red and blue.
func (r roster) balanced() bool {
	onOtherTeam := func(p player) bool { return !p.spectator && p.team == balancer.NoTeam }
	return r.teamGame && r.gameType.Ranked && !r.vsBots && !slices.ContainsFunc(r.players, onOtherTeam)
}

func (r roster) filter(keep func(player) bool) []player {
	var kept []player
	for i, p := range r.players {
		if !keep(p) {
			continue
		}
		if kept == nil {
			kept = make([]player, 0, len(r.players)-i)
		}
		kept = append(kept, p)
	}
	return kept
}

// humans returns the people who are on a team.
func (r roster) humans() []player {
	return r.filter(func(p player) bool { return !p.bot && p.team != balancer.NoTeam })
}

func (r roster) bots() []player {
	return r.filter(func(p player) bool { return p.bot && p.team != balancer.NoTeam })
}

// attended is true when any human is there, if only to watch.
func (r roster) attended() bool {
	return slices.ContainsFunc(r.players, func(p player) bool { return !p.bot })
}

func onTeam(players []player, team balancer.Team) int {
	n := 0
	for _, p := range players {
		if p.team == team {
			n++
		}
	}
	return n
}

// lineup is who is on which team, by id.
type lineup map[int]balancer.Team

func lineupOf(players []player) lineup {
	l := make(lineup, len(players))
	for _, p := range players {
		l[p.id] = p.team
	}
	return l
}

// measure is a figure to weigh players by.
type measure func(ranks.Standing) float64

func bySkill(s ranks.Standing) float64  { return s.Skill }
func byRating(s ranks.Standing) float64 { return s.Estimate.Value }

func measureOf(strategy balancer.Strategy) measure {
	if strategy == balancer.Fair {
		return byRating
	}
	return bySkill
}

func weigh(humans []player, by measure) []balancer.Player {
	weighed := make([]balancer.Player, len(humans))
	for i, p := range humans {
		weighed[i] = balancer.Player{Name: p.name, Skill: by(p.standing), Newcomer: p.standing.Games < newcomerGames, Team: p.team}
	}
	return weighed
}

// hash returns a key hash or Global ID as the logs spell it, or "" for anything but 32 hex digits.
func hash(s string) string {
	if s = strings.ToLower(s); len(s) != 32 || strings.Trim(s, "0123456789abcdef") != "" {
		return ""
	}
	return s
}
