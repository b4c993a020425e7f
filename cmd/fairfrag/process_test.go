//go:build unix

package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

var kills = flag.Int("kills", 8, "how often TestKillsLoseNothing kills import or run")

// install is a folder with a configuration and logs, in which the real command is run.
type install struct {
	testing.TB
	dir string
}

func newInstall(t testing.TB, matches int) install {
	in := install{t, t.TempDir()}
	in.check(os.Mkdir(in.path("logs"), 0o700))
	in.check(os.WriteFile(in.path("config.toml"), []byte("[web]\nlisten = ''\n[[server]]\nname = 'Main'\nlog_dir = 'logs'\n"), 0o600))
	_, err := sim.History{Seed: 5, Matches: matches}.Write(in.path("logs"))
	in.check(err)
	return in
}

func (in install) check(err error) {
	in.Helper()
	if err != nil {
		in.Fatal(err)
	}
}

func (in install) path(name string) string { return filepath.Join(in.dir, name) }

// command runs a line in the shell, for five minutes at most. The shell execs fairfrag, so that signals reach it.
func (in install) command(line string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(in.Context(), 5*time.Minute)
	in.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "sh", "-c", strings.Replace(line, "fairfrag", "exec fairfrag", 1))
	cmd.Dir = in.dir
	return cmd
}

func (in install) output(line string) string {
	in.Helper()
	var stderr bytes.Buffer
	cmd := in.command(line)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		in.Fatalf("%s: %v\n%s", line, err, &stderr)
	}
	return string(out)
}

func (in install) refuses(line, cause string) {
	in.Helper()
	if out, err := in.command(line).CombinedOutput(); err == nil || !strings.Contains(string(out), cause) {
		in.Fatalf("%s: want a failure for %q, got %v\n%s", line, cause, err, out)
	}
}

func (in install) totals(db string) string {
	in.Helper()
	return in.output("fairfrag ranks --all --json --db " + db)
}

// runUntil starts run, and returns once the database has the wanted totals.
func (in install) runUntil(db, want string) (stop func()) {
	in.Helper()
	run := in.command("fairfrag run --db " + db)
	in.check(run.Start())
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if _, err := os.Stat(in.path(db + ".control")); err == nil && in.totals(db) == want {
			break
		}
		if time.Now().After(deadline) {
			in.Fatal("run did not reach the totals of an undisturbed import")
		}
	}
	return func() {
		in.check(run.Process.Signal(syscall.SIGTERM))
		in.check(run.Wait())
	}
}

func TestKillsLoseNothing(t *testing.T) {
	t.Parallel()
	in := newInstall(t, min(10**kills, 2500))
	began := time.Now()
	in.output("fairfrag import logs --db clean.db")
	span, want := time.Since(began), in.totals("clean.db")
	for killed, round := 0, 0; killed < *kills; round++ {
		if round > 10**kills {
			t.Fatalf("only %d processes were still running when killed", killed)
		}
		db := fmt.Sprint(round, ".db")
		for _, line := range []string{"import logs", "run", []string{"import logs", "run"}[round%2]} {
			cmd := in.command("fairfrag " + line + " --db " + db)
			in.check(cmd.Start())
			time.Sleep(rand.N(span))
			_ = cmd.Process.Kill() // it may have finished
			if _ = cmd.Wait(); !cmd.ProcessState.Exited() {
				killed++
			}
		}
		if round%2 == 0 {
			in.output("fairfrag import logs --db " + db)
		} else {
			in.check(os.RemoveAll(in.path(db + ".control")))
			in.runUntil(db, want)()
		}
		if in.totals(db) != want {
			t.Fatalf("round %d: the totals differ from an undisturbed import's", round)
		}
		in.check(os.Remove(in.path(db)))
	}
}

func TestCommandsWorkBesideRun(t *testing.T) {
	t.Parallel()
	in := newInstall(t, 30)
	in.output("fairfrag import logs --db clean.db")
	want := in.totals("clean.db")
	db := strings.Repeat("deep", 40) + "/live.db"
	in.check(os.Mkdir(in.path(filepath.Dir(db)), 0o700))
	in.check(os.WriteFile(in.path("players.csv"), []byte("Ann\nBob\n"), 0o600))
	defer in.runUntil(db, want)()
	for _, line := range []string{"ranks", "matches --all --json", "export", "balance players.csv", "backtest", "import logs"} {
		if in.output("fairfrag "+line+" --db "+db) != in.output("fairfrag "+line+" --db clean.db") {
			t.Errorf("%s answers differently beside run", line)
		}
	}
	in.output("fairfrag backup copy.db --db " + db)
	if in.totals("copy.db") != want {
		t.Error("the backup differs")
	}
	in.refuses("fairfrag backup "+db+" --db clean.db", "is in use")
}

func TestFullDiskLosesNothing(t *testing.T) {
	t.Parallel()
	in := newInstall(t, 200)
	in.output("fairfrag import logs --db clean.db")
	in.output("fairfrag import $(ls logs/* | head -5) --db full.db")
	before := in.totals("full.db")
	in.refuses("ulimit -f 256; fairfrag import logs --db full.db", "file too large")
	if in.totals("full.db") != before {
		t.Error("a failed import changed the totals")
	}
	in.refuses("ulimit -f 64; fairfrag backup copy.db --db clean.db", "copy.db was not written")
	if left, _ := filepath.Glob(in.path("*")); len(left) != 4 {
		t.Errorf("a failed backup left a file among %v", left)
	}
	if in.output("fairfrag import logs --db full.db"); in.totals("full.db") != in.totals("clean.db") {
		t.Error("it did not catch up")
	}
}

func TestDamagedDatabaseSpoilsNoBackup(t *testing.T) {
	t.Parallel()
	in := newInstall(t, 200)
	in.output("fairfrag import logs")
	in.output("fairfrag backup copy.db")
	want := in.totals("copy.db")
	db, err := os.ReadFile(in.path("fairfrag.db"))
	in.check(err)
	in.check(os.WriteFile(in.path("fairfrag.db"), bytes.ReplaceAll(db, []byte("CTF-"), []byte("CTF+")), 0o600))
	in.refuses("fairfrag backup copy.db", "is damaged")
	in.refuses("fairfrag export > saved.jsonl", "damaged")
	if message := in.output("fairfrag import saved.jsonl --db new.db"); strings.Contains(message, " 0 new") {
		t.Errorf("nothing was saved: %s", message)
	}
	if in.output("fairfrag import logs --db new.db"); in.totals("new.db") != want || in.totals("copy.db") != want {
		t.Error("the totals have changed")
	}
}

// BenchmarkImport times the command on 2,000 logs and a new database, against each awk that is installed, which only adds up the S lines.
func BenchmarkImport(b *testing.B) {
	in := newInstall(b, 2000)
	timed := func(line string) (time.Duration, *exec.Cmd) {
		cmd, began := in.command(line), time.Now()
		in.check(cmd.Run())
		return time.Since(began), cmd
	}
	// Linux starts a child's peak memory at its parent's, so this process's is reset first.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	var ours time.Duration
	var peakKB int64
	awks := map[string]time.Duration{}
	for b.Loop() {
		took, cmd := timed("fairfrag import logs --db new.db")
		ours, peakKB = ours+took, max(peakKB, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		in.check(os.Remove(in.path("new.db")))
		for _, awk := range []string{"mawk", "gawk"} {
			if _, err := exec.LookPath(awk); err == nil {
				took, _ := timed(awk + ` -F'\t' '$2=="S"{s[$3]+=$4}' logs/*`)
				awks[awk] += took
			}
		}
	}
	b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
	if runtime.GOOS == "linux" { // others give Maxrss in other units
		b.ReportMetric(float64(peakKB)/1024, "peak-MB")
	}
	for awk, took := range awks {
		b.ReportMetric(float64(ours)/float64(took), "x-"+awk)
	}
}
