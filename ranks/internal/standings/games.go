package standings

import (
	"encoding/binary"
	"math"
	"sort"

	"github.com/fairfrag/fairfrag/balancer"
)

// Milli is a number in thousandths. Sums of them are exact, so they do not depend on their order.
type Milli int64

func toMilli(v float64) Milli { return Milli(math.Round(v * 1000)) }

// Float converts m to an ordinary number.
func (m Milli) Float() float64 { return float64(m) / 1000 }

// Mean returns m divided by n, or by 1 if n is zero.
func (m Milli) Mean(n int) float64 { return float64(m) / float64(1000*max(n, 1)) }

// Points are a rating, or a change of one, in tenths.
type Points int32

func toPoints(rating float64) Points { return Points(min(math.Round(rating*10), math.MaxUint16)) }

// Float converts p to an ordinary rating.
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

// Games are all of one player's games as they are stored, in the order of their match numbers.
// Each takes the same number of bytes, so they can be searched and summed without being decoded first.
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

// Match returns At(i).Match, more quickly.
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

// Since returns the games whose matches have this number or a higher one.
func (gs Games) Since(match uint32) Games { return gs[len(gs.before(match)):] }

// Latest returns the last n games, or all if there are fewer.
func (gs Games) Latest(n int) Games { return gs[gameSize*max(gs.Len()-n, 0):] }

// Matches yields the number of each game's match.
func (gs Games) Matches(yield func(uint32) bool) {
	for i := range gs.Len() {
		if !yield(gs.Match(i)) {
			return
		}
	}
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
		if t.Games < trendGames && i > 0 { // A player's first game only sets their rating.
			t.Trend += g.After - g.Before
		}
		t.add(g)
	}
	return t
}
