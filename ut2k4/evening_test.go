package ut2k4_test

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

var bothLinks = []ut2k4.Link{ut2k4.WebAdmin, ut2k4.Bridge}

// evening is a simulated server, a real database and a sidecar between them, on synctest's clock.
type evening struct {
	*testing.T
	*sim.Server
	store   *ranks.Store
	opts    ut2k4.Options
	links   []ut2k4.Link
	calls   chan net.Conn
	sidecar *ut2k4.Sidecar
	stop    func()
	log     lockedBuffer
}

// scene is how an evening differs from a quiet CTF server that waits to be started.
type scene struct {
	links []ut2k4.Link
	game  func(*sim.Config)
	opts  func(*ut2k4.Options)
	// skills are the average scores of players with a rank.
	skills map[string]float64
}

func play(t *testing.T, s scene, script func(*evening)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		e := &evening{T: t, links: s.links, calls: make(chan net.Conn)}
		var err error
		if e.store, err = ranks.Open(filepath.Join(t.TempDir(), "ranks.db"), ranks.Options{}); err != nil {
			t.Fatal(err)
		}
		defer e.store.Close()
		rank(t, e.store, s.skills)

		cfg := sim.Config{Start: time.Now(), AdminPassword: "pw", Latency: 100 * time.Millisecond, Peaceful: true, HoldStart: true, Maps: sim.MapsOf(sim.CTF)}
		cfg.LogDir = t.TempDir()
		if slices.Contains(s.links, ut2k4.Bridge) {
			cfg.Bridge = sim.Bridge{Secret: "secret", Dial: e.dial}
		}
		if s.game != nil {
			s.game(&cfg)
		}
		e.Server = sim.New(cfg)
		defer e.Close()

		follower := &statslog.Follower{
			Dir: cfg.LogDir, Zone: time.Local, Poll: 2 * time.Second,
			Rules: func(string) statslog.Rules { return statslog.Rules{MinPlaySeconds: 60, MinMatchSeconds: 300} },
			Store: func(results []ranks.Result) error { _, err := e.store.Add(results...); return err },
		}
		ctx, cancel := context.WithCancel(t.Context())
		var following sync.WaitGroup
		following.Go(func() { follower.Run(ctx) })
		defer following.Wait()
		defer cancel()

		e.opts = ut2k4.Options{
			Name: "Main", Settings: balancer.DefaultSettings(), Ranking: e.store, BridgeSecret: "secret", Logs: follower.Live,
			Log: zerolog.New(&e.log).Level(zerolog.InfoLevel),
		}
		e.opts.Settings.Strategy = balancer.Snake
		if slices.Contains(s.links, ut2k4.WebAdmin) {
			e.opts.WebAdmin, _ = webadmin.New(webadmin.Options{URL: "http://127.0.0.1/ServerAdmin", Password: "pw", Transport: e.Server})
		}
		if s.opts != nil {
			s.opts(&e.opts)
		}
		e.start()
		defer func() { e.stop() }()
		e.wait(5)
		script(e)

		if stats := e.Stats(); stats.HumansKicked+stats.MovedMidMatch+stats.ChatLost+stats.IniWrites > 0 || stats.MaxInFlight > 1 {
			t.Errorf("the game was harmed: %+v", stats)
		}
	})
}

// overEachLink plays a script by WebAdmin alone, and by the bridge alone.
func overEachLink(t *testing.T, s scene, script func(*evening)) {
	t.Helper()
	for _, link := range bothLinks {
		s.links = []ut2k4.Link{link}
		t.Run(string(link), func(t *testing.T) { play(t, s, script) })
	}
}

// rank stores ten matches in which each player scores their skill.
func rank(t testing.TB, store *ranks.Store, skills map[string]float64) {
	t.Helper()
	var results []ranks.Result
	for name, skill := range skills {
		person := sim.Named(name)
		for range 10 {
			results = append(results, ranks.Result{
				ID: ranks.MatchID(len(results) + 1), GameType: "DM", Start: time.Now().Add(-time.Hour), Seconds: 600, PlayedOut: true,
				Players: []ranks.Entry{{Key: person.Key, Name: name, Counts: true, Score: skill, Seconds: 600}},
			})
		}
	}
	if _, err := store.Add(results...); err != nil {
		t.Fatal(err)
	}
}

func (e *evening) start() {
	if slices.Contains(e.links, ut2k4.Bridge) {
		e.opts.Bridge = &pipeListener{calls: e.calls, closed: make(chan struct{})}
	}
	e.sidecar = ut2k4.New(e.opts)
	ctx, cancel := context.WithCancel(e.Context())
	var running sync.WaitGroup
	running.Go(func() { e.sidecar.Run(ctx) })
	e.stop = func() { cancel(); running.Wait() }
}

func (e *evening) bridged() bool { return slices.Contains(e.links, ut2k4.Bridge) }

func (e *evening) wait(seconds int) {
	for range 2 * seconds {
		synctest.Wait()
		e.Advance(time.Second / 2)
		time.Sleep(time.Second / 2)
	}
	synctest.Wait()
}

// join connects people, who wish for red and blue in turn.
func (e *evening) join(names ...string) {
	for i, name := range names {
		e.Join(sim.Named(name), []sim.Team{sim.Red, sim.Blue}[i%2])
	}
}

// ask gives a command in the way that the link hears, and returns what the asker reads in the next five seconds.
func (e *evening) ask(name, command string) string {
	e.TakeEvents()
	if e.bridged() {
		e.Mutate(name, command)
	} else {
		e.Say(name, "!"+command)
	}
	e.wait(6)
	return e.heard(name)
}

// heard returns what the server has said or whispered to a player since the events were last taken.
func (e *evening) heard(name string) string {
	var lines []string
	for _, event := range e.TakeEvents() {
		if (event.Kind == sim.Told && event.Name == name) || (event.Kind == sim.Said && event.Name == "") {
			lines = append(lines, strings.TrimPrefix(event.Text, "[fairfrag] "))
		}
	}
	return strings.Join(lines, "\n")
}

// team lists a team's humans by name and its bots by difficulty.
func (e *evening) team(team sim.Team) string {
	var members []string
	for _, seat := range e.State().Roster {
		if seat.Team == team && seat.Bot {
			members = append(members, fmt.Sprint("bot", seat.Difficulty))
		} else if seat.Team == team {
			members = append(members, seat.Name)
		}
	}
	slices.Sort(members)
	return strings.Join(members, " ")
}

func (e *evening) teams() string { return e.team(sim.Red) + " | " + e.team(sim.Blue) }

func (e *evening) expect(got, want string) {
	e.Helper()
	if got != want {
		e.Errorf("got  %q\nwant %q", got, want)
	}
}

// expectTeams does not mind which side is red.
func (e *evening) expectTeams(one, other string) {
	e.Helper()
	if e.teams() != other+" | "+one {
		e.expect(e.teams(), one+" | "+other)
	}
}

func (e *evening) dial(ctx context.Context) (net.Conn, error) {
	mutator, sidecar := net.Pipe()
	select {
	case e.calls <- sidecar:
		return mutator, nil
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return nil, net.ErrClosed
}

type pipeListener struct {
	calls  chan net.Conn
	closed chan struct{}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.calls:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error   { close(l.closed); return nil }
func (l *pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

type lockedBuffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (l *lockedBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.Write(p)
}

func (l *lockedBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}
