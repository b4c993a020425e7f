package server

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
)

func newSmallFixture(t *testing.T, capacity int) *fixture {
	return newFixtureWith(t, rankstest.Open(t, rankstest.Community{}), capacity)
}

// dialFrom connects as if through a proxy on this machine, and waits until the server has taken the connection.
func (f *fixture) dialFrom(ip string) *peer {
	f.tb.Helper()
	p, status := dial(f.tb, f.url, http.Header{"X-Forwarded-For": {ip}})
	if p == nil {
		f.tb.Fatalf("%s gets status %d", ip, status)
	}
	p.send(`{"type":"census"}`)
	p.expectError("hello_first")
	return p
}

// searcherFrom is a guest who searches for a match that never fills.
func (f *fixture) searcherFrom(ip string) *peer {
	f.tb.Helper()
	p := f.dialFrom(ip)
	p.send(`{"type":"hello","name":"Searcher"}`)
	p.send(`{"type":"random","min":64,"max":64}`)
	p.expect("roster")
	return p
}

func (f *fixture) claimRank(p *peer, player ranks.PlayerID) {
	f.tb.Helper()
	p.send(`{"type":"claim"}`)
	f.check(f.Claim(p.expect("claim_code").Code, player))
}

// expectOpen fails if the server has closed the connection.
func (p *peer) expectOpen() {
	p.tb.Helper()
	p.send(`{"type":"census"}`)
	p.expect("census")
}

func TestIdleGuestGivesWayFirst(t *testing.T) {
	f := newSmallFixture(t, 3)
	claimed, idler, searcher := f.guest("Claimed"), f.guest("Idler"), f.searcherFrom("192.0.2.1")
	f.claimRank(claimed, 1)
	f.advanceClock(2 * idleAfter)
	f.guest("Newcomer")
	idler.expectError("idle")
	claimed.expectOpen()
	searcher.expectOpen()
}

func TestAddressThatFillsTheLobbyGivesWayToOthers(t *testing.T) {
	for name, connect := range map[string]func(*fixture, string) *peer{
		"searching guests": (*fixture).searcherFrom,
		"no hello":         (*fixture).dialFrom,
	} {
		t.Run(name, func(t *testing.T) {
			const hog, hogs = "192.0.2.1", 2 * connectionsPerAddressWhenFull
			f := newSmallFixture(t, hogs+1)
			var filling []*peer
			for range hogs {
				filling = append(filling, connect(f, hog))
			}
			others := []*peer{f.searcherFrom("198.51.100.0")}
			for i := 1; i <= 3; i++ {
				others = append(others, f.searcherFrom(fmt.Sprint("198.51.100.", i)))
				filling[hogs-i].expectError("idle")
			}
			if _, status := dial(t, f.url, http.Header{"X-Forwarded-For": {hog}}); status != http.StatusTooManyRequests {
				t.Errorf("the address that filled the lobby gets status %d", status)
			}
			for _, p := range others {
				p.expectOpen()
			}
		})
	}
}

func TestClaimedPlayerGetsInAndStaysWhateverTheAddresses(t *testing.T) {
	f := newSmallFixture(t, 3)
	claimed := f.guest("Claimed")
	f.claimRank(claimed, 1)
	claimed.conn.Close()
	f.waitOnline(0)
	for i := range 3 {
		f.searcherFrom(fmt.Sprint("192.0.2.", i))
	}
	claimed = f.reconnect(claimed)
	for i := range 3 {
		f.searcherFrom(fmt.Sprint("198.51.100.", i))
	}
	claimed.expectOpen()
	f.waitOnline(3)
}

func TestRequestThatOpensNoSocketClosesNobody(t *testing.T) {
	f := newSmallFixture(t, 1)
	idler := f.guest("Idler")
	f.advanceClock(2 * idleAfter)
	if _, status := dial(t, f.url, http.Header{"Origin": {"https://elsewhere.example"}}); status != http.StatusForbidden {
		t.Errorf("status %d", status)
	}
	idler.expectOpen()
}
