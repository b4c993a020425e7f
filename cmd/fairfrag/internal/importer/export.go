package importer

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// isExport says whether a file starts as an export does.
func isExport(entry logsource.Entry) bool {
	file, err := entry.Open()
	if err != nil {
		return false
	}
	defer file.Close()
	// Windows PowerShell saves `fairfrag export > FILE` as UTF-16.
	start, _ := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 64))
	return bytes.HasPrefix(bytes.Join(bytes.Fields(start), nil), []byte(`{"fairfrag":`))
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
