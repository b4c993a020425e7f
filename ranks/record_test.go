package ranks

import (
	"bytes"
	"os"
	"testing"
)

func encoded(r *Result) []byte {
	var e encoder
	e.result(r, make([]uint32, len(r.Players)))
	return e.sealed(r.key().bytes())
}

// FuzzRecord checks that any match on a line of an export is stored as something that reads back the same,
// and that no bytes make the decoder panic, even with a checksum that fits.
func FuzzRecord(f *testing.F) {
	export, err := os.ReadFile("testdata/format1.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	for line := range bytes.Lines(export) {
		f.Add(bytes.TrimSpace(line))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var r record
		if raw, key := encoder(text), (matchKey{}).bytes(); r.decode(key, raw.sealed(key)) == nil {
			_ = r.decodeTimeline()
		}
		line, err := parseLine(text)
		if err != nil || line.Match == nil {
			return
		}
		stored := encoded(line.Match)
		if err := r.decode(line.Match.key().bytes(), stored); err != nil {
			t.Fatal(err)
		}
		if err := r.decodeTimeline(); err != nil || !bytes.Equal(encoded(&r.Result), stored) || r.Validate() != nil {
			t.Fatalf("%+v came back as %+v, with error %v", line.Match, r.Result, err)
		}
	})
}
