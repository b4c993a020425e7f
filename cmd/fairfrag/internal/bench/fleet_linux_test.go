package bench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// fleet is the servers of one configuration. Each has a log folder of its own; one in five has WebAdmin, and the rest the bridge.
type fleet struct {
	install
	pages   string
	bridges []string
	admins  [fleetSize]atomic.Pointer[sim.Server]
	games   []*game
}

func onWebAdmin(server int) bool { return server%5 == 0 }

func (f *fleet) logDir(server int) string { return f.path(fmt.Sprint("logs", server)) }

// newFleet writes the configuration.
func newFleet(in install) *fleet {
	f := &fleet{install: in}
	admins := map[int]string{}
	for i := range fleetSize {
		if onWebAdmin(i) {
			admins[i] = f.serveWebAdmin(i)
		}
	}
	addresses := in.freeAddresses(fleetSize + 1)
	f.pages, f.bridges = addresses[fleetSize], addresses[:fleetSize]
	config := fmt.Sprintf("database = %q\n[web]\nlisten = %q\n", filepath.Join(in.TempDir(), "fairfrag.db"), f.pages)
	for i := range fleetSize {
		in.check(os.MkdirAll(f.logDir(i), 0o700))
		config += fmt.Sprintf("[[server]]\nname = 'Server %d'\naddress = '127.0.0.1:%d'\nlog_dir = %q\n", i, gamePort(i), f.logDir(i))
		if onWebAdmin(i) {
			config += fmt.Sprintf("webadmin_url = %q\nwebadmin_user = 'admin'\nwebadmin_password = %q\n", admins[i], secret)
		} else {
			config += fmt.Sprintf("bridge_listen = %q\nbridge_secret = %q\n", f.bridges[i], secret)
		}
	}
	in.write("config.toml", config)
	return f
}

// serveWebAdmin returns the URL of a server's WebAdmin, which stays the same when its simulated game is replaced.
func (f *fleet) serveWebAdmin(server int) string {
	admin := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		game := f.admins[server].Load()
		if game == nil {
			panic(http.ErrAbortHandler)
		}
		game.ServeHTTP(w, r)
	}))
	f.Cleanup(admin.Close)
	return admin.URL + "/ServerAdmin"
}

const secret = "only-for-this-benchmark"

func gamePort(server int) int { return 7777 + 10*server }

// open starts the servers. Each draws its crowd from 200 people, half of whom also play on the next server.
func (f *fleet) open(crowd int, start time.Time) {
	const share = population / fleetSize
	people := sim.NewPeople(1, population)
	people = append(people, people[:share]...)
	for i := range fleetSize {
		g := new(game)
		cfg := sim.Config{
			Seed: uint64(i), Start: start, Name: fmt.Sprint("Server ", i), Port: gamePort(i), Maps: sim.MapsOf(),
			Crowd: crowd, People: people[i*share : (i+2)*share], AdminPassword: secret,
			Rules: sim.Rules{FreeSwitching: true}, Logs: sim.Logs{LogDir: f.logDir(i), OLStats: i%3 == 0},
		}
		if !onWebAdmin(i) {
			cfg.Bridge = sim.Bridge{Dial: g.dialer(f.bridges[i]), Secret: secret}
		}
		g.Server = sim.New(cfg)
		f.admins[i].Store(g.Server)
		f.games = append(f.games, g)
	}
}

func (f *fleet) close() {
	for i, g := range f.games {
		f.admins[i].Store(nil)
		f.check(g.Close())
	}
	f.games = nil
}

// deleteClosedLogs spares the disk some gigabytes.
func (f *fleet) deleteClosedLogs() {
	logs, err := filepath.Glob(f.path("logs*/*.log"))
	f.check(err)
	for _, log := range logs {
		f.check(os.Remove(log))
	}
}

// idle runs empty servers in real time. It lets the daemon settle, then watches it for a length of time,
// and returns the share of a core that it used and its metrics at the end.
func (f *fleet) idle(d daemon, start time.Time, settling, length time.Duration) (share float64, metrics map[string]float64) {
	f.open(0, start)
	defer f.close()
	pass := func(length time.Duration) {
		for range length / time.Second {
			for _, g := range f.games { // in turn, since real servers do not tick together
				g.Advance(time.Second)
				time.Sleep(time.Second / fleetSize)
			}
		}
	}
	pass(settling)
	began, cpu := time.Now(), d.metrics()["process_cpu_seconds_total"]
	pass(length)
	metrics = d.metrics()
	return (metrics["process_cpu_seconds_total"] - cpu) / time.Since(began).Seconds(), metrics
}
