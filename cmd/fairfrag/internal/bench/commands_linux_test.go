package bench

import (
	"fmt"
	"io"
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

// sizes are numbers of stored matches. Pick one with -bench, as in Run/100000$: the largest takes minutes to make.
var sizes = []int{10_000, 100_000, 300_000}

// atEachSize gives f a database of each size, and its ranked players, best first. It has a fifth as many players as matches, and 20,000 at most.
func atEachSize(b *testing.B, f func(in install, players []ranks.Row)) {
	built := newInstall(b)
	for _, size := range sizes {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			in := install{b, built.dir}
			store, err := ranks.Open(in.path("fairfrag.db"), ranks.Options{})
			in.check(err)
			defer os.Remove(in.path("fairfrag.db"))
			in.check(rankstest.Fill(store, rankstest.Community{Seed: 99, Players: min(size/5, 20_000), Matches: size, End: time.Now().AddDate(0, 0, -1)}))
			players, err := store.Top(0)
			in.check(err)
			in.check(store.Close())
			f(in, players)
		})
	}
}

// measure reports how long f takes. It calls before ahead of each run, and does not time it.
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

func running(line string) func(install) { return func(in install) { in.run(line, io.Discard) } }

// BenchmarkCommands times each command that uses the database, from the start of its process to the end.
func BenchmarkCommands(b *testing.B) {
	atEachSize(b, func(in install, players []ranks.Row) {
		var names strings.Builder
		for _, p := range players[:32] {
			fmt.Fprintln(&names, strconv.Quote(p.Name))
		}
		in.write("players.csv", names.String())
		for _, line := range []string{"ranks", "ranks --all --json", "ranks --period year", "matches", "balance players.csv", "players list", "backup copy.db"} {
			in.measure(line, nothing, running(line))
		}
		id := players[0].ID.String()
		in.measure("players find", nothing, running("players find a"))
		in.measure("players hide", running("players show "+id), running("players hide "+id))
		end := time.Now().Add(-20 * time.Hour)
		in.measure("import one log", func(in install) { end = end.Add(time.Hour); in.writeLogs(1, end) }, running("import logs"))
		rating := 1000
		in.measure("a whole rebuild", func(install) { rating++ }, func(in install) { in.run(fmt.Sprint("players rate ", id, " ", rating), nil) })
	})
}

// writeLogs makes the folder logs hold that many new ones.
func (in install) writeLogs(n int, end time.Time) {
	in.check(os.RemoveAll(in.path("logs")))
	in.check(os.Mkdir(in.path("logs"), 0o700))
	_, err := sim.History{Seed: rand.Uint64(), Matches: n, End: end}.Write(in.path("logs"))
	in.check(err)
}

// BenchmarkRun times the daemon's start, a visitor's mix of pages, and the same during the rebuild that a merge takes.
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
		cpuToFirstPage := time.Duration(d.metrics()["process_cpu_seconds_total"] * float64(time.Second))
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
		in.ReportMetric(d.statusMB("RssAnon"), "MB")

		began, merged := time.Now(), make(chan error, 1)
		go func() {
			merged <- in.command(fmt.Sprint("players merge --force ", players[0].ID, " ", players[1].ID)).Run()
		}()
		var worst time.Duration
		var peak float64
		for ; len(merged) == 0; time.Sleep(10 * time.Millisecond) {
			worst, peak = max(worst, visit()), max(peak, d.statusMB("RssAnon"))
		}
		in.check(<-merged)
		merging := time.Since(began)
		for range 100 {
			visit()
		}

		in.ReportMetric(0, "ns/op")
		in.ReportMetric(peak, "MB-during-merge")
		in.ReportMetric(d.statusMB("RssAnon"), "MB-after-merge")
		for name, took := range map[string]time.Duration{
			"first-page": firstPage, "first-page-cpu": cpuToFirstPage, "p50": times[len(times)/2], "p99": times[len(times)*99/100],
			"merge": merging, "worst-during-merge": worst,
		} {
			in.ReportMetric(took.Seconds()*1000, name+"-ms")
		}
	})
}
