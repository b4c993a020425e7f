package markup

import (
	"html/template"
	"strings"
	"testing"

	"github.com/fairfrag/fairfrag/ranks"
)

// html/template does not escape what this package returns, so each function must escape every text that it is given.
func TestEveryTextIsEscaped(t *testing.T) {
	const text, escaped = `"'><x&`, `&#34;&#39;&gt;&lt;x&amp;`
	links := Links(func(path string) string { return text + path })
	weapon := ranks.WeaponRow{Name: text, Kills: 1, Modes: []ranks.WeaponRow{{Name: text, Kills: 1}}}
	for _, c := range []struct {
		html  template.HTML
		texts int // how often text appears in it, addresses included
	}{
		{Name(text), 1},
		{Bar(text), 1},
		{Chip(text, 1), 1},
		{Form(text), 0},
		{ClanCrest(text), 0},
		{links.Player(1, text), 2},
		{links.Opponent(1, 2, text), 2},
		{links.PlayerRef(ranks.PlayerRef{ID: 1, Name: text}), 2},
		{links.PlayerRef(ranks.PlayerRef{Name: text}), 1},
		{links.PlayerRef(ranks.PlayerRef{Name: text, Bot: true}), 1},
		{links.PlayerRef(ranks.PlayerRef{ID: 1, Name: text, Hidden: true}), 0},
		{links.MatchHeading(ranks.MatchInfo{Server: text, Map: text, GameType: text}), 4},
		{WeaponHeading(ranks.WeaponRow{Name: text}), 1},
		{WeaponRows([]ranks.WeaponRow{weapon}, 1, true), 2},
	} {
		if html := string(c.html); strings.Contains(html, "<x") || strings.Count(html, escaped) != c.texts {
			t.Errorf("want the escaped text %d times in %s", c.texts, html)
		}
	}
}
