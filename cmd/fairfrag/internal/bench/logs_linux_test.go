package bench

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/sim/filehost"
)

var oldLogs = flag.Int("old-logs", 100_000, "how many logs BenchmarkOldLogs keeps in the folder")

// BenchmarkOldLogs times a restart, until a match played meanwhile is stored, beside logs that have been read before.
// To spare the disk, these are links to 2,000 logs, under names of their own.
func BenchmarkOldLogs(b *testing.B) {
	in := newInstall(b)
	pages := in.freeAddresses(1)[0]
	in.write("config.toml", fmt.Sprintf("[web]\nlisten = %q\n[[server]]\nname = 'Main'\nlog_dir = 'logs'\n", pages))
	end := time.Now().AddDate(-1, 0, 0)
	in.writeLogs(2000, end)
	logs, err := filepath.Glob(in.path("logs/*"))
	in.check(err)
	for i := len(logs); i < *oldLogs; i++ {
		in.check(os.Link(logs[i%len(logs)], in.path(fmt.Sprintf("logs/Stats_7777_2019_01_01_%08d.log", i))))
	}
	d := in.start(pages)
	d.awaitQuiet() // It has then read them all.
	firstPeak := d.peakMB()
	d.stop()

	var cpu, peak float64
	for b.Loop() {
		b.StopTimer()
		end = end.Add(6 * time.Hour)
		_, err := sim.History{Seed: rand.Uint64(), Matches: 5, End: end}.Write(in.path("logs"))
		in.check(err)
		b.StartTimer()
		d := in.start(pages)
		in.await("the new matches", func() bool {
			time.Sleep(20 * time.Millisecond)
			return d.metrics()["fairfrag_matches_stored_total"] > 0
		})
		cpu, peak = cpu+d.metrics()["process_cpu_seconds_total"], max(peak, d.peakMB())
		d.stop()
	}
	b.ReportMetric(firstPeak, "first-start-MB")
	b.ReportMetric(cpu/float64(b.N), "cpu-s")
	b.ReportMetric(peak, "peak-MB")
}

// BenchmarkFirstFetch times `run` from its start until 2,000 logs behind FTP are stored, against lftp, which only copies them.
func BenchmarkFirstFetch(b *testing.B) {
	if _, err := exec.LookPath("lftp"); err != nil {
		b.Skip(err)
	}
	in := newInstall(b)
	in.writeLogs(2000, time.Now().AddDate(0, 0, -7))
	in.run("import logs --db all.db", nil)
	host, err := filehost.Start(filehost.Config{Dir: in.path("logs"), Scheme: "ftp", User: "ut", Password: "pw"})
	in.check(err)
	defer host.Close()
	pages := in.freeAddresses(1)[0]
	configure := func(database, logs string) {
		in.write("config.toml", fmt.Sprintf("database = %q\n[web]\nlisten = %q\n[[server]]\nname = 'Main'\n%s\n", database, pages, logs))
	}
	configure("all.db", "")
	d := in.start(pages)
	matches := d.metrics()["fairfrag_matches"]
	d.stop()

	var ours, theirs time.Duration
	for b.Loop() {
		configure(filepath.Join(b.TempDir(), "new.db"), fmt.Sprintf("log_url = %q\nlog_password = 'pw'", host.URL()))
		began := time.Now()
		d := in.start(pages)
		in.await("the matches", func() bool {
			time.Sleep(20 * time.Millisecond)
			return d.metrics()["fairfrag_matches_stored_total"] == matches
		})
		ours += time.Since(began)
		d.stop()
		began = time.Now()
		in.check(exec.CommandContext(b.Context(), "lftp", "-u", "ut,pw", "-e", "mirror . "+b.TempDir()+"; quit", host.URL()).Run())
		theirs += time.Since(began)
	}
	b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours)/float64(theirs), "x-lftp")
}
