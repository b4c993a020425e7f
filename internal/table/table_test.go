package table_test

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/fairfrag/fairfrag/internal/table"
)

var roster = table.Layout{
	Columns:        []table.Column{{Name: "name", Aliases: []string{"player"}, Required: true}, {Name: "skill", Numeric: true}},
	HeaderOptional: true,
}

// read lists a roster as "name=skill name=skill".
func read(in io.Reader, layout table.Layout) (string, error) {
	r, err := table.Open(in, layout)
	if err != nil {
		return "", err
	}
	var rows []string
	for r.Next() {
		row := r.Text(0)
		if r.Text(1) != "" {
			skill, err := r.Number(1)
			if err != nil {
				return "", err
			}
			row += fmt.Sprint("=", skill)
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " "), r.Err()
}

func TestSavedFormsReadAlike(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("name\tskill\r\nRené\t12,5\r\nBo\t7\r\n")
	for name, saved := range map[string]string{
		"clean":                  "name,skill\nRené,12.5\nBo,7\n",
		"no header":              "René,12.5\nBo,7",
		"semicolons":             "name;skill\nRené;12,5\nBo;7\n",
		"semicolons, no header":  "René;12,5\nBo;7,0\n",
		"bars":                   "René|12.5\nBo|7\n",
		"quoted decimal comma":   "name,skill\nRené,\"12,5\"\nBo,7\n",
		"sep line":               "sep=;\r\nname;skill\r\nRené;12,5\r\nBo;7\r\n",
		"sep line, no header":    "\"SEP=\t\"\nRené\t12,5\nBo\t7\n",
		"byte order mark":        "\ufeffname,skill\nRené,12.5\nBo,7\n",
		"UTF-16":                 utf16,
		"Latin-1":                "name,skill\nRen\xe9,12.5\nBo,7\n",
		"CR":                     "name,skill\rRené,12.5\rBo,7\r",
		"Ctrl-Z":                 "name,skill\r\nRené,12.5\r\nBo,7\r\n\x1a",
		"titles":                 "Cup\n\"Friday\" night, round 2\n,\nname,skill\nRené,12.5\nBo,7\n",
		"title, no header":       "Friday night;\n\nRené;12,5\nBo;7\n",
		"empty rows":             "\n\nname,skill\n,\nRené,12.5\n  \nBo,7\n,,,\n",
		"case, space and a unit": " Player , SKILL (avg)\n René , 12.5 \n \"Bo\", 7\n",
		"other columns":          ",skill,note,name,\n1,12.5,\"two\nlines\",René,\n2,7,,Bo,x\n",
		"empty cell amid tabs":   "name\tclan\tskill\nRené\t\t12.5\nBo\tX\t7\n",
		"joined files":           "name,skill\nRené,12.5\nname,skill\nBo,7\n",
	} {
		if got, err := read(strings.NewReader(saved), roster); err != nil || got != "René=12.5 Bo=7" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestValues(t *testing.T) {
	for saved, want := range map[string]string{
		"":                              "",
		"Ann\nPlayer\nBo\n":             "Ann Player Bo",
		"Player,3\nBo,4\n":              "Player=3 Bo=4",
		"Cup\nname\nAnn\n":              "Ann",
		"Friday cup\n\nAnn Lee\nBo\n":   "Ann Lee Bo",
		"Ann Lee\n\nBo\n\nCy\n":         "Ann Lee Bo Cy",
		"Ann\nBo,4\n":                   "Ann Bo=4",
		"Ann Lee\nBo\nCy,4\n":           "Ann Lee Bo Cy=4",
		"|X|Ann\nBo\n":                  "|X|Ann Bo",
		"a;b,3\nc,4\n":                  "a;b=3 c=4",
		"The \"Ace\",3\nBo,4\n":         "The \"Ace\"=3 Bo=4",
		"a,1.234\n":                     "a=1.234",
		"a;1,234\n":                     "a=1.234",
		"a;1.234\nb;2,5\n":              "a=1234 b=2.5",
		"a;1.234\nb;2.5\n":              "a=1.234 b=2.5",
		"a,\"1,234\"\nb,2.5\n":          "a=1234 b=2.5",
		"a;-1.234,5\nb;1\u00a0234\n":    "a=-1234.5 b=1234",
		"a;1,234.5\nb;0,123\nc;1'234\n": "a=1234.5 b=0.123 c=1234",
		"a,−3\nb,+4\nc,1E+2\nd,.5\n":    "a=-3 b=4 c=100 d=0.5",
	} {
		if got, err := read(strings.NewReader(saved), roster); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", saved, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for saved, want := range map[string]string{
		"name,skill\n\na,good\n":              `line 3: skill "good" is not a number`,
		"a,NaN\n":                             "not a number",
		"a,0x10\n":                            "not a number",
		"a,1e999\n":                           "not a number",
		"b;1\na;1,2,3\n":                      "not a number",
		"a;1.2.3\n":                           "not a number",
		"a;12 34\n":                           "not a number",
		"a;1.234\nb;7\n":                      `line 1: skill "1.234" could be a fraction or thousands`,
		"a,7\nb,\"1,234\"\n":                  `line 2: skill "1,234" could be`,
		"name,skill\na,12,5\n":                "line 2: 3 cells, but the header has 2",
		"name\na,12\n":                        "line 2: 2 cells",
		"a,12,5\n":                            "line 1: 12,5 could be one number or two cells",
		"name,skill\na,1\n\"b,2\nc,3\n":       "line 3: a value starts with a quote",
		"name,skill,Skill\n":                  `line 1: the header has "skill" twice`,
		"who,skill\na,1\n":                    `line 1: the header has no column "name"`,
		"PK\x03\x04\x00\x00":                  "save it as CSV",
		"a,1\n" + strings.Repeat("x", 70_000): "line 2 is longer than 64 kB",
	} {
		if _, err := read(strings.NewReader(saved), roster); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v; want %q", saved, err, want)
		}
	}
	strict := table.Layout{Columns: roster.Columns}
	if _, err := read(strings.NewReader("a,1\n"), strict); err == nil || !strings.Contains(err.Error(), "no header") {
		t.Errorf("a missing header: got %v", err)
	}
}

func TestSizeLimit(t *testing.T) {
	small := roster
	small.MaxBytes = 1 << 20
	saved := strings.Repeat("a,1\n", 300_000)
	for _, in := range []io.Reader{strings.NewReader(saved), create(t, saved)} {
		if _, err := read(in, small); err == nil || !strings.Contains(err.Error(), "larger than 1 MB") {
			t.Errorf("%T: got %v", in, err)
		}
	}
}

func TestInt(t *testing.T) {
	r, err := table.Open(strings.NewReader("a,8.0\nb,8.5\n"), roster)
	if err != nil {
		t.Fatal(err)
	}
	r.Next()
	if n, err := r.Int(1); n != 8 || err != nil {
		t.Errorf("8.0: got %d, %v", n, err)
	}
	r.Next()
	if _, err := r.Int(1); err == nil {
		t.Error("8.5 passed for a whole number")
	}
}

func create(tb testing.TB, saved string) *os.File {
	path := filepath.Join(tb.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		tb.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { file.Close() })
	return file
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{"name,skill\na,1.5\n", "sep=;\nA title\na;1.234,5\n", "\xff\xfea\x00\t\x001\x00", "a \"b\",\"1,234\"\r"} {
		f.Add([]byte(seed), true)
	}
	f.Fuzz(func(t *testing.T, saved []byte, headerOptional bool) {
		r, err := table.Open(strings.NewReader(string(saved)), table.Layout{Columns: roster.Columns, HeaderOptional: headerOptional})
		if err != nil {
			return
		}
		for line := 0; r.Next(); line = r.Line() {
			if r.Line() <= line {
				t.Fatalf("line %d follows line %d", r.Line(), line)
			}
			if n, err := r.Number(1); err == nil && (math.IsNaN(n) || math.IsInf(n, 0)) {
				t.Fatalf("%q was read as %v", r.Text(1), n)
			}
		}
	})
}

func BenchmarkMillionRows(b *testing.B) {
	var saved strings.Builder
	saved.WriteString("name,skill,class,mode\n")
	for i := range 1_000_000 {
		fmt.Fprintf(&saved, "player%d,%.3f,medium,standard\n", i, float64(i)/35)
	}
	file := create(b, saved.String())
	b.SetBytes(int64(saved.Len()))
	for b.Loop() {
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			b.Fatal(err)
		}
		r, err := table.Open(file, roster)
		for err == nil && r.Next() {
			_, err = r.Number(1)
		}
		if err != nil || r.Line() != 1_000_001 {
			b.Fatal(err)
		}
	}
}

func TestAListCopiedFromAChat(t *testing.T) {
	layout := table.Layout{Columns: []table.Column{{Name: "name"}}, HeaderOptional: true}
	rows, err := table.Open(strings.NewReader("```csv\nAnn\nRene\u0301\n```\n"), layout)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for rows.Next() {
		names = append(names, rows.Text(0))
	}
	if got := strings.Join(names, " "); got != "Ann Ren\u00e9" || rows.Err() != nil {
		t.Errorf("got %q, %v", got, rows.Err())
	}
}
