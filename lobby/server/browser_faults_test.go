package server

import (
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/fairfrag/fairfrag/lobby"
)

// networkScenes cut, stall and close the connection.
var networkScenes = map[string]func(scene){
	"a cut of 25 seconds loses nobody their place": func(s scene) {
		// The page's timers run fast through its first 25 seconds offline, and the longest of them is noted.
		ann := s.open("Ann", "", `{
				const realTimeout = setTimeout;
				Object.assign(window, {offlineMs: 0, longestMs: 0});
				window.setTimeout = (action, ms) => {
					if (offlineMs >= 25000 || document.querySelector("#offline")?.hidden !== false) return realTimeout(action, ms);
					return realTimeout(() => { offlineMs += ms; longestMs = Math.max(longestMs, ms); action(); }, ms / 10);
				};
			}`)
		ann.search()
		ann.Cut()
		s.waitOnline(0)
		ann.Wait("offlineMs >= 25000")
		s.want("tries at most five seconds apart", ann.eval("longestMs <= 5000"), "true")
		s.advanceClock(30 * time.Second)
		ann.Restore()
		s.waitOnline(1)
		s.guest("Bob").send(`{"type":"random","min":2,"max":4}`)
		ann.WaitText(".seats", "Bob")
	},
	"a host who switches apps gets longer": func(s scene) {
		host := s.page("Host")
		s.room(host, "Guest")
		host.Cut()
		s.waitOnline(1)
		s.advanceClock(lobby.HostGrace - time.Second)
		host.Restore()
		s.waitOnline(2)
		host.rename("Back")
		host.WaitText(".seats", "Guest")
	},
	"a connection that dies silently is noticed and made again": func(s scene) {
		ann := s.page("Ann")
		ann.search()
		ann.Stall()
		ann.eval("skipTime(12000)")
		s.want("the page is offline", ann.eval(`!document.querySelector("#offline").hidden`), "true")
		time.Sleep(time.Second) // so that the first attempt to reconnect stalls too
		ann.Restore()
		ann.eval("skipTime(5000)")
		s.guest("Bob").send(`{"type":"random","min":2,"max":4}`)
		ann.WaitText(".seats", "Bob")
	},
	"a closed tab is matched with nobody": func(s scene) {
		ann := s.page("Ann")
		ann.search()
		// A slow browser can run a page for a while between hiding it and freezing it.
		ann.eval(`(() => {
			window.dials = 0;
			window.WebSocket = class extends WebSocket { constructor(address) { super(address); dials++; } };
			dispatchEvent(new Event("pagehide"));
			document.dispatchEvent(new Event("visibilitychange"));
			skipTime(10000);
		})()`)
		s.want("connections made by a hidden page", ann.eval("dials"), "0")
		ann.Do(chromedp.Navigate("about:blank"))
		s.waitOnline(0)
		bob := s.guest("Bob")
		bob.send(`{"type":"random","min":2,"max":2}`)
		s.want("Bob's roster", names(bob.expect("roster").Players), "Bob")
	},
	"a look at the ranks keeps the place, or is told that it has not": func(s scene) {
		ann := s.page("Ann")
		visitRanks := func(d time.Duration, others int) {
			ann.Do(chromedp.Navigate(ann.URL() + "/"))
			s.waitOnline(others)
			s.advanceClock(d)
			ann.eval("history.back()") // which may bring the page back as it was, with no load to wait for
		}
		ann.search()
		visitRanks(33*time.Second, 0)
		s.waitOnline(1)
		ann.rename("Anne")
		ann.WaitText("#search", "Anne")
		visitRanks(lobby.Grace, 0)
		ann.WaitText("#notice", "lost your place")
		ann.Do(chromedp.Reload()) // chromedp cannot click in a page that was brought back
		s.duel(ann)
		visitRanks(2*time.Minute, 1)
		s.waitOnline(2)
		ann.rename("Annie")
		ann.WaitText("#join", "Main")
	},
}

// inputScenes try double taps, the focus, links and reloads.
var inputScenes = map[string]func(scene){
	"the focus stays on Start when someone arrives, and a double tap on Boot boots one": func(s scene) {
		host := s.page("Host")
		host.Do(chromedp.EmulateViewport(375, 700))
		enter := s.room(host)
		host.Do(chromedp.Focus(chromedp.CSS("#start")))
		for _, name := range []string{"First", "Second"} {
			enter(name)
			s.want("the focus", host.eval("document.activeElement.id"), "start")
		}
		host.doubleTap(`[aria-label="Boot: First"]`, func() { host.waitGone(`[aria-label="Boot: First"]`) })
		host.rename("Done")
		s.want("seats", len(host.Texts(".seats li")), 2)
	},
	"a double tap on Accept accepts one": func(s scene) {
		ann := s.page("Ann")
		for _, name := range []string{"First", "Second"} {
			s.guest(name).send(`{"type":"befriend","player":%q}`, strings.TrimPrefix(ann.fragment("#friends"), "#friend="))
			ann.WaitText("#invitations", name)
		}
		ann.doubleTap(`[aria-label="Accept: First"]`, func() { ann.WaitText("#friends", "First") })
		ann.rename("Done")
		s.want("friends", len(ann.Texts("#friends li")), 1)
	},
	"a double tap on Stop only stops": func(s scene) {
		ann := s.page("Ann")
		ann.search()
		ann.doubleTap("#stop", func() {
			ann.waitGone("#stop")
			ann.eval(`document.querySelector("#random button").style = "position: fixed; inset: 0; z-index: 9", document.querySelector("#random").style.clipPath = "none"`)
		})
		ann.rename("Done")
		s.want("the stage", ann.Texts("#stage")[0], "")
	},
	"an invitation during a search is an offer to switch": func(s scene) {
		host, link := s.privateMatch()
		ann := s.page("Ann")
		ann.search()
		ann.Do(chromedp.Navigate(ann.URL()+"/"), chromedp.Navigate(ann.URL()+"/lobby"+link))
		ann.WaitText("#invitations", "You have opened an invitation")
		ann.WaitText("#search", "Ann")
		ann.Click("#invitations [data-send]")
		host.expectRoster("Host Ann")
	},
	"an invitation can be declined, and a friend's request is seen on a phone": func(s scene) {
		ann, host := s.page("Ann"), s.guest("Host")
		id := strings.TrimPrefix(ann.fragment("#friends"), "#friend=")
		ann.Do(chromedp.EmulateViewport(375, 600))
		ann.eval("scrollTo(0, 9999)")
		host.send(`{"type":"befriend","player":%q}`, id)
		ann.WaitText("#invitations", "wants to be your friend")
		s.want("on screen", ann.eval(`(box => scrollY > 0 && box.top >= 0 && box.bottom <= innerHeight)(document.querySelector("#invitations").getBoundingClientRect())`), "true")
		host.send(`{"type":"private","how":"create","invite":[%q]}`, id)
		host.expect("invitees")
		ann.Click(`[data-send*="decline"]`)
		s.want("invitees", len(host.expect("invitees").Players), 0)
	},
	"a started match shows new names and a claim made after a reload, and is told when it loses its server": func(s scene) {
		ann := s.page("Ann")
		s.duel(ann).send(`{"type":"rename","name":"Rival"}`)
		ann.WaitText("#stage .pair", "Rival")
		ann.Click("#claim")
		ann.WaitText(".code", "!claim ")
		ann.Do(chromedp.Reload())
		claimed := s.claim(ann)
		for _, where := range []string{"#self", "#stage .pair"} {
			ann.WaitText(where, "plays as "+claimed.Name+"Rank 1")
		}

		ann.WaitText("#join", "Main")
		s.play(s.guest("Cy"), s.guest("Di"))
		s.advanceClock(lobby.HandOverAfter)
		ann.WaitText("#match", "gone to another match")
		ann.waitGone("#join")
	},
	"a wrong range of ranks is refused in words, also with storage blocked": func(s scene) {
		ann := s.open("Ann", "", `for (const area of ["localStorage", "sessionStorage"]) {
				Object.defineProperty(window, area, {get() { throw new DOMException("denied", "SecurityError"); }});
			}`)
		ann.Click("#random summary")
		ann.Type(`[name="rank_min"]`, "50")
		ann.Type(`[name="rank_max"]`, "5\r")
		ann.WaitText("#notice", "from the lower number to the higher")
		ann.Click("#private")
		ann.WaitText(".seats", "Ann")
		ann.Cut()
		s.waitOnline(0)
		ann.Restore()
		s.waitOnline(1)
		ann.rename("Anne")
		ann.WaitText(".seats", "Anne")
	},
}
