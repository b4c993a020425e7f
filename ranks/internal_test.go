package ranks

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"go.etcd.io/bbolt"
)

// Bolt lets the tests switch off syncing and limit the file's size.
func (s *Store) Bolt() *bbolt.DB { return s.db.Bolt() }

// FuzzExportLine checks that a line that is accepted is accepted again once it has been written.
// It needs no database, so it tries thousands of times as many inputs as FuzzImport.
func FuzzExportLine(f *testing.F) {
	export, err := os.ReadFile("testdata/format1.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	for text := range bytes.Lines(export) {
		f.Add(bytes.TrimSpace(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		line, err := parseLine(text)
		if err != nil {
			return
		}
		written, err := json.Marshal(line)
		if err == nil {
			_, err = parseLine(written)
		}
		if err != nil {
			t.Errorf("%s was written as %s: %v", text, written, err)
		}
	})
}
