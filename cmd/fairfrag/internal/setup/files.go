package setup

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/ini"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// maxIniBytes is far above a real ini, which has some 30 kB, and above a SkillBalancer.ini with its list of players.
const maxIniBytes = 16 << 20

// find looks for a name in a folder in any letter case, because files copied from Windows vary in it.
func find(source logsource.Source, dir, name string) (logsource.File, error) {
	files, err := source.List(dir, func(other string) bool { return strings.EqualFold(other, name) })
	if err != nil {
		return logsource.File{}, err
	} else if len(files) == 0 {
		return logsource.File{}, fmt.Errorf("%s: %w", source.Path(path.Join(dir, name)), fs.ErrNotExist)
	}
	exact := slices.IndexFunc(files, func(file logsource.File) bool { return path.Base(file.Name) == name })
	return files[max(exact, 0)], nil
}

// findLocal is find for a folder on this machine, and returns the full path.
func findLocal(dir, name string) (string, error) {
	file, err := find(logsource.Folder(dir), "", name)
	return logsource.Folder(dir).Path(file.Name), err
}

func readIni(source logsource.Source, file logsource.File) (ini.File, error) {
	where := source.Path(file.Name)
	if file.Size > maxIniBytes {
		return ini.File{}, fmt.Errorf("%s is larger than %d MB, which no ini is", where, maxIniBytes>>20)
	}
	content, err := source.Open(file, 0)
	if err != nil {
		return ini.File{}, fmt.Errorf("%s: %w", where, err)
	}
	defer content.Close()
	saved, err := io.ReadAll(io.LimitReader(content, maxIniBytes))
	if err != nil {
		return ini.File{}, fmt.Errorf("%s: %w", where, err)
	}
	return ini.Parse(saved), nil
}

// readBeside reads another ini of the same System folder.
func (g *Game) readBeside(name string) (ini.File, error) {
	file, err := find(g.source, g.system, name)
	if err != nil {
		return ini.File{}, err
	}
	return readIni(g.source, file)
}
