// Package playerlist reads a typed or saved list of players and makes teams from it, for `fairfrag balance`.
package playerlist

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/table"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ranks"
)

// Player is one row of the list.
type Player struct {
	Name string `json:"name"`
	// FoundAs is the stored name, where Name is that without its clan tag.
	FoundAs  string  `json:"found_as,omitempty"`
	Skill    float64 `json:"skill"`            // as given, or the average score
	Rating   float64 `json:"rating,omitempty"` // set where the teams were drawn on it
	Party    string  `json:"party,omitempty"`  // those who share one stay together
	Newcomer bool    `json:"newcomer,omitempty"`

	line     int
	hasSkill bool // the list has their skill
	standing ranks.Standing
}

// List is the players that were read.
type List struct {
	Players []Player
	Notes   []string // tell the user what had to be guessed
}

const (
	nameColumn = iota
	skillColumn
	partyColumn
)

var layout = table.Layout{
	Columns: []table.Column{
		nameColumn: {
			Name: "name", Aliases: []string{"player", "player name", "nickname", "nick", "names", "players"}, Required: true,
			Doubtful: []string{"Player", "Nick"}, // the game calls everyone Player until they choose a name
		},
		skillColumn: {Name: "skill", Aliases: []string{"skills", "skill level", "rating", "elo", "mmr", "score"}, Numeric: true},
		partyColumn: {Name: "party", Aliases: []string{"parties"}},
	},
	HeaderOptional: true,
	MaxBytes:       1 << 20,
}

// Read reads CSV rows of name[,skill[,party]].
func Read(in io.Reader) (List, error) {
	rows, err := table.Open(in, layout)
	if err != nil {
		return List{}, err
	}
	var list List
	for _, title := range rows.GuessedTitles() {
		list.Notes = append(list.Notes, fmt.Sprintf("%q is taken for a title; if it is a player, add the header name,skill above it", title))
	}
	if name := rows.GuessedValue(); name != "" {
		list.Notes = append(list.Notes, fmt.Sprintf("%q is taken for a player; if it is the header, write name in its place", name))
	}
	for rows.Next() {
		if list.isTotal(rows) {
			continue
		}
		p, err := readPlayer(rows, list.Players)
		if err != nil {
			return List{}, err
		}
		list.Players = append(list.Players, p)
	}
	if rows.Err() == nil && len(list.Players) == 0 {
		return List{}, errors.New("no players: give one a line, as name or name,skill")
	}
	return list, rows.Err()
}

// isTotal recognises a spreadsheet's sum under the list. A player called Total is unlikely to have exactly the sum of the skills above.
func (r List) isTotal(rows *table.Reader) bool {
	if label := strings.TrimSuffix(strings.ToLower(rows.Text(nameColumn)), ":"); label != "total" && label != "sum" && label != "" {
		return false
	}
	rest, err := rows.Number(skillColumn)
	for _, p := range r.Players {
		rest -= p.Skill
	}
	return err == nil && len(r.Players) > 1 && math.Abs(rest) < 0.01
}

func readPlayer(rows *table.Reader, above []Player) (p Player, err error) {
	p = Player{Name: text.Plain(rows.Text(nameColumn)), line: rows.Line(), hasSkill: rows.Text(skillColumn) != ""}
	if p.Name == "" {
		return p, rows.Errorf("the name is missing")
	}
	if strings.Contains(rows.Text(nameColumn), "\n") {
		return p, rows.Errorf("the name runs over several lines: look for a stray quote")
	}
	for _, other := range above {
		if strings.EqualFold(other.Name, p.Name) {
			return p, rows.Errorf("%q is already on line %d: list each player once", p.Name, other.line)
		}
	}
	if len(above) == balancer.MaxPlayers {
		return p, rows.Errorf("too many players at %q: teams are drawn for %d at most", p.Name, balancer.MaxPlayers)
	}
	if p.Party, err = readParty(rows, above); err != nil || !p.hasSkill {
		return p, err
	}
	if p.Skill, err = rows.Number(skillColumn); err != nil {
		return p, fmt.Errorf("%w (player %q)", err, p.Name)
	}
	if math.Abs(p.Skill) > balancer.MaxSkill {
		return p, rows.Errorf("the skill of %q is beyond %g", p.Name, balancer.MaxSkill)
	}
	return p, nil
}

// readParty returns the party as its first member spelt it. A dash counts as an empty cell.
func readParty(rows *table.Reader, above []Player) (string, error) {
	party, members := text.Plain(rows.Text(partyColumn)), 0
	if strings.Trim(party, "-–") == "" {
		return "", nil
	}
	for _, other := range above {
		if strings.EqualFold(other.Party, party) {
			party, members = other.Party, members+1
		}
	}
	if members == balancer.MaxParty {
		return "", rows.Errorf("party %q is too large: up to %d stay together, and whoever comes alone leaves the cell empty", party, balancer.MaxParty)
	}
	return party, nil
}

// Complete reports whether every skill is given, so that no ranking is needed.
func (r List) Complete() bool {
	return !slices.ContainsFunc(r.Players, func(p Player) bool { return !p.hasSkill })
}
