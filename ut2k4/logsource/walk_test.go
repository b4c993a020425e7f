package logsource_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(io.WriteString(w, content))
	check(w.Close())
	return out.String()
}

// zipped and tarred take name, content, name, content.
func zipped(files ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for ; len(files) > 0; files = files[2:] {
		must(io.WriteString(must(w.Create(files[0])), files[1]))
	}
	check(w.Close())
	return out.String()
}

func tarred(files ...string) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for ; len(files) > 0; files = files[2:] {
		check(w.WriteHeader(&tar.Header{Name: files[0], Size: int64(len(files[1]))}))
		must(io.WriteString(w, files[1]))
	}
	check(w.Close())
	return out.String()
}

func save(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		check(os.MkdirAll(filepath.Dir(path), 0o700))
		check(os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

// walk returns each entry under dir as "path: content" or "path: error".
func walk(dir string) (got []string) {
	for entry := range logsource.Walk(dir, func(name string) bool { return strings.HasSuffix(name, ".log") }) {
		var content []byte
		file, err := entry.Open()
		if err == nil {
			content, err = io.ReadAll(io.LimitReader(file, 100))
			file.Close()
		}
		if err != nil {
			content, _, _ = bytes.Cut([]byte(err.Error()), []byte(":"))
		}
		got = append(got, filepath.ToSlash(must(filepath.Rel(dir, entry.Path)))+": "+string(content))
	}
	return got
}

func TestWalk(t *testing.T) {
	whole := gzipped(tarred("1.log", "first", "2.log", strings.Repeat("second", 5)))
	dir := save(t, map[string]string{
		"a.log":                        "plain",
		"._e.zip":                      "attributes",
		"b/c/d.log.GZ":                 gzipped("packed"),
		"b/notes.txt":                  "not wanted",
		"cut.log.gz":                   gzipped("cut short")[:15],
		"cut.tar.gz":                   whole[:len(whole)-4],
		"e.zip":                        zipped(`2019\f.log`, "zipped", "__MACOSX/._f.log", "attributes", "../../g.log.gz", gzipped("twice"), "h.zip", "", "__MACOSX/._h.zip", ""),
		"i.tgz":                        gzipped(tarred("./logs/j.log", "tarred", "map.ut2", "not wanted")),
		"j.tar (1).gz":                 gzipped(tarred("j.log", "again")),
		"k.tar":                        tarred("l.log", "only tarred"),
		"m.rar":                        "",
		"text.zip":                     "not an archive",
		"z" + strings.Repeat("/d", 33): "too deep",
	})
	_ = os.Symlink(dir, filepath.Join(dir, "b", "loop")) // where there are no links, there is no loop
	want := []string{
		"a.log: plain", "b/c/d.log.GZ: packed", "cut.log.gz: cannot be unpacked, because it is cut short",
		"cut.tar.gz/1.log: first", "cut.tar.gz/2.log: " + strings.Repeat("second", 5), "cut.tar.gz: cannot be unpacked, because it is cut short",
		"e.zip/2019/f.log: zipped", "e.zip/g.log.gz: twice", "e.zip/h.zip: an archive inside an archive",
		"i.tgz/logs/j.log: tarred", "j.tar (1).gz/j.log: again", "k.tar/l.log: only tarred", "m.rar: only .zip, .tar, .tar.gz and .gz can be read",
		"text.zip: cannot be unpacked (zip", "z" + strings.Repeat("/d", 31) + ": over the limit of 32 folders within folders",
	}
	if diff := cmp.Diff(want, walk(dir)); diff != "" {
		t.Error(diff)
	}
}

func TestArchivesPastTheLimitsAreRefused(t *testing.T) {
	zeros := gzipped(strings.Repeat("\x00", 8<<20))
	member := func(name string, size int64) string {
		var header bytes.Buffer
		check(tar.NewWriter(&header).WriteHeader(&tar.Header{Name: name, Size: size}))
		return gzipped(header.String()) + strings.Repeat(zeros, int(size>>23)) // gzip streams can be joined
	}
	dir := save(t, map[string]string{"bomb.tgz": member("huge.log", 72<<20) + member("filler", 256<<20) + gzipped(tarred("late.log", "x"))})
	want := []string{"bomb.tgz/huge.log: over the limit of 64 MB for a log", "bomb.tgz: over the limit"}
	if diff := cmp.Diff(want, walk(dir)); diff != "" {
		t.Error(diff)
	}
}

func FuzzWalk(f *testing.F) {
	f.Add(zipped("a.log", "one", "b/c.log.gz", gzipped("two")))
	f.Add(tarred("a.log", "one", "b/c.log.gz", gzipped("two")))
	f.Add(gzipped(tarred("a.log", "one")))
	f.Fuzz(func(t *testing.T, content string) {
		for _, entry := range walk(save(t, map[string]string{"a.zip": content, "a.tar": content, "a.tgz": content, "a.log.gz": content})) {
			if !strings.HasPrefix(entry, "a.") {
				t.Errorf("%q is named as if it were outside its archive", entry)
			}
		}
	})
}
