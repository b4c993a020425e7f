package commands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
)

const (
	defaultTop = 10
	maxTop     = 200
	// In public, a longer list gives way to the page's address.
	publicRankLines = 3
)

// rank looks up the asker, or the player they name. A number is taken for a slip of "ranks N".
func (s Server) rank(r Request) []string {
	if r.Argument == "" {
		return s.rankLines(r, r.Asker.Name, r.Asker.Standing)
	}
	found, err := s.Ranking.Lookup([]ranks.Who{{Name: r.Argument}}, "", time.Now())
	if err != nil {
		return s.unreadable(err)
	}
	if found[0].Known && !found[0].Hidden {
		return s.rankLines(r, found[0].Name, found[0])
	}
	if _, err := strconv.Atoi(r.Argument); err == nil {
		return s.ranks(r)
	}
	return []string{"That name fits nobody, or several. Give the whole name, with any clan tag."}
}

func (s Server) unreadable(err error) []string {
	s.Warn(err)
	return []string{"The ranks cannot be read just now."}
}

func (s Server) rankLines(r Request, name string, standing ranks.Standing) []string {
	if standing.Hidden {
		return []string{name + " is not listed in the ranks."}
	}
	if !standing.Known {
		return []string{place(name, standing)}
	}
	lines := chat.Wrap(place(name, standing), []string{fmt.Sprintf("Rating %.0f, games %d.", standing.Estimate.Value, standing.Games)})
	if r.Private && s.PageURL != "" {
		lines = append(lines, strings.TrimSuffix(s.PageURL, "/")+"/players/"+standing.ID.String())
	}
	return lines
}

func place(name string, s ranks.Standing) string {
	switch {
	case s.Rank > 0:
		return fmt.Sprintf("%s is number %d, with skill %.1f.", name, s.Rank, s.Skill)
	case s.GamesNeeded > 1:
		return fmt.Sprintf("%s needs %d more games to be ranked.", name, s.GamesNeeded)
	}
	return name + " needs 1 more game to be ranked."
}

// ranks takes a number, a game type, or both in either order.
func (s Server) ranks(r Request) []string {
	n, gameType := defaultTop, ""
	for word := range strings.FieldsSeq(r.Argument) {
		if number, err := strconv.Atoi(word); err == nil {
			n = number
		} else {
			gameType = word
		}
	}
	if n < 1 || n > maxTop {
		return []string{fmt.Sprintf("ranks takes a number from 1 to %d.", maxTop)}
	}
	if gameType != "" {
		return s.ranksOf(r, gameType, n)
	}
	top, err := s.Ranking.Top(n)
	if err != nil {
		return s.unreadable(err)
	}
	lines, shown := s.list(r, "", top)
	if me := r.Asker.Standing; !me.Hidden && !slices.ContainsFunc(shown, func(row ranks.Row) bool { return row.ID == me.ID }) {
		lines = append(lines, place(r.Asker.Name, me))
	}
	return lines
}

func (s Server) ranksOf(r Request, gameType string, n int) []string {
	overview, err := s.Ranking.Overview()
	if err != nil {
		return s.unreadable(err)
	}
	played := overview.GameTypes
	i := slices.IndexFunc(played, func(name string) bool { return strings.EqualFold(name, gameType) })
	if i < 0 {
		return chat.Wrap("ranks takes a number, or a game type that is played here:", played)
	}
	board, err := s.Ranking.Board(ranks.BoardQuery{GameType: played[i], Page: ranks.Page{Limit: n}})
	if err != nil {
		return s.unreadable(err)
	}
	lines, _ := s.list(r, " in "+played[i], board.Rows)
	return lines
}

// list returns the lines of a top list, and the rows that they have room for.
func (s Server) list(r Request, where string, top []ranks.Row) (lines []string, shown []ranks.Row) {
	if len(top) == 0 {
		return []string{"Nobody is ranked" + where + " yet."}, nil
	}
	items := make([]string, len(top))
	for i, row := range top {
		items[i] = fmt.Sprintf("%d. %s %.1f", row.Rank, row.Name, row.Skill)
	}
	firstOf := func(n int) []string { return chat.Wrap(fmt.Sprintf("Top %d%s:", n, where), items[:n]) }
	if all := firstOf(len(top)); r.Private || len(all) <= publicRankLines {
		return all, top
	}
	n := 1
	for len(firstOf(n+1)) <= publicRankLines {
		n++
	}
	return append(firstOf(n), s.seePage()...), top[:n]
}
