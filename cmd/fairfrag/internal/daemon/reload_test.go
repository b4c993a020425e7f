package daemon_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

func TestAReloadChangesPagesBotsAndDiscord(t *testing.T) {
	posts := make(chan string, 100)
	webhook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posts <- string(body)
	}))
	t.Cleanup(webhook.Close)

	logs := t.TempDir()
	if _, err := (sim.History{Seed: 1, Matches: 3}).Write(logs); err != nil {
		t.Fatal(err)
	}
	cfg := configure(t, config.Server{Name: "Main", LogDir: logs, BridgeListen: "127.0.0.1:0", BridgeSecret: "secret"})
	d := start(t, cfg)
	game := sim.New(sim.Config{
		Now: time.Now, Logs: sim.Logs{LogDir: logs}, Bridge: sim.Bridge{Secret: "secret", Dial: sim.DialTCP(d.BridgeAddr(0).String())},
	})
	defer game.Close()
	play := func() { game.Advance(time.Second) }
	game.Join(sim.Named("Ann"), sim.Red)
	await(t, d, "/metrics", `fairfrag_bot_orders_total{server="Main"} 1`, play)

	next := cfg
	next.Servers = slices.Clone(cfg.Servers)
	next.Web.Title, next.Web.PublicURL, next.Web.Listen = "Our ranks", "https://example.org", "127.0.0.1:1"
	next.Balance.PlayerRankMinGames = 7
	next.Servers[0].Balance.MinPlayersPerTeam = 3
	next.Servers[0].Discord.WebhookURL, next.Servers[0].Discord.Matches = webhook.URL, true
	if needRestart, err := d.Reload(next); err != nil || !slices.Equal(needRestart, []string{"web.listen"}) {
		t.Fatalf("got %v, %v", needRestart, err)
	}
	await(t, d, "/", "Our ranks", play)
	await(t, d, "/api/overview", `"rank_min_games":7`, play)
	await(t, d, "/metrics", `fairfrag_bots{server="Main"} 5`, play)

	game.Advance(time.Minute)
	game.EndMatch()
	select {
	case post := <-posts:
		if !strings.Contains(post, "Ann") || !strings.Contains(post, "https://example.org/matches/") {
			t.Errorf("posted %s", post)
		}
	case <-time.After(time.Minute):
		t.Error("the match was not posted")
	}
}
