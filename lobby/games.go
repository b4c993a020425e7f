package lobby

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Game is a game type that a server offers to the lobby's matches, with its maps. It is one [[server.game]] table.
type Game struct {
	Type string   `toml:"type" json:"type"` // the short name that the rank pages show, such as "CTF"
	Maps []string `toml:"maps" json:"maps"`
	// Class is that of a mod's game type, such as "3SPNv3141.TeamArenaMaster". The game's own types need none.
	Class string `toml:"class" json:"-"`
}

// Games are all that one server offers. A server without any stays on the map that it is running.
type Games []Game

// These names end up in a travel URL, where "?", "#" and "/" have a meaning, and in a console command.
var (
	validName  = regexp.MustCompile(`^[^\pC\s?#/\\|"':]{1,64}$`)
	validClass = regexp.MustCompile(`^[\w-]+\.\w+$`)
)

// Validate names the first setting that is wrong, by its TOML key.
func (games Games) Validate() error {
	for i, g := range games {
		switch {
		case g.Type == "":
			return errors.New(`each game needs a type, such as type = "CTF"`)
		case !validName.MatchString(g.Type) || strings.Contains(g.Type, "."):
			return fmt.Errorf(`type %q is not a short name such as "CTF"; a mod's class goes in class`, g.Type)
		case slices.ContainsFunc(games[:i], func(earlier Game) bool { return strings.EqualFold(earlier.Type, g.Type) }):
			return fmt.Errorf("type %q is listed twice: put its maps in one list", g.Type)
		case g.Class != "" && !validClass.MatchString(g.Class):
			return fmt.Errorf(`class %q is not a package and a class, such as "3SPNv3141.TeamArenaMaster"`, g.Class)
		case len(g.Maps) == 0:
			return fmt.Errorf(`type %q needs maps, such as maps = ["CTF-Citadel", "CTF-Maul"]`, g.Type)
		}
		for _, name := range g.Maps {
			if !validName.MatchString(name) || strings.HasSuffix(strings.ToLower(name), ".ut2") {
				return fmt.Errorf(`%q in maps is not a map's name: write it like "CTF-Citadel", without .ut2 or options`, name)
			}
		}
	}
	return nil
}
