package web

import (
	"net/http"

	"github.com/fairfrag/fairfrag/ranks"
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
	periodNames   = []string{ranks.AllTime: "all", ranks.ThisMonth: "month", ranks.ThisWeek: "week"}
	sortNames     = []string{
		ranks.ByRank: "skill", ranks.ByName: "name", ranks.ByRating: "rating",
		ranks.ByGames: "games", ranks.ByWins: "wins", ranks.ByTrend: "trend",
	}
)

// boardRequest is a leaderboard as the page, the API and the CSV all ask for it.
type boardRequest struct {
	ranks.BoardQuery
	Query    *query
	Overview ranks.Overview
	show     audience
}

// boardRequest leaves bad parameters in Query.err, for a caller that reads more of them.
func (s *Site) boardRequest(r *http.Request) (boardRequest, error) {
	overview, err := s.store.Overview()
	q := s.query(r)
	b := boardRequest{Query: q, Overview: overview, show: audience(q.choice("show", audienceNames...))}
	b.GameType = q.gameType(overview.GameTypes)
	b.Period, b.Now = ranks.Period(q.choice("period", periodNames...)), s.now()
	b.Search = q.text("q")
	b.Sort = ranks.Sort(q.choice("sort", sortNames...))
	b.Reverse = q.choice("order", naturalOrder(b.Sort)...) == 1
	return b, err
}

// naturalOrder returns the direction that a column first sorts in, then the other.
func naturalOrder(sort ranks.Sort) []string {
	if sort == ranks.ByName {
		return []string{"asc", "desc"}
	}
	return []string{"desc", "asc"}
}

func (s *Site) board(q ranks.BoardQuery, show audience) (ranks.Board, error) {
	q.Unranked = show == onlyUnranked
	board, err := s.store.Board(q)
	if err != nil || show != everyone || q.Search != "" { // a search finds everyone as it is
		return board, err
	}
	full := q.Limit > 0 && len(board.Rows) == q.Limit
	q.Unranked, q.Offset = true, max(0, q.Offset-board.Total)
	if q.Limit > 0 {
		q.Limit = max(1, q.Limit-len(board.Rows)) // on a full page, only their number is wanted
	}
	others, err := s.store.Board(q)
	board.Total += others.Total
	if !full {
		board.Rows = append(board.Rows, others.Rows...)
	}
	return board, err
}

// pagedBoard answers b with the page that its parameters name.
func (s *Site) pagedBoard(b boardRequest, size int) (ranks.Board, pager, error) {
	pages := b.Query.pager(size)
	if b.Query.err != nil {
		return ranks.Board{}, pages, b.Query.err
	}
	b.Page = pages.rows()
	board, err := s.board(b.BoardQuery, b.show)
	pages.Total = board.Total
	return board, pages, err
}

func (s *Site) apiRanks(r *http.Request) ([]ranks.Row, pager, error) {
	b, err := s.boardRequest(r)
	if err != nil {
		return nil, pager{}, err
	}
	board, pages, err := s.pagedBoard(b, apiRows)
	return board.Rows, pages, err
}
