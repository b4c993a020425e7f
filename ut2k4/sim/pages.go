package sim

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// pages are those of xWebQueryCurrent. Their frame is the simulator's own; what fills it is as the script writes it.
var pages = map[string]func(*level, form) string{
	"current_players":     (*level).playersPage,
	"current_console":     (*level).consolePage,
	"current_console_log": (*level).consoleLogPage,
}

// htmlEncode is UTServerAdmin.HtmlEncode.
var htmlEncode = strings.NewReplacer("&", "&amp;", `"`, "&quot;", " ", "&nbsp;", "<", "&lt;", ">", "&gt;", "©", "&copy;", "®", "&reg;").Replace

func framed(section, subtitle, content string) string {
	return `<html><head><meta http-equiv="Content-Type" content="text/html; charset=iso-8859-1">` +
		`<link rel="stylesheet" type="text/css" href="ServerAdmin.css"></head><body>` + "\r\n" +
		`<table><tr><td class="ttitle">` + section + `</td><td class="ttext">` + subtitle + "&nbsp;</td></tr></table>\r\n" +
		"<table><tr><td>\r\n" + content + "\r\n</td></tr></table>\r\n</body></html>\r\n"
}

func messagePage(title, message string) string { return framed(title, "", message) }

// localized returns the text of a localized string: the English one, or on a translated server the simulator's own German.
func (l *level) localized(english, german string) string {
	if l.s.cfg.Translated {
		return german
	}
	return english
}

func errorPage(status int) (int, string) {
	return status, fmt.Sprintf("<H1>%d %s</H1>", status, http.StatusText(status))
}

func (l *level) subtitle() string { return l.localized(l.Type.String(), "Spielart") + " in " + l.Title }

// consolePage is QueryCurrentConsole. A command's output goes to the log page, not into the reply.
func (l *level) consolePage(f form) string {
	switch text := f.get("SendText"); {
	case strings.EqualFold(left(text, 4), "say "):
		l.broadcast(nil, text[4:], text[4:])
	default:
		if output := l.consoleCommand(text); output != "" {
			l.hear("WebAdmin: " + output)
		}
	}
	return `<html><frameset rows="*,60"><frame src="current_console_log"><frame src="current_console_send"></frameset></html>` + "\r\n"
}

// consoleLogPage is QueryCurrentConsoleLog, which stops at an empty message.
func (l *level) consoleLogPage(form) string {
	var log strings.Builder
	for _, line := range l.heard {
		if line == "" {
			break
		}
		log.WriteString("&gt; " + htmlEncode(line) + "<br>")
	}
	return framed("Server Console", l.subtitle(), log.String()+"\r\n"+`<a name="END"></a>`)
}

// playersPage is QueryCurrentPlayers for an account with all rights, on a server that bans by ID.
func (l *level) playersPage(f form) string {
	for _, p := range slices.Clone(l.players) {
		id := strconv.Itoa(p.id)
		if f.get("Kick"+id) != "" || f.get("Ban"+id) != "" && !p.bot() {
			l.kick(p)
		}
	}
	if f.get("SetMinPlayers") != "" {
		l.MinPlayers = min(max(scriptInt(f.get("MinPlayers")), 0), maxHeads)
		l.s.cfg.MinPlayers = l.MinPlayers
		l.s.stats.IniWrites++
	}
	var page strings.Builder
	fmt.Fprintf(&page, `<form method="post" action="current_players"><input type="text" name="MinPlayers" value="%d">`+
		`<input type="submit" name="SetMinPlayers" value="Set"><table><tr>`, l.MinPlayers)
	for _, title := range []string{"Kick", "Ban", "Name:", "Team:", "Ping:", "Score:", "IP", "Global ID"} {
		if title != "Team:" || l.Type.TeamGame() {
			page.WriteString("<td>&nbsp;" + title + "&nbsp;</td>")
		}
	}
	page.WriteString("</tr>\r\n")
	byName := func(a, b *player) int { return strings.Compare(strings.ToUpper(a.name), strings.ToUpper(b.name)) }
	for _, p := range slices.SortedFunc(slices.Values(l.players), byName) {
		page.WriteString("<tr><td>" + strings.Join(l.playerCells(p), "</td><td>") + "</td></tr>\r\n")
	}
	if len(l.players) == 0 {
		page.WriteString(`<tr><td colspan="6">` + l.localized("** No Players Connected **", "** Niemand da **") + `</td></tr>`)
	}
	page.WriteString(`</table><input type="submit" name="Kick" value="Kick/Ban"></form>`)
	return framed("Player List", l.subtitle(), page.String())
}

func (l *level) playerCells(p *player) []string {
	checkbox := func(action string) string {
		return "<input type='checkbox' name='" + action + strconv.Itoa(p.id) + "' value='True'>"
	}
	name, ban, address, globalID := p.name, "", "  ", "  "
	isSpectator := p.waiting || p.loggedInToWatch // bIsSpectator
	if p.bot() {
		name += " (Bot) "
	} else {
		ban, address, globalID = checkbox("Ban"), " "+p.address(), " "+p.person.GlobalID
	}
	if isSpectator {
		name += " (Spectator) "
	}
	cells := []string{checkbox("Kick"), ban, htmlEncode(name)}
	switch {
	case !l.Type.TeamGame():
	case p.team != NoTeam:
		colour := [...]string{Red: l.localized("Red", "Rot"), Blue: l.localized("Blue", "Blau")}[p.team]
		cells = append(cells, "<span style='background-color: "+colour+"'>&nbsp;&nbsp;</span>"+colour)
	case isSpectator:
		cells = append(cells, "&nbsp;&nbsp;")
	default: // the script leaves the template's variable as it was
		cells = append(cells, htmlEncode(name))
	}
	return append(cells, strconv.Itoa(p.ping()), strconv.Itoa(int(p.score)), htmlEncode(address), htmlEncode(globalID))
}
