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

// Choice is a game type and a map. Either may be empty, which leaves it open.
type Choice struct {
	GameType string `json:"game_type,omitempty"`
	Map      string `json:"map,omitempty"`
}

func (games Games) index(gameType string) int {
	return slices.IndexFunc(games, func(g Game) bool { return g.Type == gameType })
}

// offer reports whether a choice can be played.
func (games Games) offer(c Choice) bool {
	i := games.index(c.GameType)
	return c == Choice{} || i >= 0 && (c.Map == "" || slices.Contains(games[i].Maps, c.Map))
}

// union returns games with what only others offer added.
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

// tally counts the votes: first for the game type, and then for the map among those who want that type.
// A tie goes to whoever came first. The host, if there is one, decides whatever they have voted on.
func tally(players []*player, host *player) (c Choice) {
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
