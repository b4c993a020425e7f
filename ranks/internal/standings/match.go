package standings

import (
	"encoding/binary"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// certain is a chance of one, in the unit of Match.RedChance.
const certain = 10_000

// A Match is what lists show of a result, with the player of each of its entries.
type Match struct {
	Number uint32 // from 0, in the order in which results were applied
	model.MatchInfo
	Clans [2]string // the tags of red and blue, in a match between two clans
	// RedChance is red's chance at the start, in ten-thousandths. It is zero if there is none.
	RedChance int
	Seats     []Seat // one for each of Result.Players
	// VictimsLogged is true if the log records who killed whom.
	VictimsLogged bool

	best, winner namedSeat // the human with the highest score, and who won a free-for-all
}

// A Seat is the player of one entry of a result, with their score and their change of rating.
type Seat struct {
	Player uint32 // a number, or zero for a bot
	// Counts is true if the match is one of the player's games. If a merged player has two entries, only the first counts.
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

// A Venue is what a Filter can select a match by, apart from its time.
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
