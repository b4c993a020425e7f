package ranks_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/ranks"
)

// The files in testdata/format1 were written by the first release, and must never be made again. They are a database,
// a backup and an export of it, and what `ranks --all --json` said of it. It has a merge, a link, four lobby accounts
// and two hidden players, of whom one is a third name on a shared key.
func format1(name string) []byte {
	content := must(os.ReadFile(filepath.Join("testdata", "format1", name)))
	if strings.HasSuffix(name, ".gz") {
		return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(content)))))
	}
	return content
}

// sameAsFormat1 compares s with what the first release made of the same data.
func sameAsFormat1(t *testing.T, s *ranks.Store) {
	t.Helper()
	var rows []ranks.Row
	ok(json.Unmarshal(format1("ranks.json"), &rows))
	figures := func(rows []ranks.Row) (lines []string) {
		for _, r := range rows {
			lines = append(lines, fmt.Sprint(r.Rank, r.ID, r.Name, r.Games, r.Wins, r.TotalScore, r.LastPlayed.Unix()))
		}
		return lines
	}
	equal(t, "ranks", figures(everyone(s)), figures(rows))
	equal(t, "by a link", standing(s, ranks.Who{Alias: "global-id-of-ann", Name: "Ann"}).Games, 2)
	equal(t, "clock time", must(s.Match(1)).ClockSeconds, 600)

	// The export is the old one, with the new number and the clock time.
	got, want := strings.Split(exportOf(s), "\n"), strings.Split(string(format1("export.jsonl")), "\n")
	equal(t, "lines of the export", len(got), len(want))
	for i := 1; i < len(want); i++ {
		line, _, isMatch := strings.Cut(got[i], `,"clock_seconds":`)
		if isMatch {
			line += "}}"
		}
		equal(t, "a line of the export", line, want[i])
	}
}

func TestFormat1OpensWhole(t *testing.T) {
	for _, name := range []string{"database.gz", "backup.gz"} {
		path := fileOf(t, format1(name))
		ok(ranks.VerifyFile(path))
		for _, opts := range []ranks.Options{{ReadOnly: true}, {}, {}, {ReadOnly: true}} {
			s := open(path, opts)
			sameAsFormat1(t, s)
			var accounts []string
			ok(s.Bucket("lobby-accounts").Each(func(_ string, value []byte) error {
				accounts = append(accounts, string(value))
				return nil
			}))
			if all := strings.Join(accounts, ""); len(accounts) != 4 || !strings.Contains(all, `"name":"Zoë"`) || strings.Count(all, `"asked"`) != 2 {
				t.Errorf("lobby accounts: %q", accounts)
			}
			ok(s.Close())
		}
		ok(ranks.VerifyFile(path))
		equal(t, "files", len(must(os.ReadDir(filepath.Dir(path)))), 2)
		kept := open(path+".format1", ranks.Options{ReadOnly: true})
		sameAsFormat1(t, kept)
		ok(kept.Close())
	}

	s := storeOf(t, ranks.Options{})
	must(s.Import(bytes.NewReader(format1("export.jsonl"))))
	sameAsFormat1(t, s)
}

func TestReadingFormat1ChangesNothing(t *testing.T) {
	temp := t.TempDir()
	path := fileOf(t, format1("backup.gz"))
	t.Setenv("TMPDIR", temp)
	s := open(path, ranks.Options{ReadOnly: true})
	failsWith(t, failure(s.Add(ctf(0, "a:Ann:1", ""))), "reading only")
	ok(s.Close())
	if !bytes.Equal(must(os.ReadFile(path)), format1("backup.gz")) || len(must(os.ReadDir(temp))) > 0 {
		t.Error("the file was changed, or its temporary copy is left")
	}
}

func TestADamagedFormat1FileIsNotMigratedButExported(t *testing.T) {
	damaged := format1("backup.gz")
	damaged[bytes.LastIndex(damaged, []byte("CTF-Maul"))] ^= 1
	path := fileOf(t, damaged)
	for range 2 {
		failsWith(t, failure(ranks.Open(path, ranks.Options{})), "damaged", "export")
	}
	equal(t, "the file and one copy", len(must(os.ReadDir(filepath.Dir(path)))), 2)
	var export strings.Builder
	failsWith(t, ranks.ExportFile(path, &export), "damaged")
	equal(t, "matches saved of 17", strings.Count(export.String(), `{"match"`), 16)
}
