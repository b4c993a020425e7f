package backup

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/internal/atomicfile"
	"github.com/fairfrag/fairfrag/ranks"
)

// Export writes an export of database to path. It replaces an earlier export there, and nothing else.
// Without force, it does not replace one that holds more matches.
// From a damaged database it writes what can still be read, and says so in an error.
func Export(database, path string, force bool) error {
	var earlier, matches int
	var damage error
	replaceable := func(path string) (err error) {
		earlier, err = countExported(path)
		return err
	}
	err := atomicfile.Write(path, replaceable, func(file *os.File) (err error) {
		if damage = control.Export(database, file); damage != nil && !errors.Is(damage, ranks.ErrDamaged) {
			return damage
		}
		if matches, err = countExported(file.Name()); damage != nil && matches == 0 {
			return fmt.Errorf("%s is so badly %w that no match can be read; restore a backup, or move it away and import the logs again", database, ranks.ErrDamaged)
		}
		if err != nil || force {
			return err
		}
		return checkNoFewer(database, matches, earlier)
	})
	if err == nil && damage != nil {
		return fmt.Errorf("%s is %w, and %s holds the %d matches that could be read; move the database away, import that file and the logs, and see with `fairfrag players list` that nobody hidden or merged is missing", database, ranks.ErrDamaged, path, matches)
	}
	return err
}

// countExported returns the number of matches in an export.
func countExported(path string) (matches int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop))) // PowerShell saves UTF-16
	lines.Buffer(nil, ranks.MaxExportLine)
	if !lines.Scan() || !bytes.HasPrefix(lines.Bytes(), []byte(`{"fairfrag":`)) {
		return 0, fmt.Errorf("%s is not an earlier export", path)
	}
	for lines.Scan() {
		if bytes.HasPrefix(lines.Bytes(), []byte(`{"match":`)) {
			matches++
		}
	}
	return matches, lines.Err()
}
