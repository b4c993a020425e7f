package setup

import (
	"slices"

	"github.com/fairfrag/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/wholefile"
)

// RunFrom returns the servers that are not known to run from another game folder than dir.
func RunFrom(dir string, servers []config.Server) []config.Server {
	return slices.DeleteFunc(slices.Clone(servers), func(s config.Server) bool {
		game, err := Open(s.UT2004Dir)
		return s.UT2004Dir != "" && err == nil && !wholefile.Same(game.Dir, dir)
	})
}
