package commands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
)

const (
	defaultTop = 10
	maxTop     = 200
	// publicRankLines is the most lines that a list takes in public chat. The address of the pages follows a list that is cut.
	publicRankLines = 3
)

// rank looks up the asker, or the player they name. A number that is nobody's name is read as "ranks N".
func (h Handler) rank(r Request) []string {
	if r.Argument == "" {
		return h.rankLines(r, r.Asker.Name, r.Asker.Standing)
	}
	found, err := h.Ranking.Lookup([]ranks.Who{{Name: gameName(r.Argument)}}, "", time.Now())
	if err != nil {
		return h.readError(err)
	}
	if found[0].Known && !found[0].Hidden {
		return h.rankLines(r, found[0].Name, found[0])
	}
	if _, err := strconv.Atoi(r.Argument); err == nil {
		return h.ranks(r)
	}
	return []string{"That name fits nobody, or several. Give the whole name, with any clan tag."}
}

func (h Handler) readError(err error) []string {
	h.Warn(err)
	return []string{"The ranks cannot be read just now."}
}

func (h Handler) rankLines(r Request, name string, standing ranks.Standing) []string {
	if standing.Hidden {
		return []string{name + " is not listed in the ranks."}
	}
	if !standing.Known {
		return []string{describeRank(name, standing)}
	}
	lines := chat.Wrap(describeRank(name, standing), []string{fmt.Sprintf("Rating %.0f, games %d.", standing.Estimate.Value, standing.Games)})
	if r.Private && h.PageURL != "" {
		lines = append(lines, strings.TrimSuffix(h.PageURL, "/")+"/players/"+standing.ID.String())
	}
	return lines
}

func describeRank(name string, s ranks.Standing) string {
	switch {
	case s.Rank > 0:
		return fmt.Sprintf("%s is number %d, with skill %.1f.", name, s.Rank, s.Skill)
	case s.GamesNeeded > 1:
		return fmt.Sprintf("%s needs %d more games to be ranked.", name, s.GamesNeeded)
	}
	return name + " needs 1 more game to be ranked."
}

// ranks takes a number, a game type, or both in either order.
func (h Handler) ranks(r Request) []string {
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
		return h.ranksInGameType(r, gameType, n)
	}
	top, err := h.Ranking.Top(n)
	if err != nil {
		return h.readError(err)
	}
	lines, shown := h.list(r, "", top)
	if me := r.Asker.Standing; !me.Hidden && !slices.ContainsFunc(shown, func(row ranks.Row) bool { return row.ID == me.ID }) {
		lines = append(lines, describeRank(r.Asker.Name, me))
	}
	return lines
}

func (h Handler) ranksInGameType(r Request, gameType string, n int) []string {
	overview, err := h.Ranking.Overview()
	if err != nil {
		return h.readError(err)
	}
	played := overview.GameTypes
	i := text.IndexFold(played, gameType)
	if i < 0 {
		return chat.Wrap("ranks takes a number, or a game type that is played here:", played)
	}
	board, err := h.Ranking.Board(ranks.BoardQuery{GameType: played[i], Page: ranks.Page{Limit: n}})
	if err != nil {
		return h.readError(err)
	}
	lines, _ := h.list(r, " in "+played[i], board.Rows)
	return lines
}

// list formats a top list. It also returns the rows that it had room for.
func (h Handler) list(r Request, where string, top []ranks.Row) (lines []string, shown []ranks.Row) {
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
	return append(firstOf(n), h.pageLink()...), top[:n]
}
