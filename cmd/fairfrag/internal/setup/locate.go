package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
)

const stockIniName = "UT2004.ini"

// Open reads the server at location: the game's folder, its System or UserLogs folder, or the ini that the server is started with.
func Open(location string) (*Game, error) {
	location, err := filepath.Abs(location)
	if err != nil {
		return nil, err
	}
	switch info, err := os.Stat(location); {
	case err != nil:
		return nil, fmt.Errorf("%w: name the folder that holds the game's System folder; a rented server's address starts with sftp://, ftps:// or ftp://", err)
	case info.IsDir():
		return OpenIn(logsource.Folder(location), "")
	}
	return OpenIn(logsource.Folder(filepath.Dir(location)), filepath.Base(location))
}

// splitIni takes the name of an ini, if it has one, off the end of a remote server's location.
func splitIni(location remote.Address) (folder remote.Address, iniName string) {
	if !strings.EqualFold(path.Ext(location.Path), ".ini") {
		return location, ""
	}
	return location.Join(".."), path.Base(location.Path)
}

// OpenIn is Open for a folder on any machine, and for the ini of this name in it unless that is empty.
// The Game goes on using source, so close that last.
func OpenIn(source logsource.Source, iniName string) (*Game, error) {
	g := &Game{source: source}
	var file logsource.File
	var err error
	if iniName == "" {
		file, err = g.findStockIni()
	} else {
		file, err = find(source, "", iniName)
	}
	if err != nil {
		return nil, err
	}
	if g.ini, err = readIni(source, file); err != nil {
		return nil, err
	}
	g.IniPath = source.Path(file.Name)
	g.Location = g.IniPath
	if dir, found := g.findGameFolder(); found {
		g.Dir, g.LogDir = source.Path(dir), source.Path(path.Join(dir, "UserLogs"))
		if logs, err := find(source, dir, "UserLogs"); err == nil {
			g.LogDir = source.Path(logs.Name)
		}
		if strings.EqualFold(path.Base(file.Name), stockIniName) && g.folderName(g.system) == "system" {
			g.Location = g.Dir
		}
	}
	if err := g.read(); err != nil {
		return nil, err
	}
	return g, nil
}

// folderName is a folder's own name, in lower case.
func (g *Game) folderName(dir string) string {
	return strings.ToLower(path.Base(filepath.ToSlash(g.source.Path(dir))))
}

func (g *Game) findStockIni() (logsource.File, error) {
	if g.folderName("") == "userlogs" {
		g.system = ".."
	}
	if system, err := find(g.source, g.system, "System"); err == nil {
		g.system = system.Name
	} else if !errors.Is(err, fs.ErrNotExist) {
		return logsource.File{}, fmt.Errorf("%s: %w", g.source.Path(g.system), err)
	}
	file, err := find(g.source, g.system, stockIniName)
	if errors.Is(err, fs.ErrNotExist) {
		err = g.explainNoIni()
	}
	return file, err
}

// otherGames are the inis of games on the same engine, in lower case.
var otherGames = map[string]string{
	"unreal.ini": "Unreal", "unrealtournament.ini": "Unreal Tournament (1999)", "ut2003.ini": "UT2003",
	"killingfloor.ini": "Killing Floor", "redorchestra.ini": "Red Orchestra",
}

func (g *Game) explainNoIni() error {
	where := g.source.Path(g.system)
	files, err := g.source.List(g.system, logsource.All)
	if err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	var folders []string
	for _, file := range files {
		if name := text.Plain(path.Base(file.Name)); otherGames[strings.ToLower(name)] != "" {
			return fmt.Errorf("%s belongs to another game, %s: fairfrag works only with UT2004", where, otherGames[strings.ToLower(name)])
		} else if file.IsDir && !strings.HasPrefix(name, ".") {
			folders = append(folders, name)
		}
	}
	hint := ""
	if slices.Sort(folders); len(folders) > 0 {
		hint = " (it has the folders " + strings.Join(folders[:min(len(folders), 10)], ", ") + ")"
	}
	return fmt.Errorf("no %s in %s%s: name the folder that holds the game's System folder, or the ini itself if the server is started with -ini=FILE",
		stockIniName, where, hint)
}

// findGameFolder returns the folder that holds System. There is none for an ini outside a game, such as a downloaded copy.
func (g *Game) findGameFolder() (dir string, found bool) {
	if name := g.folderName(g.system); name == "system" || name == "system64" {
		return path.Join(g.system, ".."), true
	}
	system, err := find(g.source, g.system, "System")
	return g.system, err == nil && system.IsDir
}
