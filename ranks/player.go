package ranks

import (
	"cmp"
	"math"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/rating"
)

// A player is one person, after merges. One whose matches were all taken back stays behind with no names.
type player struct {
	id     PlayerID
	index  uint32
	hidden bool
	names  []name // newest first; replaced, never changed
	keys   []*account
	clan   *clan

	rating rating.Player
	games  []game
	total  tally
	byType []tally
}

func (p *player) name() name { return p.names[0] }

// listed says whether p may appear in public.
func (p *player) listed() bool { return p != nil && len(p.games) > 0 && !p.hidden }

func mostGames(a, b *player) int {
	return cmp.Or(cmp.Compare(len(b.games), len(a.games)), cmp.Compare(a.id, b.id))
}

// points are a rating in tenths.
type points int32

func toPoints(value float64) points { return points(math.Round(value * 10)) }

func (p points) float() float64 { return float64(p) / 10 }

// A game is one match that counted for a player. There is one for each entry ever stored, so it is kept to 16 bytes.
type game struct {
	match  uint32
	score  int32  // in thousandths
	rating points // over all game types, afterwards
	change int16  // in tenths
	team   Team
	end    ending
}

type ending int8

const (
	undecided ending = iota
	won
	lost
)

// gameAt is the index of p's first game in or after a match.
func (p *player) gameAt(match int) (index int, played bool) {
	return slices.BinarySearchFunc(p.games, uint32(match), func(g game, m uint32) int { return cmp.Compare(g.match, m) })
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
