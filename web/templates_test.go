package web

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/fairfrag/fairfrag/internal/browsertest"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

func TestAWinOnTheLosingSideIsExplained(t *testing.T) {
	f, r := newFixture(t, rankstest.Community{}, ""), war()
	r.Players[0].Helped = true
	f.add(r)
	cy := f.id("[BBB]Cy")
	for _, path := range []string{"/players/" + cy, "/matches?player=" + cy} {
		f.says(path, ".outcome", "Won switched from red to even the teams")
	}
	f.says(warPath, "#reading", "Helped: they changed sides")
	for _, name := range []string{"[AAA]Ann", "[BBB]Di"} {
		if got := f.texts("/players/"+f.id(name), ".outcome small"); len(got) > 0 {
			t.Errorf("%s did not help, but their page says %q", name, got)
		}
	}
}

func TestAPanelThatIsFilteredSaysSo(t *testing.T) {
	f := newFixture(t, rankstest.Community{}, "")
	may := war()
	may.ID, may.Start = may.ID+1, may.Start.AddDate(0, -1, 0)
	f.add(war(), may)
	ann := "/players/" + f.id("[AAA]Ann")
	f.says(ann, "#nemeses tbody", "[BBB]Cy 6 14")
	f.says(ann+"?period=2026-06", "#nemeses tbody", "[BBB]Cy 3 7")
	for _, heading := range []string{"Best games", "Weapons", "Nemeses", "Favourite victims"} {
		f.says(ann+"?period=2026-06", "h2", heading+" · June 2026")
	}
}

func TestAPhoneShowsEveryResultAndEveryWinner(t *testing.T) {
	t.Parallel()
	browser := browsertest.Start(t)
	f := newFixture(t, smallCommunity, "")
	f.addWar()
	home, ann := f.listen(), f.id("[AAA]Ann")
	tab := browser.Open(t, home)
	tab.Do(chromedp.EmulateViewport(360, 640))
	for path, selector := range map[string]string{
		"/matches":        ".result",
		"/players/" + ann: ".result",
		"/players/" + ann + "/versus/" + f.id("[BBB]Cy"): ".result",
		"/winners?every=month":                           ".place:nth-child(4)",
	} {
		tab.Do(chromedp.Navigate(home + path))
		if !browsertest.Run(tab, chromedp.Evaluate[bool](`!!document.querySelector("`+selector+`")?.checkVisibility()`)) {
			t.Errorf("%s hides %s", path, selector)
		}
	}
}

func TestWhoKilledWhomKeepsKillsFromBeforeAChangeOfSides(t *testing.T) {
	f, r := newFixture(t, rankstest.Community{}, ""), war()
	cy := &r.Players[0]
	cy.Helped, cy.Victims[1], cy.Kills = true, 4, cy.Kills+4
	f.add(r)
	f.says(warPath, ".blue .kills", "[AAA]Ann [AAA]Bob Gorge [BBB]Di [BBB]Cy 3 0 0 4")
}
