package webadmin

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

// Team is red or blue. The zero value is no team.
type Team int8

// The teams.
const (
	NoTeam Team = iota
	Red
	Blue
)

// Roster is the players page.
type Roster struct {
	Game     string // the game type's name, such as "Capture the Flag"
	Map      string // the map's title, such as "Facing Worlds"
	TeamGame bool   // false on an empty server, where the page does not say
	// MinPlayers is the number of players up to which the game adds bots, or -1 if the account may not see it.
	MinPlayers int
	Players    []Player
}

// Player is a human, a bot or a spectator.
type Player struct {
	ID        int // the game's PlayerID; -1 if the account may not kick
	Name      string
	Team      Team // also NoTeam for mods' green and gold teams, and in a language whose words for red and blue are unknown
	Bot       bool
	Spectator bool
	Waiting   bool // on a team but not spawned: before the start, just joined, or between rounds
	Ready     bool // in tournament mode, where the page shows this instead of Waiting
	Score     int
	Ping      int
	GlobalID  string // not to be published; empty unless the server bans by ID
}

// Players returns who is on the server.
func (c *Client) Players(ctx context.Context) (Roster, error) {
	page, err := c.fetch(ctx, "current_players", "")
	if err != nil {
		return Roster{}, err
	}
	return ParsePlayers(page)
}

// ParsePlayers reads a current_players page in any stock skin.
func ParsePlayers(page string) (Roster, error) {
	const form = `form[action="current_players"]`
	doc, err := parsePage(page, form)
	if err != nil {
		return Roster{}, err
	}
	var roster Roster
	roster.Game, roster.Map = parseHeading(doc)
	if roster.MinPlayers, err = strconv.Atoi(doc.Find(`input[name="MinPlayers"]`).AttrOr("value", "")); err != nil {
		roster.MinPlayers = -1
	}
	// The header cannot be used to find the columns. It can be missing, or have a Kick column that the rows lack.
	table := doc.Find(form + " tr")
	for _, row := range table.EachIter() {
		// Before the name come only checkboxes, and the empty cell where a bot has none.
		// A name can be blank too, such as a lone tab, but its cell has the nowrap attribute.
		cells := row.ChildrenFiltered("td")
		for cells.Length() > 0 && strings.Trim(cells.First().Text(), " \t\r\n") == "" && !cells.First().Is("[nowrap]") {
			cells = cells.Slice(1, goquery.ToEnd)
		}
		if cells.Length() < 4 || strings.Contains(cells.Slice(2, goquery.ToEnd).Text(), "Ping") {
			continue // a row that is only for layout, or the header
		}
		// The fourth cell is the score in a team game, and otherwise the address.
		_, err := strconv.Atoi(strings.TrimSpace(cells.Eq(3).Text()))
		roster.TeamGame = err == nil
		player, err := parsePlayer(cells, roster.TeamGame)
		if err != nil {
			return Roster{}, err
		}
		player.ID = parseID(row)
		roster.Players = append(roster.Players, player)
	}
	if len(roster.Players) == 0 && table.Find("td[colspan]").Length() == 0 { // "No Players Connected"
		return Roster{}, fmt.Errorf("%w: it has no list of players", ErrUnknownPage)
	}
	return roster, nil
}

// parseHeading splits "Capture the Flag in Facing Worlds", which stands above the form.
func parseHeading(doc *goquery.Document) (game, title string) {
	for _, cell := range doc.Find("body *").EachIter() {
		if goquery.NodeName(cell) == "form" {
			break
		}
		if cell.Children().Length() > 0 {
			continue
		}
		if game, title, ok := strings.Cut(cell.Text(), " in "); ok {
			return strings.TrimSpace(game), strings.TrimSpace(title)
		}
	}
	return "", ""
}

// parsePlayer reads the cells name, team (in a team game), ping, score, address and, maybe, Global ID.
func parsePlayer(cells *goquery.Selection, teamGame bool) (Player, error) {
	var p Player
	name, suffix, _ := strings.Cut(cells.First().Text(), " (") // names have no spaces
	p.Name = name
	unspawned := strings.HasPrefix(suffix, "Spectator)")
	p.Bot, p.Ready = strings.HasPrefix(suffix, "Bot)"), strings.HasPrefix(suffix, "Ready)")

	next := 1
	if teamGame {
		// The cell's text is a team name that mods change, or the player's own name. Only the colour is reliable.
		style, onTeam := cells.Eq(1).Find("span").Attr("style")
		p.Team = teamOfColour(style)
		p.Spectator, p.Waiting = !onTeam, onTeam && unspawned
		next++
	} else {
		p.Spectator = unspawned // without teams, someone waiting to spawn looks the same
	}

	field := func(i int) string { return strings.TrimSpace(cells.Eq(next + i).Text()) }
	ping, pingErr := strconv.Atoi(field(0))
	score, scoreErr := strconv.Atoi(field(1))
	if pingErr != nil || scoreErr != nil {
		return Player{}, fmt.Errorf("%w: a row has no ping and score where the stock skins have them", ErrUnknownPage)
	}
	p.Ping, p.Score, p.GlobalID = ping, score, field(3)
	return p, nil
}

// The names of the colours are translated. These match the English, French, German, Italian, Spanish and Polish ones.
var (
	red  = regexp.MustCompile(`(?i): *(r|czerwon)`)
	blue = regexp.MustCompile(`(?i): *(bl|azul|niebiesk)`)
)

func teamOfColour(style string) Team {
	switch {
	case red.MatchString(style):
		return Red
	case blue.MatchString(style):
		return Blue
	}
	return NoTeam
}

func parseID(row *goquery.Selection) int {
	box := row.Find(`input[name^="Kick"], input[name^="Ban"]`).AttrOr("name", "")
	id, err := strconv.Atoi(strings.TrimLeft(box, "KickBan"))
	if err != nil {
		return -1
	}
	return id
}
