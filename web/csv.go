package web

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
	"github.com/fairfrag/fairfrag/web/internal/pages"
	"github.com/fairfrag/fairfrag/web/internal/request"
)

// maxDownloads limits the memory that slow downloads of a large leaderboard can hold.
const maxDownloads = 32

var errTooManyDownloads = &request.Error{Status: http.StatusServiceUnavailable, Message: "Too many people are downloading this file. Try again in a moment."}

// A csvCache holds the last CSV file that was built. The file is the only response that is not paged,
// so only one is built at a time, and it is reused until the store or the parameters change.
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
		return errTooManyDownloads
	}
	file, err := s.csv.get(s.store, s.newRequest(r))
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
	query, err := pages.ReadBoardRequest(store, r)
	if err != nil {
		return csvFile{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	key := fmt.Sprintln(store.Version(), r.Now.Format(time.DateOnly), r.Link())
	if key != c.last.key {
		rows, err := query.AllRows(store)
		if err != nil {
			return csvFile{}, err
		}
		content := formatCSV(rows)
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
			rank, escapeFormula(row.Name), strconv.Itoa(row.Games), format.Rounded(row.TotalScore, 3), format.Rounded(row.Skill, 3),
			format.Whole(row.Rating), strconv.Itoa(row.Wins), format.Whole(row.Trend), strconv.Itoa(row.GamesNeeded),
			row.LastPlayed.Format(time.DateOnly), row.ID.String(),
		})
	}
	w.Flush()
	return b.Bytes()
}

// escapeFormula puts an apostrophe before whatever a spreadsheet would take for a formula. It also looks after
// semicolons, tabs and line breaks, because a spreadsheet that is set to split on those starts a cell there, even inside quotes.
func escapeFormula(name string) string {
	var escaped strings.Builder
	for cell := name; ; {
		if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, ` "`)); strings.ContainsRune("-+=@＝＋－＠", first) {
			escaped.WriteByte('\'')
		}
		end := strings.IndexAny(cell, ";\t\r\n") + 1
		if end == 0 {
			return escaped.String() + cell
		}
		escaped.WriteString(cell[:end])
		cell = cell[end:]
	}
}
