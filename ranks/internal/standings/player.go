package standings

import (
	"time"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// A Player is what leaderboards and searches need to know of one person, after merges. All players are held in memory.
type Player struct {
	Number uint32 // from 1, within one generation
	ID     model.PlayerID
	Name   string
	Total  Totals

	changed    uint32    // how many matches had been applied when this record was last changed
	first      uint32    // the number of the match of their first game
	lastPlayed time.Time // the start of the match of Total.Last
	former     []string  // names, newest first
	clan       string    // the tag as they wear it, or as it is configured
	untagged   string    // Name, folded and without its clan tag; empty if it has none
	search     string    // the search form of each name, each followed by a line feed

	// These are not stored.
	folded string
	hidden bool
}

// Fields implements storage.Record.
func (p *Player) Fields(c *storage.Codec) {
	storage.Uint(c, &p.changed)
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
	storage.Uint(c, &p.first)
	c.Time(&p.lastPlayed)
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

// playerDetails are the rest of what is known of a player. They are read from the file when they are needed.
type playerDetails struct {
	_                     struct{} `cbor:",toarray"`
	Rating                rating.Player
	Overall, Uncertainty  Points // of the rating, after the latest game
	Kills, Deaths         int
	Seconds, ClockSeconds Milli
	Keys                  []string
	Aliases               bool // a result gave one for them
}
