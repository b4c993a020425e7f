package ranks

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

// A player is one person, after merges. One whose matches were all taken back stays behind with no names.
type player struct {
	id     PlayerID
	index  uint32
	hidden bool
	name   name   // the first of names
	names  []name // newest first; replaced, never changed
	keys   []*account
	clan   *clan

	lastPlayed  int64 // in Unix time; may be too late after a rewind
	rating      rating.Player
	firstRating points // a newcomer's, when p was one
	games       []game
	total       tally
	byType      []tally
}

// listed says whether p may appear in public.
func (p *player) listed() bool { return p != nil && len(p.games) > 0 && !p.hidden }

func mostGames(a, b *player) int {
	return cmp.Or(cmp.Compare(len(b.games), len(a.games)), cmp.Compare(a.id, b.id))
}

// points are a rating in tenths.
type points int32

func toPoints(value float64) points { return points(math.Round(value * 10)) }

func (p points) float() float64 { return float64(p) / 10 }

// A game is one match that counted for a player. There is one for each entry ever stored, so it is kept to 12 bytes.
type game struct {
	match  uint32
	score  int32  // in thousandths
	rating uint16 // in tenths: over all game types, afterwards
	team   balancer.Team
	end    ending
}

func (p *player) addGame(g game) {
	if n := len(p.games); n == cap(p.games) { // append would leave a third of the ledger's memory unused
		p.games = append(slices.Grow([]game(nil), n+n/8+4), p.games...)
	}
	p.games = append(p.games, g)
}

// ratings gives p's rating before and after one of their games.
func (p *player) ratings(game int) (before, after points) {
	if before = p.firstRating; game > 0 {
		before = points(p.games[game-1].rating)
	}
	return before, points(p.games[game].rating)
}

type ending int8

const (
	undecided ending = iota
	won
	lost
)

// gameAt is the index of p's first game in or after a match.
func (p *player) gameAt(match int) int {
	return sort.Search(len(p.games), func(i int) bool { return int(p.games[i].match) >= match })
}

// A tally sums up a player's games, all of them or those of one type.
type tally struct {
	gameType            label
	games, wins, losses int32
	kills, deaths       int32
	rating              points // after the latest
	uncertainty         points
	score, seconds      milli
}

func (t *tally) count(g game) {
	t.games++
	t.score += milli(g.score)
	switch g.end {
	case won:
		t.wins++
	case lost:
		t.losses++
	}
}

func (t *tally) skill() float64 { return t.score.per(int(t.games)) }

func (t *tally) rate(e rating.Estimate) {
	t.rating, t.uncertainty = toPoints(e.Value), toPoints(e.Uncertainty)
}

// tallyOf gives nil for a game type that p has never played.
func (p *player) tallyOf(gameType label) *tally {
	for i := range p.byType {
		if p.byType[i].gameType == gameType {
			return &p.byType[i]
		}
	}
	return nil
}
