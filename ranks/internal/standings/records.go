package standings

import (
	"encoding/binary"
	"math"
	"sort"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// Milli is a number in thousandths. Sums of them are exact, so they do not depend on their order.
type Milli int64

func toMilli(v float64) Milli { return Milli(math.Round(v * 1000)) }

// Float returns the number itself.
func (m Milli) Float() float64 { return float64(m) / 1000 }

// Mean returns m divided by n, or by 1 if n is zero.
func (m Milli) Mean(n int) float64 { return float64(m) / float64(1000*max(n, 1)) }

// Points are a rating, or a change of one, in tenths.
type Points int32

func toPoints(rating float64) Points { return Points(min(math.Round(rating*10), math.MaxUint16)) }

// Float returns the rating itself.
func (p Points) Float() float64 { return float64(p) / 10 }

// An Ending is how a match ended for one player.
type Ending int8

// The endings.
const (
	Undecided Ending = iota // cut short, or a free-for-all with nobody else in it
	Won
	Lost
	Drawn
)

// A Game is one match that counted for a player.
type Game struct {
	Match         uint32 // its number
	Score         Milli
	Before, After Points // the overall rating
	TypeRating    Points // the rating in the match's game type, afterwards
	Team          balancer.Team
	Ending        Ending
}

// Games are all of one player's games, in the order of their numbers. Each takes the same room,
// so that a leaderboard for any period is one quick pass over everyone's.
type Games []byte

const gameSize = 16

func (gs Games) append(g Game) Games {
	le := binary.LittleEndian
	gs = le.AppendUint32(le.AppendUint32(gs, g.Match), uint32(g.Score))
	gs = le.AppendUint16(le.AppendUint16(le.AppendUint16(gs, uint16(g.Before)), uint16(g.After)), uint16(g.TypeRating))
	return append(gs, byte(g.Team), byte(g.Ending))
}

// Len returns the number of games.
func (gs Games) Len() int { return len(gs) / gameSize }

// Match is At(i).Match.
func (gs Games) Match(i int) uint32 { return binary.LittleEndian.Uint32(gs[i*gameSize:]) }

// At returns one game. The oldest is 0.
func (gs Games) At(i int) Game {
	b, le := gs[i*gameSize:][:gameSize], binary.LittleEndian
	return Game{
		le.Uint32(b), Milli(int32(le.Uint32(b[4:]))), Points(le.Uint16(b[8:])), Points(le.Uint16(b[10:])), Points(le.Uint16(b[12:])),
		balancer.Team(b[14]), Ending(b[15]),
	}
}

// trendGames is how many games a trend looks back.
const trendGames = 10

// Totals sum up some of a player's games.
type Totals struct {
	Score                      Milli
	Games, Wins, Losses, Draws int32
	Rating, Trend              Points
	Last                       uint32 // the number of the latest match
}

// Skill returns the mean score.
func (t *Totals) Skill() float64 { return t.Score.Mean(int(t.Games)) }

func (t *Totals) add(g Game) {
	t.Games++
	t.Score += g.Score
	switch g.Ending {
	case Won:
		t.Wins++
	case Lost:
		t.Losses++
	case Drawn:
		t.Draws++
	}
}

// Shared returns the numbers of the matches that are in both gs and other.
func (gs Games) Shared(other Games) (shared []uint32) {
	for i, j := 0, 0; i < gs.Len() && j < other.Len(); {
		switch x, y := gs.Match(i), other.Match(j); {
		case x < y:
			i++
		case x > y:
			j++
		default:
			shared, i, j = append(shared, x), i+1, j+1
		}
	}
	return shared
}

// before returns the games whose matches have a lower number than this.
func (gs Games) before(match uint32) Games {
	return gs[:gameSize*sort.Search(gs.Len(), func(i int) bool { return gs.Match(i) >= match })]
}

// totals sums up the games from match number first on that are marked in covered, or all if that is nil.
// With ofType, the rating is that in the game type.
func (gs Games) totals(first uint32, covered []bool, ofType bool) (t Totals) {
	for i := gs.Len() - 1; i >= 0 && gs.Match(i) >= first; i-- {
		if covered != nil && !covered[gs.Match(i)] {
			continue
		}
		g := gs.At(i)
		if t.Games == 0 {
			if t.Last, t.Rating = g.Match, g.After; ofType {
				t.Rating = g.TypeRating
			}
		}
		if t.Games < trendGames && i > 0 { // The first game replaces a guess, and is where the history starts.
			t.Trend += g.After - g.Before
		}
		t.add(g)
	}
	return t
}

// A Player is one person, after merges, as far as lists need them. All players are held in memory.
type Player struct {
	Number uint32 // from 1, within one generation
	ID     model.PlayerID
	Name   string
	Total  Totals

	changed  uint32   // how many matches had been applied when this record was last changed
	former   []string // names, newest first
	clan     string   // the tag as they wear it, or as it is configured
	untagged string   // Name, folded and without its clan tag; empty if it has none
	search   string   // the search form of each name, each followed by a line feed

	// These are not stored.
	folded string
	hidden bool
}

// Fields implements storage.Record.
func (p *Player) Fields(c *storage.Codec) {
	storage.Uint(c, &p.changed) // first, for the roster
	storage.Uint(c, &p.Number)
	storage.Uint(c, &p.ID)
	c.Text(&p.Name)
	storage.Values(c, &p.former, (*storage.Codec).Text)
	c.Text(&p.clan)
	c.Text(&p.untagged)
	c.Text(&p.search)
	t := &p.Total
	storage.Int(c, &t.Score)
	for _, n := range [...]*int32{&t.Games, &t.Wins, &t.Losses, &t.Draws} {
		storage.Uint(c, n)
	}
	storage.Uint(c, &t.Rating)
	storage.Int(c, &t.Trend)
	storage.Uint(c, &t.Last)
}

func (p *Player) names() []string { return append([]string{p.Name}, p.former...) }

func (p *Player) rename(name string, clans clanRules) {
	names := []string{name}
	if p.Name != "" {
		names = identity.Renamed(p.names(), name)
	}
	p.Name, p.former, p.search = name, names[1:], ""
	for _, name := range names {
		p.search += identity.SearchForm(name) + "\n"
	}
	tag, rest := identity.SplitTag(name)
	p.clan, p.untagged = clans.tagOf(names, tag), identity.Fold(rest)
}

// A career is the rest of what is known of a player.
type career struct {
	_                     struct{} `cbor:",toarray"`
	Rating                rating.Player
	Overall, Uncertainty  Points // of the rating, after the latest game
	Kills, Deaths         int
	Seconds, ClockSeconds Milli
	Keys                  []string
	Aliases               bool // a result gave one for them
}

// certain is a chance of one.
const certain = 10_000

// A Match is what lists show of a result, and who was behind its entries.
type Match struct {
	Number uint32 // from 0, in the order in which results were applied
	model.MatchInfo
	Clans [2]string // the tags of red and blue, in a match between two clans
	// RedChance is red's chance at the start, in ten-thousandths. It is zero if there is none.
	RedChance int
	Seats     []Seat // one for each of Result.Players
	// VictimsLogged is true if the log could tell who killed whom.
	VictimsLogged bool

	best, winner namedSeat // the human with the highest score, and who won a free-for-all
}

// A Seat is who was behind one entry of a result, and what it did for them.
type Seat struct {
	Player uint32 // a number, or zero for a bot
	// Counts is true if the match is one of the player's games. Of two seats of one merged player, it is for the first.
	Counts        bool
	Team          balancer.Team
	Score         Milli
	Ending        Ending
	Before, After Points

	victims []byte // Entry.Victims as varints, which are decoded only when they are asked for
}

// Victims yields the index of each seat that s killed, and how often.
func (s *Seat) Victims(yield func(seat, kills int) bool) {
	for seat, rest := 0, s.victims; len(rest) > 0; seat++ {
		kills, size := binary.Uvarint(rest)
		if size <= 0 || kills > 0 && !yield(seat, int(kills)) {
			return
		}
		rest = rest[size:]
	}
}

// A namedSeat is a player, or a bot, under the name that they had in one match. The zero value is nobody.
type namedSeat struct {
	player uint32
	name   string
}

// A matchHead is the part of a Match that the index reads.
type matchHead struct {
	id    model.MatchID
	start time.Time
	Venue
}

// A Venue is what matches can be picked by, beside their time.
type Venue struct {
	Server, Map, GameType string
	Clans                 [2]string
	Winner                balancer.Team
}

func (h *matchHead) Fields(c *storage.Codec) {
	storage.Uint(c, &h.id)
	c.Time(&h.start)
	for _, word := range [...]*string{&h.Server, &h.Map, &h.GameType, &h.Clans[0], &h.Clans[1]} {
		c.Word(word)
	}
	storage.Uint(c, &h.Winner)
}

// Fields implements storage.Record.
func (m *Match) Fields(c *storage.Codec) {
	h := matchHead{m.ID, m.Start, Venue{m.Server, m.Map, m.GameType, m.Clans, m.Winner}}
	if h.Fields(c); c.Reading() {
		m.ID, m.Start, m.Server, m.Map, m.GameType, m.Clans, m.Winner = h.id, h.start, h.Server, h.Map, h.GameType, h.Clans, h.Winner
	}

	c.Flags(&m.PlayedOut, &m.TeamGame, &m.Exact, &m.Damaged, &m.VictimsLogged)
	c.Number(&m.Seconds)
	c.Number(&m.ClockSeconds)
	for side := range 2 {
		c.Number(&m.TeamScores[side])
		storage.Uint(c, &m.Rounds[side])
	}
	storage.Uint(c, &m.RedChance)
	for _, s := range [...]*namedSeat{&m.best, &m.winner} {
		storage.Uint(c, &s.player)
		c.Text(&s.name)
	}
	storage.Values(c, &m.Seats, func(c *storage.Codec, s *Seat) {
		storage.Uint(c, &s.Player)
		c.Flags(&s.Counts)
		storage.Uint(c, &s.Team)
		storage.Int(c, &s.Score)
		storage.Uint(c, &s.Ending)
		storage.Uint(c, &s.Before)
		storage.Uint(c, &s.After)
		c.Bytes(&s.victims)
	})
}

// SeatOf returns the seat for which the match counted for a player, or nil.
func (m *Match) SeatOf(player uint32) *Seat {
	for i := range m.Seats {
		if s := &m.Seats[i]; s.Player == player && s.Counts {
			return s
		}
	}
	return nil
}
