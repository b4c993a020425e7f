package bench

import (
	"encoding/json"
	"flag"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

var soakLength = flag.Duration("soak", 12*time.Hour, "how long the servers of BenchmarkSoak play, on their own clocks")

const (
	fleetSize  = 50
	population = 5000
	round      = 20 * time.Minute // the servers wait for each other after each
	// catchUpEvery is how long the servers play before they wait until the daemon has counted every match.
	// They play half an hour in a real second, so the daemon could otherwise fall hours behind.
	catchUpEvery = 4 * round
)

// BenchmarkSoak runs the daemon beside fifty full servers, and then beside fifty empty ones.
// It fails unless every match and every player's game was counted.
func BenchmarkSoak(b *testing.B) {
	in := newInstall(b)
	for b.Loop() {
		soak(in)
	}
	b.ReportMetric(0, "ns/op")
}

func soak(in install) {
	f := newFleet(in)
	d := in.start(f.pages)
	defer d.stop()
	start := time.Now().Add(-*soakLength - time.Hour)
	_, before := f.idle(d, start.Add(-time.Hour), 10*time.Second, 0)

	var fewest, most int // games; a log has two decimals, so a stay of just min_play_seconds can go either way
	f.open(32, start)
	for age, matches := round, 0; age <= *soakLength; age += round {
		var playing sync.WaitGroup
		for _, g := range f.games {
			playing.Go(func() { g.playUntil(age) })
		}
		for _, page := range []string{"/", "/matches", "/live", "/clans", "/fairness", "/ranks.csv", "/api/ranks?q=no"} {
			d.get(page)
		}
		playing.Wait()
		if last := age+round > *soakLength; last || age%catchUpEvery == 0 {
			var played []sim.Match
			for _, g := range f.games {
				if last {
					g.EndMatch()
				}
				played = append(played, g.TakeMatches()...)
			}
			matches, fewest, most = matches+len(played), fewest+gamesIn(played, 60.01), most+gamesIn(played, 59.99)
			in.await(fmt.Sprint(matches, " matches"), func() bool { return int(d.metrics()["fairfrag_matches"]) == matches })
			f.deleteClosedLogs()
		}
	}
	in.ReportMetric(d.statusMB("RssAnon"), "MB")
	f.close()
	if counted := gamesCounted(in); counted < fewest || counted > most {
		in.Errorf("%d games were counted, and %d to %d played", counted, fewest, most)
	}
	idle, after := f.idle(d, time.Now(), 90*time.Second, 30*time.Second) // for that long the lobby expects the players back

	in.ReportMetric(d.peakMB(), "peak-MB")
	in.ReportMetric(after["go_goroutines"]-before["go_goroutines"], "more-goroutines")
	in.ReportMetric(after["process_open_fds"]-before["process_open_fds"], "more-files")
	in.ReportMetric(100*idle, "idle-%-of-a-core")
	for _, name := range []string{"matches", "moves_total", "commands_total"} {
		in.ReportMetric(after["fairfrag_"+name], name)
	}
	in.ReportMetric(after["process_cpu_seconds_total"], "cpu-s")
}

func gamesIn(matches []sim.Match, minPlaySeconds float64) (games int) {
	for _, total := range sim.Totals(matches, minPlaySeconds, 0) {
		games += total.Games
	}
	return games
}

func gamesCounted(in install) (games int) {
	out, err := in.command("ranks --all --json").Output()
	in.check(err)
	var rows []struct{ Games int }
	in.check(json.Unmarshal(out, &rows))
	for _, row := range rows {
		games += row.Games
	}
	return games
}
