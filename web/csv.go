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
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/pages"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// maxDownloads bounds the memory that slow downloads of a large leaderboard can hold.
const maxDownloads = 32

// csvCache keeps the last leaderboard made as CSV. It is the one answer whose cost grows with the database,
// so only one is made at a time, and none twice in a row.
type csvCache struct {
	downloads atomic.Int32

	mu   sync.Mutex
	last csvFile
}

type csvFile struct {
	key     string // the store's version, the day and the parameters
	content []byte
	etag    string
}

func (s *Site) serveCSV(w http.ResponseWriter, r *http.Request) error {
	defer s.csv.downloads.Add(-1)
	if s.csv.downloads.Add(1) > maxDownloads {
		return errBusy
	}
	file, err := s.csv.get(s.store, s.read(r))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="ranks.csv"`)
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("ETag", file.etag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.content))
	return nil
}

func (c *csvCache) get(store *ranks.Store, r *request.Request) (csvFile, error) {
	list, err := pages.WholeBoard(store, r)
	if err != nil {
		return csvFile{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	key := fmt.Sprintln(store.Version(), r.Now.Format(time.DateOnly), r.With())
	if key != c.last.key {
		board, err := list()
		if err != nil {
			return csvFile{}, err
		}
		content := formatCSV(board.Rows)
		c.last = csvFile{key, content, fmt.Sprintf(`"%x-%x"`, len(content), crc32.ChecksumIEEE(content))}
	}
	return c.last, nil
}

func formatCSV(rows []ranks.Row) []byte {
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
			rank, notFormula(row.Name), strconv.Itoa(row.Games), format.Rounded(row.TotalScore, 3), format.Rounded(row.Skill, 3),
			format.Whole(row.Rating), strconv.Itoa(row.Wins), format.Whole(row.Trend), strconv.Itoa(row.GamesNeeded),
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
