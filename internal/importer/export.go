package importer

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// IsExport says whether the file at path starts as an export does.
func IsExport(path string) bool {
	file, err := statslog.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(asUTF8(file), 64))
	return bytes.HasPrefix(bytes.Join(bytes.Fields(start), nil), []byte(`{"fairfrag":`))
}

func (im *Importer) importExport(path string, sum *Summary) error {
	file, err := statslog.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	added, err := im.Store.Import(asUTF8(file))
	sum.add(added)
	return err
}

// asUTF8 undoes what Windows PowerShell does to `fairfrag export > FILE`: it saves UTF-16.
func asUTF8(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }
