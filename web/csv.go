package web

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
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

// formatCSV appends the cells itself, because encoding/csv would need a string for each, and take twice as long.
func formatCSV(rows []ranks.Row) []byte {
	b := make([]byte, 0, 100*(len(rows)+1))
	b = append(b, "\ufeff"...) // without it, Excel reads UTF-8 as the local code page
	b = append(b, "rank,name,games,total_score,skill,rating,wins,trend,games_needed,last_played,id\r\n"...)
	whole := func(n int) { b = append(strconv.AppendInt(b, int64(n), 10), ',') }
	for i := range rows {
		row := &rows[i]
		if row.Rank > 0 {
			b = strconv.AppendInt(b, int64(row.Rank), 10)
		}
		b = append(append(append(b, ','), quoteCell(escapeFormula(row.Name))...), ',')
		whole(row.Games)
		b = append(format.AppendRounded(b, row.TotalScore, 3), ',')
		b = append(format.AppendRounded(b, row.Skill, 3), ',')
		whole(int(math.Round(row.Rating)))
		whole(row.Wins)
		whole(int(math.Round(row.Trend)))
		whole(row.GamesNeeded)
		b = append(row.LastPlayed.AppendFormat(b, time.DateOnly), ',')
		b = append(append(b, row.ID.String()...), "\r\n"...)
	}
	return b
}

// quoteCell quotes text as RFC 4180 says, if it needs that or begins with a space, which some readers would drop.
func quoteCell(text string) string {
	if strings.ContainsAny(text, "\",\r\n") || strings.TrimLeftFunc(text, unicode.IsSpace) != text {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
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
