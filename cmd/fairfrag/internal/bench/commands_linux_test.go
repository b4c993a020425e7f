package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// sizes are numbers of stored matches: a first week, a busy server's year, and ten times that.
var sizes = []int{100, 5_000, 50_000}

// atEachSize gives f a database of each size, with a fifth as many players as matches, and those players, best first.
func atEachSize(b *testing.B, f func(in install, players []ranks.Row)) {
	built := newInstall(b)
	for _, size := range sizes {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			in := install{b, built.dir}
			store, err := ranks.Open(in.path("fairfrag.db"), ranks.Options{})
			in.check(err)
			defer os.Remove(in.path("fairfrag.db"))
			in.check(rankstest.Fill(store, rankstest.Community{Seed: 99, Players: max(size/5, 40), Matches: size, End: time.Now().AddDate(0, 0, -1)}))
			players, err := store.Everyone()
			in.check(err)
			in.check(store.Close())
			f(in, players)
		})
	}
}

// measure reports how long f takes, without before.
func (in install) measure(name string, before, f func(install)) {
	in.Run(name, func(b *testing.B) {
		var took time.Duration
		for b.Loop() {
			before(install{b, in.dir})
			began := time.Now()
			f(install{b, in.dir})
			took += time.Since(began)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(took.Seconds()*1000/float64(b.N), "ms")
	})
}

func nothing(install) {}

func running(line string) func(install) { return func(in install) { in.run(line, nil) } }

// BenchmarkCommands times each command that uses the database, from the start of its process to the end.
func BenchmarkCommands(b *testing.B) {
	atEachSize(b, func(in install, players []ranks.Row) {
		var names, export strings.Builder
		for _, p := range players[:32] {
			fmt.Fprintln(&names, strconv.Quote(p.Name))
		}
		in.write("players.csv", names.String())
		in.run("export", &export)
		in.write("export.jsonl", export.String())

		for _, line := range []string{"ranks", "ranks --all --json", "matches", "matches --all --json", "balance players.csv", "backtest", "backup copy.db", "export"} {
			in.measure(line, nothing, running(line))
		}
		id := players[0].ID.String()
		in.measure("players find", nothing, running("players find "+id))
		in.measure("players hide", running("players show "+id), running("players hide "+id))
		in.measure("import an export", func(in install) { in.check(os.RemoveAll(in.path("new.db"))) }, running("import export.jsonl --db new.db"))
		in.measure("import one log", func(in install) { in.writeLogs(1, time.Now()) }, running("import logs"))
	})
}

// writeLogs makes the folder logs hold that many new ones.
func (in install) writeLogs(n int, end time.Time) {
	in.check(os.RemoveAll(in.path("logs")))
	in.check(os.Mkdir(in.path("logs"), 0o700))
	_, err := sim.History{Seed: rand.Uint64(), Matches: n, End: end}.Write(in.path("logs"))
	in.check(err)
}

// BenchmarkRun times the daemon's start, a visitor's mix of pages, and the same while the admin hides a player.
func BenchmarkRun(b *testing.B) {
	atEachSize(b, func(in install, players []ranks.Row) {
		pages := in.freeAddresses(1)[0]
		in.check(os.MkdirAll(in.path("logs"), 0o700))
		in.write("config.toml", fmt.Sprintf("[web]\nlisten = %q\n[[server]]\nname = 'Main'\nlog_dir = 'logs'\n", pages))
		began := time.Now()
		d := in.start(pages)
		defer d.stop()
		d.get("/")
		firstPage := time.Since(began)
		d.awaitQuiet()

		visit := func() time.Duration {
			player, began := players[1+rand.N(len(players)-1)].ID.String(), time.Now()
			paths := []string{"/", "/?q=" + string(rune('a'+rand.N(26))), "/?sort=rating&period=month", "/players/" + player, "/matches", "/clans", "/fairness", "/api/ranks"}
			d.get(paths[rand.N(len(paths))])
			return time.Since(began)
		}
		var times []time.Duration
		for in.Loop() {
			times = append(times, visit())
		}
		slices.Sort(times)

		began, worst, hidden := time.Now(), time.Duration(0), make(chan error, 1)
		go func() { hidden <- in.command("players hide " + players[0].ID.String()).Run() }()
		for len(hidden) == 0 {
			worst = max(worst, visit())
		}
		in.check(<-hidden)
		hiding := time.Since(began)
		for range 100 {
			worst = max(worst, visit())
		}

		in.ReportMetric(0, "ns/op")
		in.ReportMetric(d.peakMB(), "peak-MB")
		for name, took := range map[string]time.Duration{
			"first-page": firstPage, "p50": times[len(times)/2], "p99": times[len(times)*99/100], "hide": hiding, "worst-beside-hide": worst,
		} {
			in.ReportMetric(took.Seconds()*1000, name+"-ms")
		}
	})
}

// awaitQuiet returns once the daemon has done what it does at its start.
func (d daemon) awaitQuiet() {
	d.await("the daemon to go quiet", func() bool {
		before := d.metrics()["process_cpu_seconds_total"]
		time.Sleep(200 * time.Millisecond)
		return d.metrics()["process_cpu_seconds_total"]-before < 0.02
	})
}

// BenchmarkRestart times how long a match played while the daemon was down waits behind 2,000 logs that are counted already.
func BenchmarkRestart(b *testing.B) {
	in := newInstall(b)
	pages := in.freeAddresses(1)[0]
	in.write("config.toml", fmt.Sprintf("[web]\nlisten = %q\n[[server]]\nname = 'Main'\nlog_dir = 'logs'\n", pages))
	end := time.Now().AddDate(-1, 0, 0)
	in.writeLogs(2000, end)
	in.run("import logs", nil)
	for b.Loop() {
		b.StopTimer()
		end = end.Add(6 * time.Hour)
		_, err := sim.History{Seed: rand.Uint64(), Matches: 5, End: end}.Write(in.path("logs"))
		in.check(err)
		b.StartTimer()
		d := in.start(pages)
		in.await("the new matches", func() bool { return d.metrics()["fairfrag_matches_stored_total"] > 0 })
		d.stop()
	}
}
