package referee

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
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

// Abilities are what a link to the server can do. Whatever it cannot do, players are asked to do by themselves.
type Abilities struct {
	Move   bool // put someone who has not spawned on a team, hold the start, and show a line to one player
	Switch bool // ask a player a question, and put them on the other team when they next die
}

// Roster is a whole server at one moment, the same from any link.
type Roster struct {
	Can        Abilities
	Phase      Phase
	Map        string // as the link spells it
	GameType   string
	TeamGame   bool
	Unranked   bool // a game such as Invasion, whose teams are not opponents
	VsBots     bool
	FreeSwitch bool // the game lets players join either team by themselves
	Progress   rating.Progress
	TimeLeft   time.Duration // zero if unknown, without a limit, and in overtime
	EndIsNear  bool          // it is too late to change the teams
	Players    []Player
	BotWorth   rating.Bots
}

// UnknownDifficulty is that of a bot where the link cannot tell.
const UnknownDifficulty = ranks.UnknownDifficulty

// Player is a human, a bot or a spectator.
type Player struct {
	ID         int // the game's, for this connection to this map
	Name       string
	Key        string
	GlobalID   string
	Team       balancer.Team
	Score      float64
	Bot        bool
	Difficulty int
	Spectator  bool
	Movable    bool // they have not spawned in this match
	Carrier    bool // of a flag or the ball
	Asked      bool // to switch teams in this match, and they have not answered
	Agreed     bool // they have said yes
	Declined   bool // they have said no
	Switching  bool // they will be on the other team after their next death
	Switched   bool // that has happened in this match
	Standing   ranks.Standing

	clan string // the tag in their name
}

// identity stays the same over a reconnect and a map change.
func (p Player) identity() string { return cmp.Or(p.GlobalID, p.Key, strings.ToLower(p.Name)) }

// person tells apart people who share a key, as at a LAN party. One of them cannot agree to a move for another.
func (p Player) person() string { return p.identity() + " " + strings.ToLower(p.Name) }

// ProvenID is zero for a player who is known only by name, which anyone can take.
func (p Player) ProvenID() ranks.PlayerID {
	if !p.Standing.Verified {
		return 0
	}
	return p.Standing.ID
}

// TwoTeams is false where there is nothing to even: in a free-for-all, where all humans are meant
// to be on one side, and where a mod has more teams than red and blue.
func (r Roster) TwoTeams() bool {
	onOtherTeam := func(p Player) bool { return !p.Spectator && p.Team == balancer.NoTeam }
	return r.TeamGame && !r.Unranked && !r.VsBots && !slices.ContainsFunc(r.Players, onOtherTeam)
}

// Filter returns a copy of the players for whom keep is true.
func (r Roster) Filter(keep func(Player) bool) []Player {
	return slices.DeleteFunc(slices.Clone(r.Players), func(p Player) bool { return !keep(p) })
}

// Humans returns the people who are on a team.
func (r Roster) Humans() []Player {
	return r.Filter(func(p Player) bool { return !p.Bot && p.Team != balancer.NoTeam })
}

// Bots returns the bots that are on a team.
func (r Roster) Bots() []Player {
	return r.Filter(func(p Player) bool { return p.Bot && p.Team != balancer.NoTeam })
}

// Attended is true when any human is there, if only to watch.
func (r Roster) Attended() bool {
	return slices.ContainsFunc(r.Players, func(p Player) bool { return !p.Bot })
}

// OnTeam counts those of players who are on a team.
func OnTeam(players []Player, team balancer.Team) int {
	n := 0
	for _, p := range players {
		if p.Team == team {
			n++
		}
	}
	return n
}

// Teams are the two sides, in the order of their Index.
var Teams = [2]balancer.Team{balancer.Red, balancer.Blue}

// lineup is who is on which team, by ID.
type lineup map[int]balancer.Team

func lineupOf(players []Player) lineup {
	l := make(lineup, len(players))
	for _, p := range players {
		l[p.ID] = p.Team
	}
	return l
}
