package web

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

// mostDownloads bounds the memory that slow downloads of a large leaderboard can hold.
const mostDownloads = 32

// sheets keeps the last leaderboard made as CSV. It is the one answer whose cost grows with the database,
// so only one is made at a time, and none twice in a row.
type sheets struct {
	downloads atomic.Int32

	mu   sync.Mutex
	last sheet
}

type sheet struct {
	key     string // the store's version, the day and the parameters
	content []byte
	etag    string
}

func (s *Site) serveSheet(w http.ResponseWriter, r *http.Request) {
	defer s.sheets.downloads.Add(-1)
	if s.sheets.downloads.Add(1) > mostDownloads {
		s.fail(w, r, errBusy)
		return
	}
	made, err := s.sheet(r)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="ranks.csv"`)
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("ETag", made.etag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(made.content))
}

func (s *Site) sheet(r *http.Request) (sheet, error) {
	b, err := s.boardRequest(r)
	if err != nil {
		return sheet{}, err
	}
	if b.Query.err != nil {
		return sheet{}, b.Query.err
	}
	s.sheets.mu.Lock()
	defer s.sheets.mu.Unlock()
	key := fmt.Sprintln(s.store.Version(), b.Now.Format(time.DateOnly), b.Query.With())
	if key != s.sheets.last.key {
		board, err := s.board(b.BoardQuery, b.show)
		if err != nil {
			return sheet{}, err
		}
		content := formatSheet(board.Rows)
		s.sheets.last = sheet{key, content, fmt.Sprintf(`"%x-%x"`, len(content), crc32.ChecksumIEEE(content))}
	}
	return s.sheets.last, nil
}

func formatSheet(rows []ranks.Row) []byte {
	var b bytes.Buffer
	b.Grow(100 * (len(rows) + 1))
	b.WriteString("\ufeff") // without it, Excel reads UTF-8 as the local code page
	w := csv.NewWriter(&b)
	w.UseCRLF = true
	// Writes to a buffer cannot fail.
	_ = w.Write([]string{"rank", "name", "games", "total_score", "skill", "rating", "wins", "trend", "games_needed", "last_played", "id"})
	for _, row := range rows {
		rank := ""
		if row.Rank > 0 {
			rank = strconv.Itoa(int(row.Rank))
		}
		_ = w.Write([]string{
			rank, notFormula(row.Name), strconv.Itoa(row.Games), rounded(row.TotalScore, 1000), rounded(row.Skill, 1000),
			whole(row.Rating), strconv.Itoa(row.Wins), whole(row.Trend), strconv.Itoa(row.GamesNeeded),
			row.LastPlayed.Format(time.DateOnly), row.ID.String(),
		})
	}
	w.Flush()
	return b.Bytes()
}

// formulaStart also looks after semicolons and tabs: a spreadsheet set to split on those starts a cell there, quotes or not.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([ "]*[-+=@＝＋－＠])`)

// notFormula puts an apostrophe before whatever a spreadsheet would take for a formula.
func notFormula(name string) string {
	if !strings.ContainsAny(name, "-+=@＝＋－＠") {
		return name
	}
	return formulaStart.ReplaceAllString(name, "$1'$2")
}
