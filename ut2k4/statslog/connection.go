package statslog

import (
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// placeholderName is given to whoever logs in under a taken name, as a quick reconnect does. It says nothing of who they are.
const placeholderName = "Player"

// connection is one player number: a login, with its spells of play between visits to the spectators.
type connection struct {
	number     int
	key, alias string
	name       string // the latest but for the placeholder
	namedAt    float64
	shownAs    string // the latest
	bot        bool   // a line has said so
	playing    bool
	difficulty int // a bot's
	entry      int // its place in Result.Players, while a result is made

	team     balancer.Team
	sure     bool // the log has told the team; it does not on a return from the spectators
	guessed  int  // the first of the spells whose team rests on the present guess
	joinedAt float64
	spells   []spell

	score   float64
	earlier float64 // the part of score that the scoreboard has forgotten, since a visit to the spectators
	helped  bool
	playerStats
	kills, deaths, suicides int
	trace                   trace
	twins                   []twin
}

// spell is a stretch of play on one team. That of a playing connection's last spell has no end yet.
type spell struct {
	from, to   float64
	team       balancer.Team
	falls      float64 // points that the team lost to this player's deaths by the world
	difficulty int
	score      float64
}

// twin is another connection that was open at the same time on the same key.
type twin struct {
	other  *connection
	scored bool // the owner of this record scored while both were playing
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
	c.team, c.sure, c.guessed = guess, false, len(c.spells)
	c.spells = append(c.spells, spell{from: at, team: guess, difficulty: c.difficulty})
}

func (c *connection) leave(at float64) {
	c.playing = false
	c.spell().to = at
}

func (c *connection) spell() *spell { return &c.spells[len(c.spells)-1] }

// nextSpell ends the present spell, unless it has only just begun, and returns the one that follows.
func (c *connection) nextSpell(at float64) *spell {
	if s := c.spell(); s.from < at || s.falls != 0 {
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

// setTeam takes proof of the team from a time on. It also holds for someone who has left since.
func (c *connection) setTeam(at float64, team balancer.Team) {
	if c.learnTeam(team); team == balancer.NoTeam || team == c.team || len(c.spells) == 0 {
		return
	}
	end := c.spell().to
	c.switchTeam(at)
	c.spell().to = end
}

// changeTeam follows TeamGame: PostLogin logs the real team, but ChangeTeam logs the one asked for,
// and only when the player has moved. It reports whether they have.
func (c *connection) changeTeam(at float64, named balancer.Team) bool {
	switch {
	case c.team == balancer.NoTeam:
		c.learnTeam(named)
	case at == c.joinedAt && named == c.provenTeam(): // the login's line repeated by a mod, unless play shows a move
		c.sure, c.guessed = false, len(c.spells)-1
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

// learnTeam takes proof of the present team, and mends the spells that rested on a wrong guess.
func (c *connection) learnTeam(team balancer.Team) {
	if c.sure || team == balancer.NoTeam {
		return
	}
	for i := range c.spells[c.guessed:] {
		if s := &c.spells[c.guessed+i]; s.team == c.team {
			s.team = team
		} else {
			s.team = team.Other()
		}
	}
	c.team, c.sure = team, true
}

// provenTeam is NoTeam while the team is a guess.
func (c *connection) provenTeam() balancer.Team {
	if !c.sure {
		return balancer.NoTeam
	}
	return c.team
}

// restart forgets what came before the start of play.
func (c *connection) restart(at float64) {
	c.score, c.earlier, c.kills, c.deaths, c.suicides = 0, 0, 0, 0, 0
	c.playerStats, c.helped = playerStats{}, false
	c.trace, c.spells, c.guessed = trace{}, c.spells[:0], 0
	if c.playing {
		c.spells = append(c.spells, spell{from: at, team: c.team, difficulty: c.difficulty})
	}
}

// earned notes that someone is at the controls of this connection.
func (c *connection) earned() {
	for i := range c.twins {
		if t := &c.twins[i]; t.other.playing {
			t.scored = true
		}
	}
}
