package ranks_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/fairfrag/fairfrag/ranks"
)

func exportOf(s *ranks.Store) string {
	var export strings.Builder
	ok(s.Export(&export))
	return export.String()
}

func fixtureExport() string { return string(must(os.ReadFile("testdata/format1.jsonl"))) }

// upgraded returns an export of format 1 as it is once it has been imported.
func upgraded(t *testing.T, export string) string {
	s := storeOf(t, ranks.Options{})
	must(s.Import(strings.NewReader(export)))
	return exportOf(s)
}

// writerFunc lets a test act in the middle of an export.
type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAnExportKeepsAMatchThatIsReplacedMeanwhile(t *testing.T) {
	results := make([]ranks.Result, 400) // more than the export buffers
	for i := range results {
		results[i] = ctf(i, "a:Ann:3", "b:Bob:1")
	}
	s := storeOf(t, rankAtOnce, results...)
	better := results[len(results)-1]
	better.ID, better.Revision = 77777, 2
	var export strings.Builder
	ok(s.Export(writerFunc(func(p []byte) (int, error) {
		if export.Len() == 0 {
			must(s.Add(better))
		}
		return export.Write(p)
	})))
	equal(t, "matches", strings.Count(export.String(), `{"match"`), len(results))
}

func TestExportAndBackupHoldEverything(t *testing.T) {
	s := storeOf(t, rankAtOnce, tangledResults(rand.New(rand.NewPCG(7, 7)))...)
	top := must(s.Top(4))
	ok(errors.Join(s.Merge(top[0].ID, top[1].ID), s.Merge(top[1].ID, top[2].ID), s.Hide(top[3].ID), s.Link("global", "k3")))
	want := everything(s, monday)

	imported := storeOf(t, ranks.Options{})
	ok(imported.Warm())
	added := must(imported.Import(strings.NewReader(exportOf(s))))
	sameAnswers(t, "imported", everything(imported, monday), want)
	equal(t, "importing again", must(imported.Import(strings.NewReader(exportOf(s)))), ranks.Added{Duplicate: added.New})
	equal(t, "exported again", exportOf(imported), exportOf(s))

	var backup bytes.Buffer
	ok(s.Backup(&backup))
	restored := open(fileOf(t, backup.Bytes()), ranks.Options{})
	defer restored.Close()
	sameAnswers(t, "restored", everything(restored, monday), want)
}

func TestImportReadsAnExportAsEditorsSaveIt(t *testing.T) {
	clean := fixtureExport()
	for how, text := range map[string]string{
		"CRLF and empty lines": "\r\n" + strings.ReplaceAll(clean, "\n", " \r\n\r\n"),
		"byte order mark":      "\ufeff" + clean,
		"UTF-16":               must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"no last line end":     strings.TrimSpace(clean),
		"two in one file":      clean + clean,
	} {
		s := storeOf(t, ranks.Options{})
		must(s.Import(strings.NewReader(text)))
		equal(t, how, exportOf(s), upgraded(t, clean))
	}
}

func TestImportNamesTheBadLine(t *testing.T) {
	const header, match = `{"fairfrag":1}` + "\n", `{"match":{"id":"0000000000000001","start":"2026-01-01T00:00:00Z"`
	for text, want := range map[string]string{
		"":                                          "line 1: not an export",
		"name,skill":                                "line 1: not an export",
		`{"fairfrag":3,"news":1}`:                   "line 1: written by a newer version",
		header + match + `}}`:                       "line 2: the export is cut short",
		header + "\n" + match:                       "line 3: unexpected EOF",
		header + match + `,"seconds":NaN}}`:         "line 2: invalid character 'N'",
		header + match + `,"seconds":1e30}}`:        "seconds is 1e+30",
		header + match + `,"secnods":1}}`:           `line 2: json: unknown field "secnods"`,
		header + match + `,"winner":"green"}}`:      `line 2: team "green"`,
		header + match + `,"map":"Ren` + "\xe9\"}}": "line 2: not UTF-8",
		header + `{"match":{"start":"2026-01-01T00:00:00Z"}}`: "line 2: the match has no id",
		header + `{"hide":"12"}`:                              "line 2: \"12\" is not an ID",
		header + `{"link":{"alias":"a"}}`:                     "line 2: a link needs both",
		header + `{}`:                                         "line 2: a line holds exactly one",
		header + `{"end":true}{"end":true}`:                   "line 2: a line holds exactly one",
		header + strings.Repeat(" ", 17<<20):                  "line 2: longer than the limit",
	} {
		failsWith(t, failure(storeOf(t, ranks.Options{}).Import(strings.NewReader(text))), want)
	}
	s := storeOf(t, ranks.Options{})
	added, err := s.Import(io.MultiReader(strings.NewReader(header+match+"}}\n"), iotest.ErrReader(errors.New("cable out"))))
	failsWith(t, err, "line 3: cable out")
	equal(t, "stored before the fault", added.New, 1)
}

func TestImportKeepsTheRulesAndMergesOfTheStore(t *testing.T) {
	results := []ranks.Result{ctf(0, "a:Ann:1", ""), ctf(1, "b:Annie:1", "")}
	here, there := storeOf(t, rankAtOnce, results...), storeOf(t, ranks.Options{Rules: &ranks.Rules{RankMinGames: 50}}, results...)
	a, b := idOf(here, "a"), idOf(here, "b")
	ok(errors.Join(here.Merge(a, b), there.Merge(b, a)))
	must(here.Import(strings.NewReader(exportOf(there))))
	equal(t, "top", brief(must(here.Top(0))), []string{"1 Annie 2 2"})
	equal(t, "survivor", idOf(here, "a"), b)
}

// FuzzImport checks that whatever is accepted can be queried, and survives another export and import.
func FuzzImport(f *testing.F) {
	f.Add(fixtureExport())
	f.Fuzz(func(t *testing.T, text string) {
		s, again := storeOf(t, ranks.Options{}), storeOf(t, ranks.Options{})
		if _, err := s.Import(strings.NewReader(text)); errors.Is(err, ranks.ErrDamaged) {
			t.Fatal(err)
		}
		everything(s, monday)
		must(again.Import(strings.NewReader(exportOf(s))))
		equal(t, "second export", exportOf(again), exportOf(s))
	})
}
