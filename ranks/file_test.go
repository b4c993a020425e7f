package ranks_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

// The fixture was written by the first version, and must never be made again.
func TestFormat1StillOpens(t *testing.T) {
	s := open(copyOf(t, "testdata/format1.db"), ranks.Options{})
	defer s.Close()
	equal(t, "export", exportOf(s), upgraded(t, fixtureExport()))
	ok(s.Warm())
	equal(t, "everyone", brief(everyone(s)), []string{"1 Renée 3 60.33", "2 Bob 2 18", "0 Twin 1 7", "0 Cy 1 -2"})
	equal(t, "by a link", standing(s, ranks.Who{Alias: "id-cy"}).Name, "Cy")
}

const page = 16 << 10

func soundFile(t *testing.T) []byte {
	var file bytes.Buffer
	ok(rankstest.Open(t, rankstest.Community{Players: 40, Matches: 60}).Backup(&file))
	return file.Bytes()
}

func TestFilesThatAreRefusedUntouched(t *testing.T) {
	whole := soundFile(t)
	newer, foreign := fileOf(t, whole), tempPath(t)
	edit(newer, func(tx *bbolt.Tx) error { return tx.Bucket([]byte("fairfrag")).Put([]byte("format"), []byte("3")) })
	edit(foreign, func(tx *bbolt.Tx) error { return failure(tx.CreateBucket([]byte("recipes"))) })
	for path, want := range map[string]string{
		newer:                            "newer version",
		foreign:                          "not a fairfrag database",
		fileOf(t, []byte("name,skill")):  "not a fairfrag database",
		fileOf(t, make([]byte, 100_000)): "not a fairfrag database",
		fileOf(t, nil):                   "an empty file",
		fileOf(t, whole[:5000]):          "restore a backup",
		fileOf(t, whole[:len(whole)/2]):  "restore a backup",
	} {
		before := must(os.ReadFile(path))
		for _, readOnly := range []bool{false, true} {
			failsWith(t, failure(ranks.Open(path, ranks.Options{Rules: rankAtOnce.Rules, ReadOnly: readOnly})), path, want)
		}
		if !bytes.Equal(must(os.ReadFile(path)), before) {
			t.Errorf("the file refused as %q was changed", want)
		}
	}
}

func TestPathsThatCannotBeOpened(t *testing.T) {
	dir := t.TempDir()
	failsWith(t, failure(ranks.Open(dir, ranks.Options{})), "a folder")
	failsWith(t, failure(ranks.Open(filepath.Join(dir, "no", "such.db"), ranks.Options{})), "not its folder")
	path := filepath.Join(dir, "fairfrag.db")
	if _, err := ranks.Open(path, ranks.Options{ReadOnly: true}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a missing file: %v", err)
	}
	s := open(path, ranks.Options{})
	if _, err := ranks.Open(path, ranks.Options{}); !errors.Is(err, ranks.ErrLocked) {
		t.Errorf("opening twice: %v", err)
	}
	ok(s.Close())
	if mode := must(os.Stat(path)).Mode().Perm(); runtime.GOOS != "windows" && mode != 0o600 {
		t.Errorf("a file that holds keys has mode %v", mode)
	}
}

func TestAReadOnlyFileCanStillBeRead(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write to any file")
	}
	path := fileOf(t, soundFile(t))
	ok(os.Chmod(path, 0o400))
	failsWith(t, failure(ranks.Open(path, ranks.Options{})), path, "read and write the file")
	s := open(path, ranks.Options{ReadOnly: true})
	equal(t, "top", len(must(s.Top(3))), 3)
	ok(s.Close())
}

func TestADamagedPageIsReportedOrHarmless(t *testing.T) {
	whole := soundFile(t)
	answers := func(path string) (rows []ranks.Row, err error) {
		s, err := ranks.Open(path, rankAtOnce)
		if err != nil {
			return nil, err
		}
		s.Bolt().NoSync = true
		rows, err = s.Top(0)
		err = errors.Join(err, s.Export(io.Discard), failure(s.Add(ctf(9000, "a:Ann:1", ""))), failure(s.Add(ctf(9001, "a:Ann:1", ""))))
		return rows, errors.Join(err, s.Export(io.Discard), s.Close())
	}
	want, rng, reported := must(answers(fileOf(t, whole))), rand.NewChaCha8([32]byte{}), 0
	for at := 2 * page; at < len(whole); at += page {
		for kind, spoil := range []func([]byte){
			func(p []byte) { clear(p) },
			func(p []byte) { must(rng.Read(p)) },
			func(p []byte) { p[page/2] ^= 0x10 },
			func(p []byte) { p[13] ^= 0x41 }, // in the page's length
		} {
			if (kind+at/page)%2 == 0 {
				continue
			}
			damaged := slices.Clone(whole)
			spoil(damaged[at : at+page])
			switch got, err := answers(fileOf(t, damaged)); {
			case errors.Is(err, ranks.ErrDamaged):
				reported++
			case err != nil:
				t.Fatalf("page %d: %v", at/page, err)
			default:
				equal(t, fmt.Sprint("page ", at/page), got, want)
			}
		}
	}
	if reported == 0 {
		t.Error("no damage was reported")
	}
}

func TestExportSavesWhatADamagedFileStillHolds(t *testing.T) {
	damaged := soundFile(t)
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 40, Matches: 60}))
	key := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, uint64(results[30].Start.Unix())), uint64(results[30].ID))
	at := bytes.Index(damaged, key) / page * page
	clear(damaged[at : at+page])
	var export bytes.Buffer
	failsWith(t, ranks.ExportFile(fileOf(t, damaged), &export), "damaged")
	if saved := must(storeOf(t, ranks.Options{}).Import(&export)).New; saved < 45 || saved >= 60 {
		t.Errorf("saved %d of 60 results", saved)
	}
}

func TestExportSavesAFileWhoseEndIsCutOff(t *testing.T) {
	for _, c := range []struct {
		whole        []byte
		cut, matches int
	}{{soundFile(t), 4096, 60}, {soundFile(t), page, 60}, {format1("backup.gz"), 4096, 17}} {
		path := fileOf(t, c.whole[:len(c.whole)-c.cut])
		failsWith(t, failure(ranks.Open(path, ranks.Options{})), "cut short", "export")
		var export bytes.Buffer
		failsWith(t, ranks.ExportFile(path, &export), "damaged")
		equal(t, "saved", must(storeOf(t, ranks.Options{}).Import(&export)).New, c.matches)
	}
}

func TestAFileDeletedOrReplacedWhileInUse(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows lets neither happen")
	}
	for _, spoil := range []func(path string) error{os.Remove, func(path string) error { return os.Rename(fileOf(t, soundFile(t)), path) }} {
		path := tempPath(t)
		s := open(path, ranks.Options{})
		ok(s.Check())
		ok(spoil(path))
		failsWith(t, s.Check(), "replaced while in use")
		failsWith(t, failure(s.Add(ctf(0, "a:Ann:1", ""))), "replaced while in use")
		ok(s.Close())
	}
}

func TestAFileEmptiedWhileInUse(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file shrink")
	}
	for _, keep := range []int{0, 2 * page} {
		path := fileOf(t, soundFile(t))
		s := open(path, ranks.Options{})
		ok(os.Truncate(path, int64(keep)))
		failsWith(t, failure(s.Top(1)), "damaged")
		failsWith(t, failure(s.Add(ctf(0, "a:Ann:1", ""))), "damaged")
		failsWith(t, s.Check(), "damaged")
		_ = s.Close() // it fails if bbolt is stuck
	}
}

func TestAFullDiskLosesNothingAndCatchesUp(t *testing.T) {
	results := slices.Collect(rankstest.Results(rankstest.Community{Players: 60, Matches: 600}))
	s := storeOf(t, ranks.Options{}, results[:5]...)
	before := everyone(s)
	s.Bolt().MaxSize = 1
	failsWith(t, failure(s.Add(results[5:]...)), "nothing stored is lost", "room")
	equal(t, "after the failure", everyone(s), before)
	s.Bolt().MaxSize = 0
	equal(t, "once mended", must(s.Add(results[:40]...)), ranks.Added{New: 35, Duplicate: 5})
	sameAnswers(t, "once mended", everything(s, monday), everything(storeOf(t, ranks.Options{}, results[:40]...), monday))
}
