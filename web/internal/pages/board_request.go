package pages

import (
	"cmp"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// audience is who a leaderboard lists.
type audience int

const (
	onlyRanked audience = iota
	onlyUnranked
	everyone // the ranked, then the others
)

// The names of the parameters' values, in the order of the constants they stand for.
var (
	audienceNames = []string{onlyRanked: "ranked", onlyUnranked: "unranked", everyone: "all"}
	sortNames     = []string{
		ranks.ByRank: "rank", ranks.BySkill: "skill", ranks.ByName: "name", ranks.ByRating: "rating",
		ranks.ByGames: "games", ranks.ByWins: "wins", ranks.ByTrend: "trend",
	}
)

// boardRequest is a leaderboard as the page, the API and the CSV all ask for it.
type boardRequest struct {
	scope
	Query ranks.BoardQuery
	show  audience
}

// readBoardRequest leaves a bad parameter in r.Err, for a caller that reads more of them.
func readBoardRequest(store *ranks.Store, r *request.Request) (boardRequest, error) {
	s, err := readScope(store, r)
	b := boardRequest{scope: s, show: audience(r.Choice("show", audienceNames...))}
	b.Query = ranks.BoardQuery{GameType: s.GameType, Server: s.Server, Span: s.Span, Search: r.Text("q"), Sort: b.sort(r.Choice("sort", sortNames...))}
	b.Query.Reverse = r.Choice("order", naturalOrder(b.Query.Sort)...) == 1
	return b, err
}

// sort returns the order with this index in sortNames. The figure that decides the ranks gives the order of ranks.
func (b boardRequest) sort(index int) ranks.Sort {
	if sortNames[index] == b.Overview.RankBy {
		return ranks.ByRank
	}
	return ranks.Sort(index)
}

// naturalOrder returns the direction that a column first sorts in, then the other.
func naturalOrder(sort ranks.Sort) []string {
	if sort == ranks.ByName {
		return []string{"asc", "desc"}
	}
	return []string{"desc", "asc"}
}

func listBoard(store *ranks.Store, q ranks.BoardQuery, show audience) (ranks.Board, error) {
	q.Unranked = show == onlyUnranked
	board, err := store.Board(q)
	if err != nil || show != everyone || q.Search != "" { // a search finds everyone as it is
		return board, err
	}
	ranked := board.Total
	if board.Total = board.Players; q.Limit > 0 && len(board.Rows) == q.Limit {
		return board, nil
	}
	q.Unranked, q.Offset, q.Limit = true, max(0, q.Offset-ranked), max(0, q.Limit-len(board.Rows))
	others, err := store.Board(q)
	board.Rows = append(board.Rows, others.Rows...)
	return board, err
}

// pagedBoard answers b with the page that its parameters name.
func pagedBoard(store *ranks.Store, b boardRequest, size int) (ranks.Board, request.Pager, error) {
	pages := b.Request.Pager(size)
	if b.Request.Err != nil {
		return ranks.Board{}, pages, b.Request.Err
	}
	b.Query.Page = pages.Rows()
	board, err := listBoard(store, b.Query, b.show)
	pages.Total = board.Total
	return board, pages, err
}

// RanksJSON lists part of a leaderboard.
func RanksJSON(store *ranks.Store, r *request.Request) ([]ranks.Row, request.Pager, error) {
	b, err := readBoardRequest(store, r)
	if err != nil {
		return nil, request.Pager{}, err
	}
	board, pages, err := pagedBoard(store, b, apiRows)
	return board.Rows, pages, err
}

// WholeBoard reads a leaderboard's parameters, and returns a function that lists all of its rows.
func WholeBoard(store *ranks.Store, r *request.Request) (func() (ranks.Board, error), error) {
	b, err := readBoardRequest(store, r)
	return func() (ranks.Board, error) { return listBoard(store, b.Query, b.show) }, cmp.Or(err, r.Err)
}
