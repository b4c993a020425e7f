package discord_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/discord"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
)

const (
	host     = "http://127.0.0.1"
	mainHook = "/api/webhooks/1/secret-token"
)

// fixture is a store, a Poster and a mock of Discord, on a fake clock.
type fixture struct {
	*mock
	store  *ranks.Store
	config discord.Config
	view   atomic.Pointer[ut2k4.View]
	log    bytes.Buffer
	poster *discord.Poster
	stop   func()
	played int
}

func run(t *testing.T, test func(*testing.T, *fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		store, err := ranks.Open(filepath.Join(t.TempDir(), "ranks.db"), ranks.Options{Rules: &ranks.Rules{RankMinGames: 1}})
		if err != nil {
			t.Fatal(err)
		}
		defer store.Close()
		settings := discord.DefaultSettings()
		settings.WebhookURL = host + mainHook
		c := &fixture{mock: newMock(t), store: store, config: discord.Config{
			PageURL: "https://example.org/ranks/", Targets: []discord.Target{{Settings: settings}, {Server: "Main", Settings: settings}},
		}}
		c.start()
		defer func() {
			if c.stop(); strings.Contains(c.log.String(), "secret-token") {
				t.Errorf("the log gives the webhook away: %s", &c.log)
			}
		}()
		test(t, c)
	})
}

func (c *fixture) start() {
	views := func() []ut2k4.View {
		if v := c.view.Load(); v != nil {
			return []ut2k4.View{*v}
		}
		return nil
	}
	var err error
	c.poster, err = discord.New(discord.Options{
		Config: c.config, Store: c.store, Views: views,
		Transport: c.mock, Log: zerolog.New(&c.log),
	})
	if err != nil {
		c.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { c.poster.Run(ctx) })
	c.stop = func() { cancel(); running.Wait() }
}

func (c *fixture) restart() { c.stop(); c.start() }

// finishMatch stores a match of ten minutes that ended so long ago. Its map is CTF-Map1, then CTF-Map2, and so on.
func (c *fixture) finishMatch(server string, ago time.Duration, names ...string) {
	c.played++
	r := ranks.Result{
		ID: ranks.MatchID(c.played), Server: server, Map: fmt.Sprint("CTF-Map", c.played), GameType: "CTF",
		Start: time.Now().Add(-ago - 10*time.Minute), Seconds: 600,
		PlayedOut: true, TeamGame: true, TeamScores: [2]float64{1, 3}, Winner: balancer.Blue,
	}
	for i, name := range append(names, "Ann", "Bob") {
		r.Players = append(r.Players, ranks.Entry{Key: name, Name: name, Counts: true, Team: balancer.TeamAt(i % 2), Score: float64(i), Seconds: 600})
	}
	if _, err := c.store.Add(r); err != nil {
		c.t.Fatal(err)
	}
	before := time.Now()
	if c.poster.MatchStored(server, r); time.Since(before) > 0 {
		c.t.Error("storing a match waited for Discord")
	}
}

func (c *fixture) showPlayers(names ...string) {
	v := ut2k4.View{Name: "Main", Address: "ut.example.org:7777", Phase: ut2k4.Playing, Map: "CTF-Maul", Players: []ut2k4.Seat{{Name: "Gorge", Bot: true}}}
	for i, name := range names {
		v.Players = append(v.Players, ut2k4.Seat{Name: name, Team: balancer.TeamAt(i % 2)})
	}
	c.view.Store(&v)
	time.Sleep(time.Minute)
}

func (c *fixture) want(n int, text string) {
	c.t.Helper()
	if got := c.messagesWith(mainHook, text); len(got) != n {
		c.t.Errorf("%d messages hold %q, want %d, of %q", len(got), text, n, c.messagesWith(mainHook, ""))
	}
}

func TestAMatchIsPostedWithItsLinkAndHistoryIsNot(t *testing.T) {
	run(t, func(_ *testing.T, c *fixture) {
		c.finishMatch("Main", time.Hour) // before posting was switched on
		c.finishMatch("Main", 0)
		time.Sleep(2 * time.Second)
		c.stop()
		time.Sleep(30 * time.Hour)
		c.start()
		c.finishMatch("Main", 29*time.Hour)
		c.finishMatch("Main", time.Hour) // while fairfrag was stopped
		time.Sleep(time.Minute)
		c.want(1, "Blue wins 3:1 on CTF-Map2 https://example.org/ranks/matches/0000000000000002")
		c.want(1, "CTF-Map4")
		c.want(2, "")
	})
}

func TestEveryMatchIsPostedOnceAndInOrderWhenDiscordIsBack(t *testing.T) {
	for name, fault := range map[string]http.HandlerFunc{
		"429": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"retry_after":7.5}`, http.StatusTooManyRequests)
		},
		"500":     func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "<html>", http.StatusInternalServerError) },
		"nothing": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(t *testing.T, c *fixture) {
				c.setFault(fault)
				for range 5 {
					c.finishMatch("Main", 0)
					time.Sleep(3 * time.Minute)
					c.restart()
				}
				c.setFault(nil)
				time.Sleep(time.Minute)
				c.restart()
				time.Sleep(time.Minute)
				c.want(5, "")
				for i, text := range c.messagesWith(mainHook, "") {
					if !strings.Contains(text, fmt.Sprint("CTF-Map", i+1)) {
						t.Errorf("message %d is %s", i+1, text)
					}
				}
			})
		})
	}
}

func TestDiscordsLimitsOnRateAreKept(t *testing.T) {
	for name, answer := range map[string]http.HandlerFunc{
		"in the body": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"retry_after":64.57}`, http.StatusTooManyRequests)
		},
		"in a header": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "65")
			w.WriteHeader(http.StatusTooManyRequests)
		},
		"ahead of time": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-RateLimit-Remaining", "0")
			w.Header().Set("X-RateLimit-Reset-After", "64.57")
		},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(t *testing.T, c *fixture) {
				c.setFault(answer)
				c.finishMatch("Main", 0)
				c.finishMatch("Main", 0)
				time.Sleep(100 * time.Second)
				if at := c.requestTimes(); len(at) != 2 || at[1].Sub(at[0]) < 64570*time.Millisecond {
					t.Errorf("requests at %v", at)
				}
			})
		})
	}
}

func TestADeletedWebhookIsLeftAloneAndItsPostsFollowTheNewOne(t *testing.T) {
	run(t, func(t *testing.T, c *fixture) {
		c.setFault(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, `{"code":10015}`, http.StatusNotFound) })
		c.finishMatch("Main", 0)
		c.showPlayers("Ann")
		if n := len(c.requestTimes()); n != 1 {
			t.Errorf("%d requests to a webhook that is gone", n)
		}
		c.setFault(nil)
		own := discord.DefaultSettings()
		own.WebhookURL = host + "/new?thread_id=5"
		c.poster.Configure(discord.Config{Targets: []discord.Target{{Server: "Main", Settings: own}}})
		c.finishMatch("Another", 0)
		time.Sleep(time.Minute)
		if got := c.messagesWith("/new", "CTF-Map"); len(got) != 1 || !strings.Contains(got[0], "CTF-Map1") {
			t.Errorf("the new webhook got %q", got)
		}
	})
}

func TestAPostUnderWayAtAKillIsNotRepeated(t *testing.T) {
	run(t, func(t *testing.T, c *fixture) {
		bucket, atKill := c.store.Bucket("discord"), map[string][]byte{}
		c.setFault(func(http.ResponseWriter, *http.Request) {
			if err := bucket.Each(func(key string, value []byte) error { atKill[key] = bytes.Clone(value); return nil }); err != nil {
				t.Error(err)
			}
		})
		c.finishMatch("Main", 0)
		time.Sleep(time.Minute)
		c.stop()
		if err := bucket.Write(atKill); err != nil {
			t.Fatal(err)
		}
		c.start()
		time.Sleep(time.Minute)
		if n := len(c.requestTimes()); n != 1 {
			t.Errorf("%d requests", n)
		}
	})
}

func TestNamesStayTextAndHiddenPlayersHidden(t *testing.T) {
	run(t, func(t *testing.T, c *fixture) {
		c.setFault(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
		c.finishMatch("Main", 0, "Shy", "@everyone", "[a](http://b.c)", "**x**_`|~", "<@1>:tada:")
		found, err := c.store.Find("Shy")
		if err != nil {
			t.Fatal(err)
		}
		if err := c.store.Hide(found[0].ID); err != nil {
			t.Fatal(err)
		}
		c.setFault(nil)
		var crowd []string
		for i := range 64 {
			crowd = append(crowd, fmt.Sprint(strings.Repeat("*", 60), i))
		}
		c.finishMatch("Main", 0, crowd...)
		c.showPlayers(crowd...)
		c.want(0, "Shy")
		for _, text := range []string{"*hidden*", `\@everyone`, `\[a\](http\:\/\/b.c)`, "\\*\\*x\\*\\*\\_\\`\\|\\~", `\<\@1\>\:tada\:`} {
			c.want(1, text)
		}
		c.want(2, "…")
	})
}

func TestOneListOfWhoIsPlayingIsKeptUpToDate(t *testing.T) {
	run(t, func(t *testing.T, c *fixture) {
		c.showPlayers()
		c.want(1, "is empty")
		c.showPlayers("Ann", "Bob", "")
		c.want(1, "Red: *hidden*, Ann\nBlue: Bob")
		c.want(0, "Gorge")
		if n := len(c.requestTimes()); n != 2 {
			t.Errorf("%d requests for two line-ups", n)
		}
		c.stop()
		c.want(1, "paused")
		c.start()
		c.showPlayers("Cy")
		c.want(1, "Cy")
		c.want(1, "")
		c.deleteAll(mainHook)
		c.showPlayers("Dee")
		c.want(1, "Dee")
	})
}

func TestAnnouncementsAreMadeOnce(t *testing.T) {
	run(t, func(_ *testing.T, c *fixture) {
		four := []string{"Ann", "Bob", "Cy", "Dee"}
		c.finishMatch("Main", 0)
		for range 3 { // map changes and restarts
			c.showPlayers(four[:3]...)
			c.showPlayers(four...)
			c.poster.PickupOpened(discord.Pickup{Players: 1, Needed: 6})
			time.Sleep(time.Minute)
			c.restart()
		}
		c.want(1, "Main is filling up")
		c.want(1, "1 of the 6 players")
		c.want(0, "Last week")

		c.showPlayers()
		c.stop()
		time.Sleep(60 * time.Hour) // the fake clock starts on a Saturday
		for range 2 {
			c.start()
			c.showPlayers(four...)
			c.stop()
		}
		c.want(2, "Main is filling up")
		c.want(1, "?period=1999-W52 `1` Bob")
	})
}

func TestEachKindCanBeSwitchedOff(t *testing.T) {
	run(t, func(_ *testing.T, c *fixture) {
		time.Sleep(time.Minute)
		c.stop()
		time.Sleep(7 * 24 * time.Hour)
		c.config.Targets = []discord.Target{{Settings: discord.Settings{WebhookURL: host + mainHook, FillingPlayers: 1}}}
		c.start()
		c.finishMatch("Main", 0)
		c.poster.PickupOpened(discord.Pickup{Players: 1, Needed: 6})
		c.showPlayers("Ann")
		c.want(0, "")
	})
}

func TestAPostThatCannotBeReadIsLoggedAndHoldsUpNoOther(t *testing.T) {
	run(t, func(t *testing.T, c *fixture) {
		c.stop()
		saved := `{"outbox":[{"number":1,"expires":"2001-01-01T00:00:00Z","week":"no such week"}],"last_post":1}`
		if err := c.store.Bucket("discord").Write(map[string][]byte{"state": []byte(saved)}); err != nil {
			t.Fatal(err)
		}
		c.start()
		c.finishMatch("Main", 0)
		time.Sleep(time.Minute)
		c.stop()
		c.want(1, "CTF-Map1")
		if n := strings.Count(c.log.String(), "cannot be read"); n != 1 {
			t.Errorf("logged %d times: %s", n, &c.log)
		}
	})
}
