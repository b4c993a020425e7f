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

// Phase is the stage that the match on the current map has reached.
type Phase string

// The phases.
const (
	Offline Phase = "offline" // no link answers, or the map is changing
	Waiting Phase = "waiting" // before the start, a warm-up included
	Playing Phase = "playing"
	Ended   Phase = "ended"
)

// Abilities are what a link to the server can do. Where it cannot move players, they are asked to switch by themselves.
type Abilities struct {
	Move   bool // put someone who has not spawned on a team, hold the start, and show a line to one player
	Switch bool // ask a player a question, and put them on the other team when they next die
	// AdjustBots is true if the link can change a bot's difficulty. Otherwise it has to replace the bot.
	AdjustBots bool
}

// Roster is a snapshot of the server, in the same form for every link.
type Roster struct {
	Can        Abilities
	Phase      Phase
	Map        string
	MapIsTitle bool // Map is the map's title, not its file name
	GameType   string
	TeamGame   bool
	Unranked   bool // a game such as Invasion, whose teams are not opponents
	VsBots     bool // the humans play against the bots
	OneLife    bool // the dead wait for the next round, as in TAM and Freon
	FreeSwitch bool // the game lets players join either team by themselves
	Progress   rating.Progress
	HasScores  bool          // Progress includes the teams' scores
	TimeLeft   time.Duration // zero if unknown, without a limit, and in overtime
	EndIsNear  bool          // it is too late to change the teams
	Players    []Player
	BotWorth   rating.Bots
}

// UnknownDifficulty is a bot's Difficulty where the link cannot tell.
const UnknownDifficulty = ranks.UnknownDifficulty

// fallbackName is the name that the game gives someone who logs in under a name in use, as in a quick reconnect.
const fallbackName = "Player"

// Player is a human, a bot or a spectator.
type Player struct {
	ID         int // the game's PlayerID, which changes with each connection and map
	Name       string
	Key        string // the CD key's hash, as in the stats log
	GlobalID   string // another hash of it, as in WebAdmin
	Team       balancer.Team
	Score      float64
	Bot        bool
	Difficulty int
	Spectator  bool
	Movable    bool // they have not spawned in this match
	Carrier    bool // they have a flag or the ball
	Asked      bool // they were asked to switch teams in this match, and have not answered
	Agreed     bool // they have said yes
	Declined   bool // they have said no
	Switching  bool // they will be on the other team after their next death
	Switched   bool // they have been switched in this match
	Standing   ranks.Standing

	clan string // the tag in their name
}

// identity stays the same over a reconnect and a map change.
func (p Player) identity() string { return cmp.Or(p.GlobalID, p.Key, strings.ToLower(p.Name)) }

// ProvenID returns the player's ID in the ranks. It is zero if they are known only by name, which anyone can take.
func (p Player) ProvenID() ranks.PlayerID {
	if !p.Standing.Verified {
		return 0
	}
	return p.Standing.ID
}

// startsNewMatch reports whether r shows another match than the roster before it.
func (r Roster) startsNewMatch(last Roster) bool {
	// Under ?QuickStart the phase goes straight from Ended to Playing.
	restarted := r.Phase != last.Phase && (r.Phase == Waiting || last.Phase == Ended)
	return restarted || r.MapIsTitle == last.MapIsTitle && r.Map != last.Map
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

// HasPeople is true if any human is on the server, even as a spectator.
func (r Roster) HasPeople() bool {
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
