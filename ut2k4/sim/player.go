package sim

import (
	"math"
	"strings"
)

// Team is a side. The zero value is none: a spectator, a free-for-all player, or no wish.
type Team int8

// The sides.
const (
	NoTeam Team = iota
	Red
	Blue
)

func (t Team) String() string { return [...]string{"none", "red", "blue"}[t] }

func (t Team) other() Team { return Red + Blue - t }

// index is the game's number for the team.
func (t Team) index() int { return [...]int{255, 0, 1}[t] }

// player is a Controller with its PlayerReplicationInfo: one connection, or one bot.
type player struct {
	person     *Person // nil for a bot
	name       string
	id         int // PlayerID, which WebAdmin shows
	num        int // PlayerNum, which the log shows
	team       Team
	difficulty int

	score         float64
	deaths        int
	livesLost     int
	spree, multi  int
	lastKill      float64
	alive         bool
	spawnAt       int // the level's tick at which a player without a pawn asks for one
	waiting       bool
	onlySpectator bool
	outOfLives    bool

	loggedInToWatch bool // only then does bIsSpectator stay set on a spectator
	benched         bool // wanted to play, but came too late for Last Man Standing
	ghost           bool // the client has gone, and the server has yet to notice
	hasPlayed       bool // as the bridge mutator sees it
	gone            bool
	inVehicle       bool
	introduced      bool // OLStats has logged this bot

	gameState
	consent          // as the bridge mutator has noted it
	seen    lastSeen // by the bridge mutator
}

func (p *player) bot() bool { return p.person == nil }

// setDifficulty is Bot.InitializeSkill.
func (p *player) setDifficulty(d int) { p.difficulty = min(max(d, 0), 7) }

// skill puts a bot on the scale of Person.Skill, where an Adept is typical.
func (p *player) skill() float64 {
	if p.bot() {
		return math.Exp(0.3 * float64(p.difficulty-4))
	}
	return p.person.Skill
}

// stripColour is GameInfo.StripColor.
func stripColour(s string) string {
	for {
		before, after, found := strings.Cut(s, "\x1b")
		if !found {
			return s
		}
		s = before + after[len(left(after, 3)):]
	}
}

// left returns the first n characters.
func left(s string, n int) string {
	for i := range s {
		if n--; n < 0 {
			return s[:i]
		}
	}
	return s
}

// appendLatin1 writes s as the engine's narrow strings hold it.
func appendLatin1(b []byte, s string) []byte {
	for _, r := range s {
		if r > 0xff {
			r = '?'
		}
		b = append(b, byte(r))
	}
	return b
}
