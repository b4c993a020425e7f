package server

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/browsertest"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/ranks"
)

// scene is one browser test's lobby. Its clock stands still, so that no timeout depends on how busy this machine is.
type scene struct {
	*fixture
	t       *testing.T
	browser *browsertest.Browser
}

// page is the lobby in one player's browser, behind a proxy of its own.
type page struct {
	*browsertest.Tab
	*browsertest.Proxy
}

// pageClock runs ahead of the page's own scripts, so that no test has to wait for the page's time to pass.
// Each click seems to come a second after the last, unless realClickTimes is set.
// skipTime(ms) fires the page's timeouts that would run out within that time.
const pageClock = `{
	let clicks = 0;
	addEventListener("click", (event) => {
		if (!window.realClickTimes) clicks++;
		Object.defineProperty(event, "timeStamp", {value: event.timeStamp + 1000 * clicks});
	}, {capture: true});

	const [realSet, realClear, pending] = [setTimeout, clearTimeout, new Map()];
	window.clearTimeout = (id) => { pending.delete(id); realClear(id); };
	window.setTimeout = (action, ms) => {
		const fire = () => { clearTimeout(id); action(); };
		const id = realSet(fire, ms);
		pending.set(id, {fire, ms});
		return id;
	};
	window.skipTime = (ms) => [...pending.values()].filter((timer) => timer.ms <= ms).forEach((timer) => timer.fire());
}`

// open loads the lobby at a fragment, such as that of an invitation link. The script runs ahead of the page's own.
func (s scene) open(name, fragment, script string) *page {
	proxy := browsertest.NewProxy(s.t, strings.TrimPrefix(s.url, "http://"))
	p := &page{Tab: s.browser.Open(s.t, "about:blank"), Proxy: proxy}
	p.Inject(pageClock + script)
	p.Do(chromedp.Func(reduceMotion), chromedp.Navigate(proxy.URL()+"/lobby"+fragment))
	p.Wait(`!document.querySelector("#gate").hidden`)
	p.eval(fmt.Sprintf(`document.querySelector("#gate input").value = %q`, name))
	p.Type("#gate input", "\r")
	p.WaitText("#self", name)
	return p
}

// reduceMotion stops the page's animation, which is slow to draw without a GPU.
func reduceMotion(ctx context.Context, _ *chromedp.Target) error {
	features := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
	_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	return err
}

func (s scene) page(name string) *page { return s.open(name, "", "") }

// doubleTap calls between after the first tap. Only the second tap comes with its real time.
func (p *page) doubleTap(selector string, between func()) {
	p.DoubleTap(selector, func() {
		between()
		p.eval("window.realClickTimes = true")
	})
	p.eval("window.realClickTimes = false")
}

func (p *page) eval(expression string) string {
	return browsertest.Run(p.Tab, chromedp.Evaluate[string]("String("+expression+")"))
}

func (p *page) waitGone(selector string) {
	p.Wait(fmt.Sprintf("!document.querySelector(%q)", selector))
}

// fragment returns the part from # on of the link that a panel offers to copy.
func (p *page) fragment(panel string) string {
	input := fmt.Sprintf("document.querySelector(%q)", panel+" .share input")
	p.Wait(input)
	return p.eval("new URL(" + input + ".value).hash")
}

// search looks for a match of 2 to 10, which is what the form offers at first.
func (p *page) search() {
	p.Click("#random button")
	p.WaitText("#stage", "You")
}

// rename changes the player's name. Once the page shows it, the server has handled everything that the page sent
// before.
func (p *page) rename(name string) {
	p.eval(fmt.Sprintf(`(document.querySelector("#rename input").value = %q, document.querySelector("#rename").requestSubmit())`, name))
	p.WaitText("#self", name)
}

// duel puts a page and a program in a match that has its teams.
func (s scene) duel(p *page) *peer {
	p.search()
	opponent := s.guest("Opponent")
	opponent.send(`{"type":"random","min":2,"max":2}`)
	p.Click("#confirm")
	p.WaitText("#match", "You play")
	return opponent
}

// room has a page open a private match, which programs of these names enter.
func (s scene) room(host *page, guests ...string) (enter func(name string)) {
	host.Click("#private")
	link, err := url.ParseQuery(host.fragment("#invite")[1:])
	s.check(err)
	enter = func(name string) {
		s.guest(name).send(`{"type":"enter","match":%q,"key":%q}`, link.Get("match"), link.Get("key"))
		host.WaitText(".seats", name)
	}
	for _, name := range guests {
		enter(name)
	}
	return enter
}

// privateMatch has a program open a private match. It returns the fragment of the invitation link.
func (s scene) privateMatch() (host *peer, link string) {
	host = s.guest("Host")
	host.send(`{"type":"private","how":"create"}`)
	m := host.expect("invitees")
	return host, "#" + url.Values{"match": {m.Match}, "key": {m.Key}}.Encode()
}

func (s scene) claim(p *page) ranks.Row {
	top, err := s.store.Top(1)
	s.check(err)
	p.WaitText(".code", "!claim ")
	s.check(s.Claim(strings.TrimPrefix(p.Texts(".code")[0], "!claim "), top[0].ID))
	return top[0]
}

func (s scene) want(what string, got, want any) {
	s.t.Helper()
	if got != want {
		s.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// TestPage runs every scene in one browser, each with a lobby of its own.
// Scenes spend much of their time waiting, so more run at once than t.Parallel would allow on a small machine.
func TestPage(t *testing.T) {
	browser := browsertest.Start(t)
	slots := make(chan struct{}, 4)
	var running sync.WaitGroup
	for _, scenes := range []map[string]func(scene){pickupScenes, networkScenes, inputScenes} {
		for name, play := range scenes {
			slots <- struct{}{}
			running.Go(func() {
				defer func() { <-slots }()
				t.Run(name, func(t *testing.T) {
					s := scene{newFixture(t), t, browser}
					s.stopped.Store(new(time.Now()))
					play(s)
				})
			})
		}
	}
	running.Wait() // each step of a scene has a timeout
}

// pickupScenes follow a match from gathering to its rematch.
var pickupScenes = map[string]func(scene){
	"from friendship to a rematch": func(s scene) {
		const awkward = `<img src=x onerror=alert(1)>`
		s.setGame(func(g *lobby.Server) { g.Games = lobby.Games{{Type: "CTF", Maps: []string{"CTF-Citadel", "CTF-Maul"}}} })
		ann := s.page("Ann")
		bob := s.open(awkward, ann.fragment("#friends"), "")
		bob.Click("#invitations [data-send]")
		ann.Click(`[aria-label^="Accept"]`)
		ann.Click(`[aria-label^="Same team"]`)
		bob.WaitText("#friends .online", "Wants same team")

		ann.Click("#friend")
		bob.WaitText("#suggestions", "Ann has a match open")
		bob.Click("#suggestions button")
		bob.Click(`[data-key="CTF-Maul"]`)
		ann.WaitText("#vote", "CTF on CTF-Maul")
		ann.Do(chromedp.Reload())
		ann.Click("#start")
		ann.WaitText(".seats", "Not ready yet")
		bob.Click("#confirm")
		for _, p := range []*page{ann, bob} {
			p.Wait(`document.querySelector("#join")?.href === "ut2004://ut.example.org:7777"`)
			red, blue := p.Texts(".panel.red bdi"), p.Texts(".panel.blue bdi")
			if len(red) != 1 || !slices.Equal(slices.Sorted(slices.Values(append(red, blue...))), []string{awkward, "Ann"}) {
				s.t.Errorf("red %q, blue %q", red, blue)
			}
		}
		s.want("the map", s.game.Load().Running.Map, "CTF-Maul")

		s.MatchStored("Main", ranks.Result{
			ID: 0xabc, Map: "CTF-Maul", PlayedOut: true, TeamGame: true, TeamScores: [2]float64{1, 3}, Winner: balancer.Blue,
			Players: []ranks.Entry{{Name: "Ann"}, {Name: awkward}},
		})
		ann.WaitText("#match", "blue wins1 : 3")
		s.want("the match's page", ann.eval(`document.querySelector("#result").pathname`), "/matches/0000000000000abc")
		ann.Click("#rematch")
		bob.Click("#rematch")
		ann.WaitText("#match .kicker", "CTF-Citadel")
		ann.WaitText("#join", "Main")
	},
	"a ready check rings, notifies and drops who does not answer": func(s scene) {
		ann := s.open("Ann", "", `
				const start = OscillatorNode.prototype.start;
				OscillatorNode.prototype.start = function (at) { window.rang = true; start.call(this, at); };
				window.Notification = class {
					static permission = "default";
					static requestPermission() { this.permission = "granted"; }
					constructor(text) { window.notified = text; }
					close() {}
				};`)
		ann.search()
		s.guest("Bob").send(`{"type":"random","min":2,"max":4,"timeout_s":600}`)
		ann.WaitText(".countdown", "Starts in")
		s.advanceClock(30 * time.Second)
		ann.Wait(`window.rang && window.notified?.includes("ready") && document.title.startsWith("Are you ready?")`)
		s.advanceClock(lobby.ReadyTimeout)
		ann.WaitText("#notice", "did not answer")
		ann.waitGone("#confirm")
	},
	"a waiting player steps in": func(s scene) {
		ann, sub := s.page("Ann"), s.page("Sub")
		opponent := s.duel(ann)
		sub.search()
		opponent.send(`{"type":"cancel"}`)
		ann.WaitText("#left", "Opponent has left. 1 seat on offer")
		s.advanceClock(time.Second)
		sub.Click("#suggestions button")
		sub.WaitText("#join", "Main")
		ann.WaitText("#stage .pair", "Sub")
		ann.waitGone("#left")
	},
	"a link opens a private match until a boot": func(s scene) {
		host, link := s.privateMatch()
		bob := s.open("Bob", link, "")
		host.send(`{"type":"boot","player":%q}`, host.expectRoster("Host Bob").Players[1].ID)
		bob.WaitText("#notice", "taken you out")
		bob.eval(fmt.Sprintf("location.hash = %q", link))
		bob.WaitText("#notice", "No such match")
	},
	"with no address, the page says why there is no link": func(s scene) {
		s.setGame(func(g *lobby.Server) { g.Address = "" })
		ann := s.page("Ann")
		ann.WaitText("#no-link", "no server an address")
		s.duel(ann)
		ann.WaitText("#match", "no server an address")
	},
}
