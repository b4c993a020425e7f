package markup

import (
	"html/template"
	"net/url"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/web/internal/format"
)

// Links builds addresses and links. The function turns the path of a route into the one that visitors use.
type Links func(path string) string

// PlayerURL returns the address of a player's page.
func (l Links) PlayerURL(id ranks.PlayerID) string { return l("/players/" + id.String()) }

// MatchURL returns the address of a match's page.
func (l Links) MatchURL(id ranks.MatchID) string { return l("/matches/" + id.String()) }

// ClanURL returns the address of a clan's page.
func (l Links) ClanURL(tag string) string { return l("/clans/" + url.PathEscape(tag)) }

// Player returns a player's crest and name as a link to their page.
func (l Links) Player(id ranks.PlayerID, name string) template.HTML {
	return crestLink(l.PlayerURL(id), id, name)
}

// Opponent is like Player, but links to the page that compares them with another player.
func (l Links) Opponent(other, id ranks.PlayerID, name string) template.HTML {
	return crestLink(l.PlayerURL(other)+"/versus/"+id.String(), id, name)
}

func crestLink(address string, id ranks.PlayerID, name string) template.HTML {
	return `<a class="who" href="` + template.HTML(escape(address)) + `">` + Crest(id) + Name(name) + `</a>`
}

// PlayerRef is like Player, for someone who may have no page: a hidden player, a bot, or a human for whom no match has counted.
func (l Links) PlayerRef(p ranks.PlayerRef) template.HTML {
	switch {
	case p.Hidden:
		return `<span class="muted">` + format.HiddenName + `</span>`
	case p.ID != 0:
		return l.Player(p.ID, p.Name)
	case p.Bot:
		return `<span class="muted">` + Name(p.Name) + `</span> <span class="tag">Bot</span>`
	}
	return `<span class="muted">` + Name(p.Name) + `</span>`
}

// MatchHeading returns the cell that begins a match's row in a table: its map as a link, and when and where it was played.
func (l Links) MatchHeading(m ranks.MatchInfo) template.HTML {
	where := escape(m.GameType)
	if m.Server != "" {
		where += " · " + bdi(m.Server)
	}
	return template.HTML(`<th scope="row"><a href="` + escape(l.MatchURL(m.ID)) + `">` + string(Name(m.Map)) + `</a> ` +
		`<small>` + format.DateTime(m.Start) + `<span class="wide"> · ` + where + `</span></small></th>`)
}
