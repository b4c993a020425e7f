package ut2k4_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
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

// raceDetector is true under -race, which makes the long simulations several times slower.
// They are then cut short: running the same code for longer finds no more races.
var raceDetector bool

var countingRules = statslog.Rules{MinPlaySeconds: 60, MinMatchSeconds: 300}

// env is a simulated server, a real database and a sidecar between them, on synctest's clock.
type env struct {
	*testing.T
	*sim.Server
	store   *ranks.Store
	opts    ut2k4.Options
	links   []ut2k4.Link
	calls   chan net.Conn
	delay   time.Duration
	sidecar *ut2k4.Sidecar
	stop    func()
	log     lockedBuffer
}

// setup is how a test's env differs from a quiet CTF server that waits to be started.
type setup struct {
	links []ut2k4.Link
	game  func(*sim.Config)
	opts  func(*ut2k4.Options)
	// skills are the average scores of players with a rank.
	skills map[string]float64
	// history is stored before the test begins.
	history []ranks.Result
	// logPoll is how often the logs are read, by default every 2 seconds.
	logPoll time.Duration
	// delay is how long a line takes over the bridge, in each direction.
	delay time.Duration
}

// play runs a script in a new env, and then checks that the sidecar did the game no harm.
func play(t *testing.T, s setup, script func(*env)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(2 * s.delay) // lets the bridge's last lines arrive
		e := &env{T: t, links: s.links, delay: s.delay, calls: make(chan net.Conn)}
		var err error
		if e.store, err = ranks.Open(filepath.Join(t.TempDir(), "ranks.db"), ranks.Options{}); err != nil {
			t.Fatal(err)
		}
		defer e.store.Close()
		if _, err := e.store.Add(append(rankedResults(s.skills), s.history...)...); err != nil {
			t.Fatal(err)
		}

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
			Dir: cfg.LogDir, Zone: time.Local, Poll: cmp.Or(s.logPoll, 2*time.Second),
			Rules: func(string) statslog.Rules { return countingRules },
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
		e.opts.Settings.Strategy, e.opts.Settings.Midmatch = balancer.Snake, balancer.MidmatchOff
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

		stats := e.Stats()
		if e.opts.Settings.Midmatch != balancer.MidmatchOff {
			stats.MovedMidMatch = 0
		}
		if stats.HumansKicked+stats.MovedMidMatch+stats.MovedInPlay+stats.PointsLost+stats.ChatLost+stats.IniWrites > 0 || stats.MaxInFlight > 1 {
			t.Errorf("the game was harmed: %+v", stats)
		}
	})
}

// overEachLink plays a script by WebAdmin alone, and by the bridge alone.
func overEachLink(t *testing.T, s setup, script func(*env)) {
	t.Helper()
	for _, link := range bothLinks {
		s.links = []ut2k4.Link{link}
		t.Run(string(link), func(t *testing.T) { play(t, s, script) })
	}
}

// rankedResults returns ten deathmatches in which each player scores their skill, which gives them a rating to match.
func rankedResults(skills map[string]float64) (results []ranks.Result) {
	for names := range slices.Chunk(slices.Sorted(maps.Keys(skills)), 16) {
		for range 10 {
			r := ranks.Result{ID: ranks.MatchID(len(results) + 1), GameType: "DM", Start: time.Now().Add(-time.Hour), Seconds: 600, PlayedOut: true}
			for _, name := range names {
				r.Players = append(r.Players, ranks.Entry{Key: sim.Named(name).Key, Name: name, Counts: true, Score: skills[name], Seconds: 600})
			}
			results = append(results, r)
		}
	}
	return results
}

func (e *env) start() {
	if slices.Contains(e.links, ut2k4.Bridge) {
		e.opts.Bridge = &pipeListener{calls: e.calls, closed: make(chan struct{})}
	}
	e.sidecar = ut2k4.New(e.opts)
	ctx, cancel := context.WithCancel(e.Context())
	var running sync.WaitGroup
	running.Go(func() { e.sidecar.Run(ctx) })
	e.stop = func() { cancel(); running.Wait() }
}

func (e *env) bridged() bool { return slices.Contains(e.links, ut2k4.Bridge) }

// wait advances the game and the clock, in steps short enough for the sidecar to react in between.
func (e *env) wait(seconds int) {
	for range 2 * seconds {
		synctest.Wait()
		e.Advance(time.Second / 2)
		time.Sleep(time.Second / 2)
	}
	synctest.Wait()
}

// waitOneStep is wait(1) in one step, for long runs.
func (e *env) waitOneStep() {
	e.Advance(time.Second)
	time.Sleep(time.Second)
	synctest.Wait()
}

// join connects people, who ask for red and blue in turn.
func (e *env) join(names ...string) {
	for i, name := range names {
		e.Join(sim.Named(name), []sim.Team{sim.Red, sim.Blue}[i%2])
	}
}

// ask gives a command in the way that the link hears, and returns what the asker reads in the next five seconds.
func (e *env) ask(name, command string) string {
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
func (e *env) heard(name string) string {
	var lines []string
	for _, event := range e.TakeEvents() {
		if (event.Kind == sim.Told && event.Name == name) || (event.Kind == sim.Said && event.Name == "") {
			lines = append(lines, strings.TrimPrefix(event.Text, "[fairfrag] "))
		}
	}
	return strings.Join(lines, "\n")
}

// team lists a team's humans by name and its bots by difficulty.
func (e *env) team(team sim.Team) string {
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

func (e *env) teams() string { return e.team(sim.Red) + " | " + e.team(sim.Blue) }

func (e *env) expect(got, want string) {
	e.Helper()
	if got != want {
		e.Errorf("got  %q\nwant %q", got, want)
	}
}

// expectTeams does not mind which side is red.
func (e *env) expectTeams(one, other string) {
	e.Helper()
	if e.teams() != other+" | "+one {
		e.expect(e.teams(), one+" | "+other)
	}
}

func (e *env) dial(ctx context.Context) (net.Conn, error) {
	mutator, sidecar := net.Pipe()
	if e.delay > 0 {
		near, far := net.Pipe()
		go copyDelayed(sidecar, near, e.delay)
		go copyDelayed(near, sidecar, e.delay)
		sidecar = far
	}
	select {
	case e.calls <- sidecar:
		return mutator, nil
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
	return nil, net.ErrClosed
}

// copyDelayed copies from one connection to another, with everything arriving later by delay.
func copyDelayed(from, to net.Conn, delay time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1024)
	go func() {
		defer close(packets)
		for buffer := make([]byte, 4096); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			packets <- packet{slices.Clone(buffer[:n]), time.Now().Add(delay)}
		}
	}()
	defer to.Close()
	for p := range packets {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data) // the reader ends when either end hangs up
	}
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

// consents records, by name, who has agreed to be moved in this match and who has been.
type consents map[string]consent

type consent struct{ asked, agreed, declined, moved bool }

// check fails the test if an event breaks a promise to a player, and reports whether it is a switch in mid-match.
func (c consents) check(e *env, event sim.Event) (switched bool) {
	e.Helper()
	was := c[event.Name]
	switch word := strings.TrimPrefix(event.Text, "!"); {
	case event.Kind == sim.MapLoaded:
		clear(c)
		return false
	case event.Kind == sim.Joined: // the mutator knows people by their connection
		was = consent{}
	case event.Kind == sim.Renamed:
		c[event.Text] = was
		was = consent{}
	case (event.Kind == sim.Said || event.Kind == sim.Mutated) && word == "yes":
		was.agreed = true
	case event.Kind == sim.Asked:
		if was.declined && event.Name != "Player" { // several people can have that name
			e.Errorf("%s was asked again after a no", event.Name)
		}
		was.asked = true
	case event.Kind == sim.Said && word == "no":
		was.declined = was.asked
	case event.Kind == sim.Shown && strings.HasPrefix(event.Text, "You now play for"):
		if was.moved || !was.agreed && e.opts.Settings.Midmatch != balancer.MidmatchAuto {
			e.Errorf("%s was moved in mid-match: %+v", event.Name, was)
		}
		was.moved, switched = true, true
	}
	c[event.Name] = was
	return switched
}
