package pages

import (
	"cmp"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// showMode says which players a leaderboard lists.
type showMode int

const (
	onlyRanked showMode = iota
	onlyUnranked
	everyone // the ranked, then the others
)

// The values of the parameters show and sort, indexed by the constants that they stand for.
var (
	showNames = []string{onlyRanked: "ranked", onlyUnranked: "unranked", everyone: "all"}
	sortNames = []string{
		ranks.ByRank: "rank", ranks.BySkill: "skill", ranks.ByName: "name", ranks.ByRating: "rating",
		ranks.ByGames: "games", ranks.ByWins: "wins", ranks.ByTrend: "trend",
	}
)

// A BoardRequest holds the parameters of a leaderboard, which are the same for the page, the API and the CSV file.
type BoardRequest struct {
	scope
	Query ranks.BoardQuery
	show  showMode
}

// ReadBoardRequest reads the parameters of a leaderboard, except for those of paging.
func ReadBoardRequest(store *ranks.Store, r *request.Request) (BoardRequest, error) {
	s, err := readScope(store, r)
	b := BoardRequest{scope: s, show: showMode(r.Choice("show", showNames...))}
	b.Query = ranks.BoardQuery{GameType: s.GameType, Server: s.Server, Span: s.Span, Search: r.Text("q"), Sort: b.sortAt(r.Choice("sort", sortNames...))}
	b.Query.Reverse = r.Choice("order", sortDirections(b.Query.Sort)...) == 1
	return b, cmp.Or(err, r.Err)
}

// sortAt returns the order named sortNames[index]. Sorting by the figure that decides the ranks is the same as sorting by rank.
func (b BoardRequest) sortAt(index int) ranks.Sort {
	if sortNames[index] == b.Overview.RankBy {
		return ranks.ByRank
	}
	return ranks.Sort(index)
}

// sortDirections returns a column's default direction, and then the other one.
func sortDirections(sort ranks.Sort) []string {
	if sort == ranks.ByName {
		return []string{"asc", "desc"}
	}
	return []string{"desc", "asc"}
}

// listBoard returns the rows that q and show ask for.
func listBoard(store *ranks.Store, q ranks.BoardQuery, show showMode) (ranks.Board, error) {
	q.Unranked, q.Everyone = show == onlyUnranked, show == everyone
	return store.Board(q)
}

// pagedBoard reads the parameters of paging, and returns that page of the leaderboard.
func pagedBoard(store *ranks.Store, b BoardRequest, size int) (ranks.Board, request.Pager, error) {
	pager := b.Request.Pager(size)
	if b.Request.Err != nil {
		return ranks.Board{}, pager, b.Request.Err
	}
	b.Query.Page = pager.Rows()
	board, err := listBoard(store, b.Query, b.show)
	pager.Total = board.Total
	return board, pager, err
}

// RanksJSON loads one page of a leaderboard.
func RanksJSON(store *ranks.Store, r *request.Request) ([]ranks.Row, request.Pager, error) {
	b, err := ReadBoardRequest(store, r)
	if err != nil {
		return nil, request.Pager{}, err
	}
	board, pager, err := pagedBoard(store, b, apiRows)
	return board.Rows, pager, err
}

// AllRows returns the whole leaderboard.
func (b BoardRequest) AllRows(store *ranks.Store) ([]ranks.Row, error) {
	board, err := listBoard(store, b.Query, b.show)
	return board.Rows, err
}
