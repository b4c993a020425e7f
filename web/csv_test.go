package web

import (
	"encoding/csv"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/ranks"
)

func TestTheCSVIsWholeAndFollowsTheDatabase(t *testing.T) {
	f := newFixture(t, smallCommunity, "")
	before := f.request("/ranks.csv?show=all")
	if lines := strings.Count(before.Body.String(), "\r\n"); lines != 1+smallCommunity.Players {
		t.Errorf("%d lines for %d players", lines, smallCommunity.Players)
	}
	again := func() int {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/ranks.csv?show=all", nil)
		r.Header.Set("If-None-Match", before.Header().Get("ETag"))
		f.ServeHTTP(w, r)
		return w.Code
	}
	if status := again(); status != http.StatusNotModified {
		t.Errorf("unchanged: status %d", status)
	}
	f.addAwkward()
	if status := again(); status != http.StatusOK {
		t.Errorf("after a match: status %d", status)
	}
	f.csv.downloads.Store(maxDownloads)
	if status := again(); status != http.StatusServiceUnavailable {
		t.Errorf("one download too many: status %d", status)
	}
}

func TestNamesAreNeverFormulas(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+x": "'+x", "-=PBG=-Bob": "'-=PBG=-Bob", "@SUM(A1)": "'@SUM(A1)", " =1": "' =1", "＝1": "'＝1",
		"a;=1+1": "a;'=1+1", "a\t=1": "a\t'=1", `a;"=1`: `a;'"=1`, "=a;-b;c": "'=a;'-b;c", "a;": "a;", "Jean-Luc": "Jean-Luc", `Zoë, "Z"`: `Zoë, "Z"`,
		"a\nb": "a\nb", `"`: `"`, " a": " a",
	} {
		sheet, marked := strings.CutPrefix(string(formatCSV([]ranks.Row{{Name: name}})), "\ufeff")
		records, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
		must(t, err)
		if got := records[1][1]; got != want || !marked {
			t.Errorf("%q is written as %q, want %q; byte order mark: %v", name, got, want, marked)
		}
	}
}
