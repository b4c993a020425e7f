package setup

import (
	"path"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// MissingMaps returns the names that have no file in the game's Maps folder.
// It returns none if that folder cannot be listed, or if the ini has the game look for maps elsewhere too.
func (g *Game) MissingMaps(names []string) []string {
	mapPaths := slices.DeleteFunc(g.ini.Values("Core.System", "Paths"), func(pattern string) bool { return !strings.HasSuffix(strings.ToLower(pattern), ".ut2") })
	gameFolder, found := g.findGameFolder()
	if !found || len(mapPaths) > 1 {
		return nil
	}
	maps, err := find(g.source, gameFolder, "Maps")
	if err != nil {
		return nil
	}
	files, err := g.source.List(maps.Name, logsource.All)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(files, func(file logsource.File) bool { return strings.EqualFold(path.Base(file.Name), name+".ut2") })
	})
}
