package pages

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

type versusPage struct {
	ranks.HeadToHead
	Profiles [2]ranks.Profile
}

// VersusJSON compares two players over the matches that both were in.
func VersusJSON(store *ranks.Store, r *request.Request) (ranks.HeadToHead, error) {
	first, err := findPlayer(store, r, r.PathValue("id"))
	if err != nil {
		return ranks.HeadToHead{}, err
	}
	second, err := findPlayer(store, r, r.PathValue("other"))
	if err != nil {
		return ranks.HeadToHead{}, err
	}
	if first.ID == second.ID {
		r.Reject("That is the same player twice. Pick someone else to compare them with.")
		return ranks.HeadToHead{}, r.Err
	}
	both, err := store.Statistics().HeadToHead(first.ID, second.ID)
	return both, replaceNotFound(err, errNoPlayer)
}

// Versus loads the page that compares two players.
func Versus(store *ranks.Store, r *request.Request) (_ Page, err error) {
	var p versusPage
	p.HeadToHead, err = VersusJSON(store, r)
	for i := 0; i < len(p.Profiles) && err == nil; i++ {
		p.Profiles[i], err = store.Statistics().Totals(p.Players[i].ID)
	}
	return p, replaceNotFound(err, errNoPlayer)
}

func (p versusPage) Head() Head {
	first, second := format.PlayerName(p.Players[0]), format.PlayerName(p.Players[1])
	h := Head{Title: first + " against " + second, Section: "/", Description: "They have never played against each other."}
	if p.Against.Games > 0 {
		h.Description = fmt.Sprintf("In %s against each other, %s won %d and %s won %d.",
			format.Plural(p.Against.Games, "game", "games"), first, p.Against.Wins, second, p.Against.Losses)
	}
	return h
}

// A comparison is one figure of two players, side by side.
type comparison struct {
	Label string
	Texts [2]string
	Share string // the first player's share of the bar, as a percentage
	Lead  int    // 1 if the first is ahead, -1 if the second is
}

func compare(label string, first, second float64, write func(float64) string) comparison {
	c := comparison{Label: label, Texts: [2]string{write(first), write(second)}, Share: "50%"}
	if c.Texts[0] != c.Texts[1] {
		c.Lead = cmp.Compare(first, second)
	}
	if first, second = max(first, 0), max(second, 0); first+second > 0 {
		c.Share = format.Percent(first / (first + second))
	}
	return c
}

func formatCount(n float64) string { return format.Count(int(n)) }

// fraction divides part by total, or by 1 if total is zero.
func fraction(part, total int) float64 { return float64(part) / float64(max(total, 1)) }

// AgainstEachOther compares their wins and kills in the matches between them.
func (p versusPage) AgainstEachOther() (rows []comparison) {
	if p.Against.Games > 0 {
		rows = append(rows, compare("Games won", float64(p.Against.Wins), float64(p.Against.Losses), formatCount))
	}
	if p.Kills != nil && *p.Kills != [2]int{} {
		rows = append(rows, compare("Killed the other", float64(p.Kills[0]), float64(p.Kills[1]), formatCount))
	}
	return rows
}

// AgainstEveryone compares their figures over all of their matches.
func (p versusPage) AgainstEveryone() []comparison {
	a, b := p.Profiles[0], p.Profiles[1]
	return []comparison{
		compare("Skill", a.Skill, b.Skill, format.Decimal),
		compare("Rating", a.Rating, b.Rating, format.Whole),
		compare("Games", float64(a.Games), float64(b.Games), formatCount),
		compare("Won", fraction(a.Wins, a.Games), fraction(b.Wins, b.Games), format.Percent),
		compare("Kills per death", fraction(a.Kills, a.Deaths), fraction(b.Kills, b.Deaths), format.Ratio),
	}
}

type opponentsPage struct {
	Player ranks.Standing
	Search string
	Rows   []ranks.Row
}

// Opponents loads the page for choosing someone to compare a player with.
func Opponents(store *ranks.Store, r *request.Request) (Page, error) {
	player, err := findPlayer(store, r, r.PathValue("id"))
	p := opponentsPage{Player: player, Search: r.Text("q")}
	if err = cmp.Or(err, r.Err); err != nil {
		return p, err
	}
	board, err := store.Board(ranks.BoardQuery{Search: p.Search, Page: ranks.Page{Limit: 24}})
	p.Rows = slices.DeleteFunc(board.Rows, func(row ranks.Row) bool { return row.ID == player.ID })
	return p, err
}

func (p opponentsPage) Head() Head {
	return Head{Title: "Compare " + format.PlainName(p.Player.Name), Section: "/", Description: "Pick another player, and see the two head to head."}
}
