package importer

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// readStart returns the first bytes of a file, or none if it cannot be read.
func readStart(entry logsource.Entry) []byte {
	file, err := entry.Open()
	if err != nil {
		return nil
	}
	defer file.Close()
	// Windows PowerShell saves `fairfrag export > FILE` as UTF-16.
	start, _ := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 64))
	return start
}

// isExport reports whether a file starts as the output of `fairfrag export` does.
func isExport(entry logsource.Entry) bool {
	return bytes.HasPrefix(bytes.Join(bytes.Fields(readStart(entry)), nil), []byte(`{"fairfrag":`))
}

// isDatabase reports whether a file has bbolt's magic number, which follows the 16-byte header of its first page.
func isDatabase(entry logsource.Entry) bool {
	return bytes.Index(readStart(entry), []byte{0xED, 0xDA, 0x0C, 0xED}) == 16
}

func (im *Importer) importExport(entry logsource.Entry, sum *Summary) error {
	file, err := entry.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	added, err := im.Store.Import(file)
	sum.add(added)
	return err
}
