package daemon_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/control"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/sim/filehost"
)

var cutsWanted = flag.Int64("cuts", 5, "TestAnEveningOnARentedServer: how often each link is cut, at least")

// cutter breaks a link's connections in the middle of one write in every so many, while it is on.
type cutter struct {
	every int
	on    atomic.Bool
	cuts  atomic.Int64
}

func (c *cutter) wrap(conn net.Conn) net.Conn { return cutConn{conn, c} }

type cutConn struct {
	net.Conn
	*cutter
}

func (c cutConn) Write(p []byte) (int, error) {
	if !c.on.Load() || rand.N(c.every) > 0 {
		return c.Conn.Write(p)
	}
	c.cuts.Add(1)
	n, _ := c.Conn.Write(p[:rand.N(len(p)+1)])
	c.Close()
	return n, net.ErrClosed
}

type cutListener struct {
	net.Listener
	*cutter
}

func (l cutListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return l.wrap(conn), nil
}

func TestAnEveningOnARentedServer(t *testing.T) {
	for _, scheme := range []string{"sftp", "ftp"} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			playRented(t, scheme)
		})
	}
}

func playRented(t *testing.T, scheme string) {
	logs, webAdmin, bridge := &cutter{every: 25}, &cutter{every: 3}, &cutter{every: 15}
	links, dir := []*cutter{logs, webAdmin, bridge}, t.TempDir()
	host, err := filehost.Start(filehost.Config{Dir: dir, Scheme: scheme, User: "ut", Password: "pw", NoMLSD: true, Wrap: logs.wrap})
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	admin := httptest.NewUnstartedServer(nil)
	defer admin.Close()
	cfg := configure(t, config.Server{
		Name: "Rented", LogURL: host.URL(), LogPassword: "pw", LogHostKey: host.HostKey(),
		WebAdminURL: "http://" + admin.Listener.Addr().String() + "/ServerAdmin", WebAdminPassword: "pw", BridgeListen: "127.0.0.1:0", BridgeSecret: "secret",
	})
	d := start(t, cfg)
	game := sim.New(sim.Config{
		Seed: 1, Start: time.Now().AddDate(0, 0, -7), Crowd: 10, AdminPassword: "pw", Maps: sim.MapsOf(sim.CTF, sim.TeamDeathmatch),
		Rules: sim.Rules{TimeLimit: 6}, Logs: sim.Logs{LogDir: dir, Buffered: true},
		Bridge: sim.Bridge{Secret: "secret", Dial: func(ctx context.Context) (net.Conn, error) {
			conn, err := sim.DialTCP(d.BridgeAddr(0).String())(ctx)
			if err != nil {
				return nil, err
			}
			return bridge.wrap(conn), nil
		}},
	})
	admin.Listener, admin.Config.Handler = cutListener{admin.Listener, webAdmin}, game
	admin.Start()

	var played []sim.Match
	for deadline, cutting := time.Now().Add(time.Minute+time.Duration(*cutsWanted)*15*time.Second), true; cutting || len(played) < 2; {
		if time.Now().After(deadline) {
			t.Fatalf("only %d, %d and %d cuts in %d matches", logs.cuts.Load(), webAdmin.cuts.Load(), bridge.cuts.Load(), len(played))
		}
		cutting = false
		for _, link := range links {
			link.on.Store(true)
			cutting = cutting || link.cuts.Load() < *cutsWanted
		}
		game.Advance(2 * time.Second)
		game.TakeEvents()
		played = append(played, game.TakeMatches()...)
		time.Sleep(20 * time.Millisecond)
	}
	logs.on.Store(false)
	game.EndMatch()
	played = append(played, game.TakeMatches()...)
	if err := game.Close(); err != nil {
		t.Fatal(err)
	}

	var differences []string
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		if differences = compareTotals(t, cfg, played); len(differences) == 0 {
			break
		}
	}
	if stats := game.Stats(); len(differences) > 0 || host.Refused.Load() > 0 || stats.HumansKicked > 0 {
		t.Errorf("%d requests to write; %d humans kicked; totals: %q", host.Refused.Load(), stats.HumansKicked, differences)
	}
	t.Logf("%d matches; logs cut %d times, WebAdmin %d, the bridge %d", len(played), logs.cuts.Load(), webAdmin.cuts.Load(), bridge.cuts.Load())
}

// compareTotals lists the players whose games or points are not the scoreboards'.
func compareTotals(t *testing.T, cfg config.Config, played []sim.Match) (differences []string) {
	ranking, err := control.Open(cfg.Database, control.Read, ranks.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer ranking.Close()
	got := map[string]sim.Total{}
	err = ranking.Each(func(r ranks.Result, _ []ranks.PlayerID) error {
		for _, e := range r.Players {
			if e.Counts {
				got[e.Key] = sim.Total{Games: got[e.Key].Games + 1, Points: got[e.Key].Points + e.Score}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	// The stock log has whole seconds, so a stay of just min_play_seconds can go either way.
	fewest, most := sim.Totals(played, cfg.Balance.MinPlaySeconds+1, 0), sim.Totals(played, cfg.Balance.MinPlaySeconds-1, 0)
	for key, want := range most {
		same := func(want sim.Total) bool {
			return got[key].Games == want.Games && math.Abs(got[key].Points-want.Points) <= want.Rounding+1e-6
		}
		if !same(want) && !same(fewest[key]) {
			differences = append(differences, fmt.Sprintf("%+v, not %+v", got[key], want))
		}
	}
	return differences
}
