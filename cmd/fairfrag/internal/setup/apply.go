package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
)

// Apply puts lines into the server's ini and returns the path of a copy of what it was.
// Every other byte stays, and so do the encoding, the line ends and the file's owner.
func (g *Game) Apply(lines []ini.Setting) (backup string, err error) {
	edited, err := g.ini.With(lines...)
	if err != nil {
		return "", fmt.Errorf("%s: %w", g.IniPath, err)
	}
	file, err := os.OpenFile(g.IniPath, os.O_WRONLY, 0)
	if err != nil {
		return "", fmt.Errorf("%w: run this as the user who owns the server", err)
	}
	defer file.Close()
	for n := 1; backup == "" || errors.Is(err, fs.ErrExist); n++ {
		backup = fmt.Sprintf("%s.fairfrag-%d.bak", g.IniPath, n)
		err = createPrivate(backup, g.ini.Bytes())
	}
	if err != nil {
		return "", fmt.Errorf("nothing was changed, because no copy could be kept: %w", err)
	}
	_, err = file.Write(edited)
	if err = errors.Join(err, file.Truncate(int64(len(edited))), file.Sync()); err != nil {
		return backup, fmt.Errorf("%w: put %s back in its place", err, backup)
	}
	return backup, nil
}
