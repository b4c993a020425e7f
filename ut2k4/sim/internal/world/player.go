package world

import (
	"math"
	"strconv"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
)

// DefaultName is the name of a human whose own name is empty or taken.
const DefaultName = "Player"

// Player is one connection or one bot. In the game it is a Controller and its PlayerReplicationInfo.
type Player struct {
	Person     *model.Person // nil for a bot
	Name       string
	ID         int // PlayerID, which WebAdmin and the bridge use
	Num        int // PlayerNum, which the log uses
	Team       model.Team
	Difficulty int // of a bot

	Score     float64
	Deaths    int
	LivesLost int     // in Last Man Standing
	Spree     int     // kills since they spawned
	MultiKill int     // kills in quick succession, not counting the first
	LastKill  float64 // the game time of their latest kill
	Accuracy  [len(Weapons)]Accuracy

	Alive      bool
	SpawnAt    int  // the tick at which a dead player respawns, or a stale connection times out
	Waiting    bool // a player who has not spawned since joining
	OutOfLives bool
	InVehicle  bool

	Spectator         bool // bOnlySpectator
	JoinedAsSpectator bool // only such a spectator has bIsSpectator set, which WebAdmin shows
	JoinedTooLate     bool // a spectator who wanted to play, and will on the next map
	Stale             bool // the client has gone, and the connection has yet to time out
	Gone              bool // has left the server
}

// IsBot reports whether p is a bot.
func (p *Player) IsBot() bool { return p.Person == nil }

const maxDifficulty = 7

// SetDifficulty is Bot.InitializeSkill.
func (p *Player) SetDifficulty(d int) { p.Difficulty = min(max(d, 0), maxDifficulty) }

// botSkills puts each difficulty on the scale of Person.Skill. An Adept, difficulty 4, equals a typical human.
var botSkills = func() (skills [maxDifficulty + 1]float64) {
	for difficulty := range skills {
		skills[difficulty] = math.Exp(0.3 * float64(difficulty-4))
	}
	return skills
}()

// Skill returns the hidden skill that decides p's duels.
func (p *Player) Skill() float64 {
	if p.IsBot() {
		return botSkills[p.Difficulty]
	}
	return p.Person.Skill
}

// Address returns a made-up IP address, from a range that is reserved for documentation.
func (p *Player) Address() string { return "192.0.2." + strconv.Itoa(1+p.ID%254) }

// Ping returns a made-up ping in milliseconds.
func (p *Player) Ping() int {
	if p.IsBot() {
		return 0
	}
	return 24 + 4*(p.ID%20)
}

// PerPlayer lets a package keep its own state for each player of one level. The zero value is ready to use.
type PerPlayer[T any] struct{ byID []*T }

// Of returns p's state, which starts as the zero value.
func (t *PerPlayer[T]) Of(p *Player) *T {
	for len(t.byID) <= p.ID {
		t.byID = append(t.byID, new(T))
	}
	return t.byID[p.ID]
}
