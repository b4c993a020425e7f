package match

import (
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// placeholderName is given to whoever logs in under a name that is taken, as a quick reconnect does. It identifies nobody.
const placeholderName = "Player"

const (
	// MaxConnections is the most logins and bots in a log.
	MaxConnections = 10_000
	maxOnOneKey    = 64 // connections open at once on one key
)

// connection is one player number: a login, with its spells of play between visits to the spectators.
type connection struct {
	index      uint16 // in roster.all
	number     int
	key, alias string // the hash of the CD key, and the Global ID
	name       string // the latest name other than the placeholder
	namedAt    float64
	shownAs    string // the latest name
	bot        bool   // a line has said that this is a bot
	playing    bool
	difficulty int // a bot's

	team         balancer.Team
	teamKnown    bool // the log has shown the team; after a return from the spectators it is a guess
	firstGuessed int  // the index of the first spell whose team depends on that guess
	joinedAt     float64
	spells       []spell

	score   float64
	earlier float64 // the part of score from before they spectated, which the game's scoreboard no longer shows
	helped  bool
	playerStats
	kills, deaths, suicides int
	history                 scoreHistory
	sameKeys                []sameKey
}

// spell is a period of play on one team. The last spell of a connection that is playing has no end yet.
type spell struct {
	from, to    float64
	team        balancer.Team
	worldDeaths float64 // points that the team lost to this player's deaths by the world
	difficulty  int
	score       float64
}

// sameKey is another connection that was open at the same time on the same key.
type sameKey struct {
	other  *connection
	scored bool // this connection scored while both were playing
}

func (c *connection) isBot() bool {
	return c.key == "" && (c.bot || strings.HasPrefix(c.name, botPrefix))
}

const botPrefix = "[BOT]"

func (c *connection) rename(at float64, name string) {
	if c.shownAs = name; name != "" && !strings.EqualFold(name, placeholderName) {
		c.name, c.namedAt = name, at
	}
}

// join starts a spell on a team that is only a guess until learnTeam is called.
func (c *connection) join(at float64, guess balancer.Team) {
	c.playing, c.joinedAt, c.earlier, c.spree = true, at, c.score, 0
	c.team, c.teamKnown, c.firstGuessed = guess, false, len(c.spells)
	c.spells = append(c.spells, spell{from: at, team: guess, difficulty: c.difficulty})
}

func (c *connection) leave(at float64) {
	c.playing = false
	c.spell().to = at
}

func (c *connection) spell() *spell { return &c.spells[len(c.spells)-1] }

// nextSpell ends the present spell, unless it has only just begun, and returns the one that follows.
func (c *connection) nextSpell(at float64) *spell {
	if s := c.spell(); s.from < at || s.worldDeaths != 0 {
		at = max(at, s.from)
		s.to = at
		c.spells = append(c.spells, spell{from: at, team: c.team, difficulty: c.difficulty})
	}
	return c.spell()
}

func (c *connection) switchTeam(at float64) {
	s := c.nextSpell(at)
	c.team = c.team.Other()
	s.team = c.team
}

// setTeam records that the connection has been on a team since a time. It also works for one that has left since then.
func (c *connection) setTeam(at float64, team balancer.Team) {
	if c.learnTeam(team); team == balancer.NoTeam || team == c.team || len(c.spells) == 0 {
		return
	}
	end := c.spell().to
	c.switchTeam(at)
	c.spell().to = end
}

// changeTeam applies a TeamChange line, and reports whether the player has moved. At a login the line has the real team
// (TeamGame.PostLogin). Later it has the team that was asked for, and always means a move (TeamGame.ChangeTeam).
func (c *connection) changeTeam(at float64, named balancer.Team) bool {
	switch {
	case c.team == balancer.NoTeam:
		c.learnTeam(named)
	case at == c.joinedAt && named == c.provenTeam(): // a mod has repeated the login's line, unless later play shows a move
		c.teamKnown, c.firstGuessed = false, len(c.spells)-1
	default:
		c.learnTeam(named.Other())
		c.switchTeam(at)
		return true
	}
	return false
}

func (c *connection) setDifficulty(at float64, difficulty int) {
	if c.difficulty != ranks.UnknownDifficulty && c.difficulty != difficulty {
		c.nextSpell(at)
	}
	c.difficulty, c.spell().difficulty = difficulty, difficulty
}

// learnTeam records the present team, which a line has proved, and corrects the spells that depended on a wrong guess.
func (c *connection) learnTeam(team balancer.Team) {
	if c.teamKnown || team == balancer.NoTeam {
		return
	}
	for i := range c.spells[c.firstGuessed:] {
		if s := &c.spells[c.firstGuessed+i]; s.team == c.team {
			s.team = team
		} else {
			s.team = team.Other()
		}
	}
	c.team, c.teamKnown = team, true
}

// provenTeam returns the team, or NoTeam while that is a guess.
func (c *connection) provenTeam() balancer.Team {
	if !c.teamKnown {
		return balancer.NoTeam
	}
	return c.team
}

// restart clears the scores, counts and spells from before the start of play.
func (c *connection) restart(at float64) {
	c.score, c.earlier, c.kills, c.deaths, c.suicides = 0, 0, 0, 0, 0
	c.playerStats, c.helped = playerStats{}, false
	c.history, c.spells, c.firstGuessed = scoreHistory{}, c.spells[:0], 0
	if c.playing {
		c.spells = append(c.spells, spell{from: at, team: c.team, difficulty: c.difficulty})
	}
}

// noteActive records that someone is playing on this connection, which a dropped one that lingers cannot show.
func (c *connection) noteActive() {
	for i := range c.sameKeys {
		if t := &c.sameKeys[i]; t.other.playing {
			t.scored = true
		}
	}
}
