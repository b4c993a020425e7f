package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/fairfrag/fairfrag/internal/browsertest"
)

func enterLobby(t *testing.T, b *browsertest.Browser, url, name string) *browsertest.Tab {
	tab := b.Open(t, url)
	tab.Type("#gate input", name+"\r")
	tab.WaitText("#self", name)
	return tab
}

func sharedLink(tab *browsertest.Tab, in string) string {
	input := fmt.Sprintf("document.querySelector(%q)", in+" .share input")
	tab.Wait(input)
	return browsertest.Run(tab, chromedp.Evaluate[string](input+".value"))
}

func TestInBrowsers(t *testing.T) {
	t.Parallel()
	b := browsertest.Start(t)

	t.Run("two pages become friends, match and get teams", func(t *testing.T) {
		const awkward = `<img src=x onerror=alert(1)>`
		f := newFixture(t)
		ann := enterLobby(t, b, f.url+"/lobby", "Ann")
		bob := enterLobby(t, b, sharedLink(ann, "#friends"), awkward)
		bob.Click("#invitations [data-send]")
		ann.Click(`[aria-label^="Accept"]`)
		bob.WaitText("#friends .online", "Ann")

		ann.Click("#friend")
		ann.WaitText(".seats", "Ann")
		bob.Click("#friend")
		bob.Click(".offers button")
		ann.WaitText(".seats", awkward)
		ann.Do(chromedp.Reload())
		ann.Click("#start")

		for _, tab := range []*browsertest.Tab{ann, bob} {
			tab.Wait(`document.querySelector("#join")?.href === "ut2004://ut.example.org:7777"`)
			red, blue := tab.Texts(".panel.red bdi"), tab.Texts(".panel.blue bdi")
			if len(red) != 1 || !slices.Equal(slices.Sorted(slices.Values(append(red, blue...))), []string{awkward, "Ann"}) {
				t.Errorf("red %q, blue %q", red, blue)
			}
		}
	})

	t.Run("a link opens a private match until a boot", func(t *testing.T) {
		f := newFixture(t)
		ann := enterLobby(t, b, f.url+"/lobby", "Ann")
		ann.Click("#private")
		link := sharedLink(ann, "#invite")
		bob := enterLobby(t, b, link, "Bob")
		bob.WaitText(".seats", "Ann")
		ann.Click(`[aria-label="Boot: Bob"]`)
		bob.WaitText("#notice", "taken you out")
		bob.Wait(fmt.Sprintf("location.href = %q", link))
		bob.WaitText("#notice", "No such match")
	})

	t.Run("a claimed player sees the countdown and waits for a server", func(t *testing.T) {
		f := newFixture(t)
		ann := enterLobby(t, b, f.url+"/lobby", "Ann")
		f.occupy()
		ann.Click("#claim")
		ann.WaitText(".code", "!claim ")
		top, err := f.store.Top(1)
		f.check(err)
		f.check(f.Claim(strings.TrimPrefix(ann.Texts(".code")[0], "!claim "), top[0].ID))
		ann.WaitText("#self", "Rank 1")

		ann.Click("#random button")
		ann.WaitText(".why", "1 more player")
		f.guest("Bob").say(`{"type":"random","min":2,"max":4,"timeout_s":600}`)
		ann.WaitText(".countdown b", "0:")
		f.skip(30 * time.Second)
		ann.WaitText(".why", "You keep your teams")
		f.busy.Store(false)
		ann.WaitText("#join", "Main")
	})
}
