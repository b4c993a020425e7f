package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/fairfrag/fairfrag/internal/browsertest"
	"github.com/fairfrag/fairfrag/ranks"
)

func TestPagesInABrowser(t *testing.T) {
	t.Parallel()
	browser := browsertest.Start(t)
	f := newFixture(t, smallCommunity, "https://example.org/ut")
	f.addAwkward()
	f.add(war())
	server, rows := f.listen(), f.top(2*pageRows)
	home := server + "/ut"
	const names = "#list tbody a bdi"

	t.Run("paging and sorting", func(t *testing.T) {
		tab := browser.Open(t, home)
		tab.Click("a[rel=next]")
		tab.WaitText(".pager [aria-current]", "2")
		if got := tab.Texts(names); !slices.Equal(got, rowNames(rows[pageRows:])) {
			t.Errorf("page 2 shows %q", got)
		}
		tab.Click(`thead a[href*="sort=games"]`)
		tab.WaitText("th[aria-sort=descending]", "games")
		tab.WaitText(".pager [aria-current]", "1")
		tab.Wait(`document.activeElement.textContent === "games"`)
		tab.Type(`a[href*="type=CTF"]`, "\r")
		tab.Wait(`document.activeElement.matches("[aria-current]") && document.activeElement.textContent === "CTF"`)
	})

	t.Run("search by keyboard, then the player's page", func(t *testing.T) {
		wanted := rows[pageRows+5]
		tab := browser.Open(t, home)
		tab.Type("input[name=q]", wanted.Name+"\r")
		tab.WaitText("h1", "Search")
		tab.Click(fmt.Sprintf(`#board a[href$="%s"]`, wanted.ID))
		tab.WaitText("h1", wanted.Name)
		tab.WaitText(".kicker", fmt.Sprintf("Rank %d of", wanted.Rank))
		tab.Wait(`[...document.querySelectorAll(".chart .line")].filter(line => line.getBoundingClientRect().width > 300).length === 2`)
		tab.Click(".matches tbody a")
		tab.WaitText("h2", "Score over time")
	})

	t.Run("a live update, and another after the connection is lost", func(t *testing.T) {
		view := playingView(rows[:10])
		f.Publish(view)
		proxy := browsertest.NewProxy(t, strings.TrimPrefix(server, "http://"))
		tab := browser.Open(t, proxy.URL()+"/ut/live")
		tab.WaitText("#status", "updates by itself")
		tab.Do(chromedp.Focus(chromedp.CSS("#servers .button")))
		view.Map = "CTF-Second"
		f.Publish(view)
		tab.WaitText("#servers", "CTF-Second")
		tab.WaitText("#servers", awkwardNames[1])
		tab.Wait(`document.activeElement.matches("#servers .button") && !document.querySelector("#servers img, #pwned")`)

		proxy.Cut()
		tab.WaitText("#status", "Connection lost")
		view.Map = "CTF-Third"
		f.Publish(view)
		proxy.Restore()
		tab.WaitText("#servers", "CTF-Third")
	})

	t.Run("an update does not swallow a click", func(t *testing.T) {
		view := playingView(rows[20:30])
		f.Publish(view)
		tab := browser.Open(t, home+"/live")
		tab.WaitText("#status", "updates by itself")
		at := browsertest.Run(tab, chromedp.Evaluate[[2]float64](`{
			addEventListener("click", e => { e.preventDefault(); window.clicked = e.target.closest("a")?.href });
			const box = document.querySelector(".join a").getBoundingClientRect(); [box.x + 5, box.y + 5] }`))
		tab.Do(chromedp.MouseEvent("mousePressed", at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
		view.Map = "CTF-Meanwhile"
		f.Publish(view)
		must(t, readUntil(dial(t, home+"/live/ws"), view.Map))
		tab.Do(chromedp.MouseEvent("mouseReleased", at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
		tab.Wait(`window.clicked?.startsWith("ut2004:")`)
		tab.WaitText("#servers", view.Map)
	})

	t.Run("a phone shows every result and every winner", func(t *testing.T) {
		tab, ann := browser.Open(t, home), "/players/"+f.id("[AAA]Ann")
		tab.Do(chromedp.EmulateViewport(360, 640))
		for _, c := range []struct{ path, selector string }{
			{"/matches", ".result"}, {ann, ".result"}, {ann + "/versus/" + f.id("[BBB]Cy"), ".result"}, {"/winners?every=month", ".place:nth-child(4)"},
		} {
			tab.Do(chromedp.Navigate(home + c.path))
			if !browsertest.Run(tab, chromedp.Evaluate[bool](fmt.Sprintf("!!document.querySelector(%q)?.checkVisibility()", c.selector))) {
				t.Errorf("%s hides %s", c.path, c.selector)
			}
		}
	})

	t.Run("a table of kills fits a small phone, or says that it scrolls", func(t *testing.T) {
		seven := ranks.Result{ID: 0x77, Map: "DM-Seven", GameType: "DM", Start: fixtureNow, Seconds: 600, Logged: []ranks.Stat{ranks.WeaponKills}}
		for i := range 7 {
			name := fmt.Sprint("A rather long name ", i)
			seven.Players = append(seven.Players, ranks.Entry{Key: name, Name: name, Counts: true, Seconds: 600, Victims: slices.Repeat([]int{20}, 7)})
		}
		f.add(seven)
		tab := browser.Open(t, home)
		tab.Do(chromedp.EmulateViewport(320, 640))
		for path, scrolls := range map[string]bool{"/matches/" + seven.ID.String(): false, "/matches/0000000000000001": true} {
			tab.Do(chromedp.Navigate(home + path))
			got := browsertest.Run(tab, chromedp.Evaluate[[2]bool](`{
				const box = document.querySelector(".kills").parentElement;
				[box.scrollWidth > box.clientWidth, box.parentElement.textContent.includes("scroll it sideways")] }`))
			if got != [2]bool{scrolls, scrolls} {
				t.Errorf("%s scrolls: %v; says so: %v; want both %v", path, got[0], got[1], scrolls)
			}
		}
	})

	t.Run("everything fits a small phone", func(t *testing.T) {
		tab := browser.Open(t, home)
		tab.Do(chromedp.EmulateViewport(320, 640))
		for _, path := range []string{
			"/", "/?show=unranked", "/players/" + rows[8].ID.String(), "/matches", "/matches/0000000000000002",
			"/clans", "/clans/a%2Fb", "/live", "/fairness", "/api", "/help", "/?sort=trend", warPath, "/matches/0000000000000001",
			"/maps", "/weapons", "/records", "/winners", "/evenings", "/players/" + rows[8].ID.String() + "/versus/" + rows[1].ID.String(),
		} {
			tab.Do(chromedp.Navigate(home + path))
			tab.Wait(`[...document.querySelectorAll("th[aria-sort]")].every(th => th.checkVisibility())`)
			tab.Wait(`[...document.querySelectorAll("details")].every(details => details.open = true)`)
			// A panel clips what overflows it, so checking the width of the page is not enough.
			wide := browsertest.Run(tab, chromedp.Evaluate[[]string](
				`[...document.querySelectorAll("html, .panel")].filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent.trim().slice(0, 40))`))
			if len(wide) > 0 {
				t.Errorf("%s is too wide at %q", path, wide)
			}
		}
	})
}
