package uweb

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/console"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/script"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// site renders the pages of xWebQueryCurrent for one game.
// The content is as the script writes it, but the HTML around it is the simulator's own.
type site struct {
	g          *game.Game
	translated bool
}

var pages = map[string]func(site, form) string{
	"current_players":     site.playersPage,
	"current_console":     site.consolePage,
	"current_console_log": site.consoleLogPage,
}

// htmlEncode is UTServerAdmin.HtmlEncode.
var htmlEncode = strings.NewReplacer("&", "&amp;", `"`, "&quot;", " ", "&nbsp;", "<", "&lt;", ">", "&gt;", "©", "&copy;", "®", "&reg;").Replace

func layout(section, subtitle, content string) string {
	return `<html><head><meta http-equiv="Content-Type" content="text/html; charset=iso-8859-1">` +
		`<link rel="stylesheet" type="text/css" href="ServerAdmin.css"></head><body>` + "\r\n" +
		`<table><tr><td class="ttitle">` + section + `</td><td class="ttext">` + subtitle + "&nbsp;</td></tr></table>\r\n" +
		"<table><tr><td>\r\n" + content + "\r\n</td></tr></table>\r\n</body></html>\r\n"
}

func messagePage(title, message string) string { return layout(title, "", message) }

// localized returns the English text or, on a translated server, the German one, which is not the game's own translation.
func (s site) localized(english, german string) string {
	if s.translated {
		return german
	}
	return english
}

func errorPage(status int) (int, string) {
	return status, fmt.Sprintf("<H1>%d %s</H1>", status, http.StatusText(status))
}

func (s site) subtitle() string {
	return s.localized(s.g.Type.String(), "Spielart") + " in " + s.g.Title
}

// consolePage is QueryCurrentConsole. A command's output goes to the log page, not into the reply.
func (s site) consolePage(f form) string {
	if text := f.get("SendText"); strings.EqualFold(script.Left(text, 4), "say ") {
		s.g.Chat.SayAsServer(text[4:])
	} else if output := console.Run(s.g, text); output != "" {
		s.g.Chat.AddToConsole("WebAdmin: " + output)
	}
	return `<html><frameset rows="*,60"><frame src="current_console_log"><frame src="current_console_send"></frameset></html>` + "\r\n"
}

// consoleLogPage is QueryCurrentConsoleLog, which stops at an empty message.
func (s site) consoleLogPage(form) string {
	var log strings.Builder
	for _, line := range s.g.Chat.Console() {
		if line == "" {
			break
		}
		log.WriteString("&gt; " + htmlEncode(line) + "<br>")
	}
	return layout("Server Console", s.subtitle(), log.String()+"\r\n"+`<a name="END"></a>`)
}

// applyPlayersForm kicks players and sets MinPlayers, as the form asks.
func (s site) applyPlayersForm(f form) {
	for _, p := range slices.Clone(s.g.Players) {
		id := strconv.Itoa(p.ID)
		if f.get("Kick"+id) != "" || f.get("Ban"+id) != "" && !p.IsBot() {
			s.g.Logins.Kick(p)
		}
	}
	if f.get("SetMinPlayers") != "" {
		s.g.MinPlayers = min(max(script.ParseInt(f.get("MinPlayers")), 0), world.PlayerLimit)
		s.g.Host.Ini.MinPlayers = s.g.MinPlayers
		s.g.Host.Stats.IniWrites++
	}
}

// playersPage is QueryCurrentPlayers for an account with all rights, on a server that bans by ID.
func (s site) playersPage(f form) string {
	s.applyPlayersForm(f)
	var page strings.Builder
	fmt.Fprintf(&page, `<form method="post" action="current_players"><input type="text" name="MinPlayers" value="%d">`+
		`<input type="submit" name="SetMinPlayers" value="Set"><table><tr>`, s.g.MinPlayers)
	for _, title := range []string{"Kick", "Ban", "Name:", "Team:", "Ping:", "Score:", "IP", "Global ID"} {
		if title != "Team:" || s.g.Type.TeamGame() {
			page.WriteString("<td>&nbsp;" + title + "&nbsp;</td>")
		}
	}
	page.WriteString("</tr>\r\n")
	byName := func(a, b *world.Player) int { return strings.Compare(strings.ToUpper(a.Name), strings.ToUpper(b.Name)) }
	for _, p := range slices.SortedFunc(slices.Values(s.g.Players), byName) {
		page.WriteString("<tr><td>" + strings.Join(s.playerCells(p), "</td><td>") + "</td></tr>\r\n")
	}
	if len(s.g.Players) == 0 {
		page.WriteString(`<tr><td colspan="6">` + s.localized("** No Players Connected **", "** Niemand da **") + `</td></tr>`)
	}
	page.WriteString(`</table><input type="submit" name="Kick" value="Kick/Ban"></form>`)
	return layout("Player List", s.subtitle(), page.String())
}

func (s site) playerCells(p *world.Player) []string {
	checkbox := func(action string) string {
		return "<input type='checkbox' name='" + action + strconv.Itoa(p.ID) + "' value='True'>"
	}
	name, ban, address, globalID := p.Name, "", "  ", "  "
	isSpectator := p.Waiting || p.JoinedAsSpectator // bIsSpectator
	if p.IsBot() {
		name += " (Bot) "
	} else {
		ban, address, globalID = checkbox("Ban"), " "+p.Address(), " "+p.Person.GlobalID
	}
	if isSpectator {
		name += " (Spectator) "
	}
	cells := []string{checkbox("Kick"), ban, htmlEncode(name)}
	switch {
	case !s.g.Type.TeamGame():
	case p.Team != model.NoTeam:
		colour := [...]string{model.Red: s.localized("Red", "Rot"), model.Blue: s.localized("Blue", "Blau")}[p.Team]
		cells = append(cells, "<span style='background-color: "+colour+"'>&nbsp;&nbsp;</span>"+colour)
	case isSpectator:
		cells = append(cells, "&nbsp;&nbsp;")
	default: // the script does not set the template's variable, which still holds the name
		cells = append(cells, htmlEncode(name))
	}
	return append(cells, strconv.Itoa(p.Ping()), strconv.Itoa(int(p.Score)), htmlEncode(address), htmlEncode(globalID))
}
