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
	// Class is the UnrealScript class of a mod's game type, such as "3SPNv3141.TeamArenaMaster". The game's own types
	// need none.
	Class string `toml:"class" json:"-"`
}

// Games lists the game types that one server offers. A server without any stays on the map that it is running.
type Games []Game

// These names end up in a travel URL, where "?", "#" and "/" have a meaning, and in a console command.
var (
	validName  = regexp.MustCompile(`^[^\pC\s?#/\\|"':]{1,64}$`)
	validClass = regexp.MustCompile(`^[\w-]+\.\w+$`)
)

// Validate returns an error for the first wrong setting, which it names by its TOML key.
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

// Choice is a game type and a map. An empty field means that any will do.
type Choice struct {
	GameType string `json:"game_type,omitempty"`
	Map      string `json:"map,omitempty"`
}

func (games Games) index(gameType string) int {
	return slices.IndexFunc(games, func(g Game) bool { return g.Type == gameType })
}

// allows reports whether the game type and map of c are among games.
func (games Games) allows(c Choice) bool {
	i := games.index(c.GameType)
	return c == Choice{} || i >= 0 && (c.Map == "" || slices.Contains(games[i].Maps, c.Map))
}

// union appends to games the types and maps of others that it lacks.
func (games Games) union(others Games) Games {
	for _, g := range others {
		i := games.index(g.Type)
		if i < 0 {
			i, games = len(games), append(games, Game{Type: g.Type})
		}
		for _, name := range g.Maps {
			if !slices.Contains(games[i].Maps, name) {
				games[i].Maps = append(games[i].Maps, name)
			}
		}
	}
	return games
}

func (games Games) equal(others Games) bool {
	return slices.EqualFunc(games, others, func(a, b Game) bool {
		return a.Type == b.Type && a.Class == b.Class && slices.Equal(a.Maps, b.Maps)
	})
}

// countVotes picks the game type with most votes, and then the map with most votes for that type. A tie goes to the
// player who came first. The host's vote, if any, overrides the others.
func countVotes(players []*player, host *player) (c Choice) {
	winner := func(voteOf func(Choice) string) (best string) {
		if host != nil && voteOf(host.vote) != "" {
			return voteOf(host.vote)
		}
		votes := map[string]int{}
		for _, p := range players {
			votes[voteOf(p.vote)]++
		}
		votes[""] = 0
		for _, p := range players {
			if vote := voteOf(p.vote); votes[vote] > votes[best] {
				best = vote
			}
		}
		return best
	}
	c.GameType = winner(func(vote Choice) string { return vote.GameType })
	c.Map = winner(func(vote Choice) string {
		if vote.GameType != c.GameType {
			return ""
		}
		return vote.Map
	})
	return c
}
