package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/event"
)

// placeholderName is given to whoever logs in under a taken name, as a quick reconnect does. It says nothing of who they are.
const placeholderName = "Player"

const (
	// MaxConnections is the most logins and bots in a log.
	MaxConnections = 10_000
	maxOnOneKey    = 64 // connections open at once on one key
)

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
	sameKeys                []sameKey
}

// spell is a stretch of play on one team. That of a playing connection's last spell has no end yet.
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

// noteActive notes that someone is at the controls of this connection.
func (c *connection) noteActive() {
	for i := range c.sameKeys {
		if t := &c.sameKeys[i]; t.other.playing {
			t.scored = true
		}
	}
}

// roster is everyone who has connected to one map.
type roster struct {
	all     []*connection // in order of login
	playing map[int]*connection
	away    map[int]*connection // gone, or spectating
	recent  [128]*connection    // by number, modulo; saves most lines a look in the map
}

func newRoster() roster {
	return roster{playing: map[int]*connection{}, away: map[int]*connection{}}
}

// player returns the playing connection with a number, or nil.
func (r *roster) player(number int) *connection {
	slot := &r.recent[uint(number)%uint(len(r.recent))]
	if c := *slot; c == nil || c.number != number || !c.playing {
		*slot = r.playing[number]
	}
	return *slot
}

// latest is like player, but also finds a connection that has left.
func (r *roster) latest(number int) *connection {
	if c := r.player(number); c != nil {
		return c
	}
	return r.away[number]
}

func (r *roster) connect(at float64, e *event.Connect) error {
	if c := r.player(e.Player); c != nil && c.key == e.Key {
		return nil
	}
	r.disconnect(at, e.Player)
	c := r.away[e.Player]
	if c == nil || c.key != e.Key {
		if len(r.all) == MaxConnections {
			return fmt.Errorf("%w of %d connections in a log", ErrLimit, MaxConnections)
		}
		c = &connection{number: e.Player, key: e.Key, difficulty: ranks.UnknownDifficulty}
		r.all = append(r.all, c)
	}
	if err := r.findSameKeys(c); err != nil {
		return err
	}
	c.join(at, r.likelyTeam(c))
	r.playing[e.Player] = c
	return nil
}

func (r *roster) findSameKeys(c *connection) error {
	if c.key == "" {
		return nil
	}
	for _, other := range r.playing {
		if other.key == c.key && !slices.ContainsFunc(c.sameKeys, func(t sameKey) bool { return t.other == other }) {
			c.sameKeys = append(c.sameKeys, sameKey{other: other})
			other.sameKeys = append(other.sameKeys, sameKey{other: c})
			if len(other.sameKeys) > maxOnOneKey {
				return fmt.Errorf("%w of %d connections beside one another on one key", ErrLimit, maxOnOneKey)
			}
		}
	}
	return nil
}

// likelyTeam guesses where a returning spectator lands: on the smaller team (TeamGame.PickTeam), or else where they were.
func (r *roster) likelyTeam(c *connection) balancer.Team {
	if c.team != balancer.NoTeam && r.outnumbers(c.team) > 0 {
		return c.team.Other()
	}
	return c.team
}

// outnumbers says how many more players a team has than the other.
func (r *roster) outnumbers(team balancer.Team) int {
	var size [3]int
	for _, c := range r.playing {
		size[c.team]++
	}
	return size[team] - size[team.Other()]
}

func (r *roster) disconnect(at float64, number int) {
	if c := r.player(number); c != nil {
		c.leave(at)
		r.away[number] = c
		delete(r.playing, number)
	}
}
