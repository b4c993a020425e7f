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
	RedChance    int
	Participants []Participant // one for each of Result.Players
	// VictimsLogged is true if the log records who killed whom.
	VictimsLogged bool

	best, winner namedPlayer // the human with the highest score, and who won a free-for-all
}

// A Participant is the player of one entry of a result, with their score and their change of rating.
type Participant struct {
	Player uint32 // a number, or zero for a bot
	// Counts is true if the match is one of the player's games. If a merged player has two entries, only the first counts.
	Counts        bool
	Team          balancer.Team
	Score         Milli
	Ending        Ending
	Before, After Points

	victims []byte // Entry.Victims as varints, which are decoded only when they are asked for
}

// Victims yields the index of each participant that p killed, and how often.
func (p *Participant) Victims(yield func(participant, kills int) bool) {
	for participant, rest := 0, p.victims; len(rest) > 0; participant++ {
		kills, size := binary.Uvarint(rest)
		if size <= 0 || kills > 0 && !yield(participant, int(kills)) {
			return
		}
		rest = rest[size:]
	}
}

// A namedPlayer is a player, or a bot, under the name that they had in one match. The zero value is nobody.
type namedPlayer struct {
	player uint32
	name   string
}

// A matchHead is the part of a Match that the index reads.
type matchHead struct {
	id    model.MatchID
	start time.Time
	Labels
}

// Labels are what a Filter can select a match by, apart from its time.
type Labels struct {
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
	h := matchHead{m.ID, m.Start, Labels{m.Server, m.Map, m.GameType, m.Clans, m.Winner}}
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
	for _, p := range [...]*namedPlayer{&m.best, &m.winner} {
		storage.Uint(c, &p.player)
		c.Text(&p.name)
	}
	storage.Values(c, &m.Participants, func(c *storage.Codec, p *Participant) {
		storage.Uint(c, &p.Player)
		c.Flags(&p.Counts)
		storage.Uint(c, &p.Team)
		storage.Int(c, &p.Score)
		storage.Uint(c, &p.Ending)
		storage.Uint(c, &p.Before)
		storage.Uint(c, &p.After)
		c.Bytes(&p.victims)
	})
}

// ParticipantOf returns the participant for which the match counted for a player, or nil.
func (m *Match) ParticipantOf(player uint32) *Participant {
	for i := range m.Participants {
		if p := &m.Participants[i]; p.Player == player && p.Counts {
			return p
		}
	}
	return nil
}
