package statslog

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/ranks"
)

// rig is a Follower on a real folder, with a clock that the test moves.
type rig struct {
	*Follower
	t          testing.TB
	now        time.Time
	stored     []string
	storeErr   error
	storeCalls int
	logged     strings.Builder
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, now: time.Now()}
	r.Follower = &Follower{
		Dir: t.TempDir(), Zone: time.UTC, Log: zerolog.New(&r.logged).Level(zerolog.WarnLevel),
		Rules: func(string) Rules { return usual },
		Store: func(results []ranks.Result) error {
			if r.storeCalls++; r.storeErr == nil {
				for _, result := range results {
					r.stored = append(r.stored, board(result))
				}
			}
			return r.storeErr
		},
	}
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.Dir, name) }

func (r *rig) write(name, text string) {
	file, err := os.OpenFile(r.path(name), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	r.must(err)
	_, err = file.WriteString(text)
	r.must(errors.Join(err, file.Close(), os.Chtimes(r.path(name), r.now, r.now)))
}

func (r *rig) pass(d time.Duration) {
	for end := r.now.Add(d); r.now.Before(end); r.now = r.now.Add(DefaultPoll) {
		for more := true; more; {
			more = r.pollOnce(r.t.Context(), r.now)
		}
	}
}

// expect lets time pass, and checks what was stored in it.
func (r *rig) expect(d time.Duration, want ...string) {
	r.t.Helper()
	r.pass(d)
	if diff := cmp.Diff(want, r.stored); diff != "" {
		r.t.Fatalf("%s\n%s", diff, &r.logged)
	}
	r.stored = nil
}

func (r *rig) expectLogged(want ...string) {
	r.t.Helper()
	logged := r.logged.String()
	for _, text := range want {
		if !strings.Contains(logged, text) {
			r.t.Errorf("no %q in %s", text, logged)
		}
	}
	if strings.Count(logged, "\n") != len(want) {
		r.t.Errorf("want %d messages, got %s", len(want), logged)
	}
}

const (
	promptly = 3 * time.Second
	openLog  = "Stats_7777_a.log.tmp"
)

// unfinishedLog returns 400 s of a match on a map that opened at the given hour. Ann has as many points as that hour.
func unfinishedLog(hour int) string {
	return strings.Replace(header(dm), "20:5:7", fmt.Sprint(hour, ":0:0"), 1) + script(fmt.Sprintf("1 login 1 #a Ann; 10 SG; 410 S 1 %d bonus", hour))
}

const ending = "610\tEG\ttimelimit\t1\n"

func TestFollowerCountsALogAsItEnds(t *testing.T) {
	r := newRig(t)
	r.expect(time.Minute)
	r.write(openLog, "")
	r.expect(promptly)
	r.write(openLog, unfinishedLog(1)+"420\tS\t1\t1")
	r.expect(time.Minute)
	r.write(openLog, "0\tbonus\n"+ending)
	r.expect(promptly, "Ann 11 in 600") // never renamed
	r.expect(time.Hour)
	r.expectLogged()
}

func TestFollowerCountsALogThatEndsAndIsRenamedBetweenPolls(t *testing.T) {
	r := newRig(t)
	r.write(openLog, unfinishedLog(1))
	r.expect(time.Minute)
	r.write(openLog, ending)
	r.must(os.Rename(r.path(openLog), r.path("Stats_7777_a.log")))
	r.expect(promptly, "Ann 1 in 600")
	if live := r.Live(); len(live) > 0 {
		t.Errorf("still live: %+v", live)
	}
}

func TestFollowerKnowsWhenACrashedLogIsOver(t *testing.T) {
	r := newRig(t)
	r.write(openLog, unfinishedLog(1))
	r.write("Stats_8888_b.log.tmp", unfinishedLog(2))
	r.expect(time.Minute) // another server's map proves nothing
	r.write("Stats_7777_c.log.tmp", header(dm))
	r.expect(promptly, "Ann 1 in 400")
	r.expect(idleTimeout, "Ann 2 in 400")
	r.expect(time.Hour)
	r.write("Stats_8888_b.log.tmp", ending) // it was only stalled
	r.expect(promptly, "Ann 2 in 600")
}

func TestFollowerGoesOnWhenTheClockIsPutBack(t *testing.T) {
	r := newRig(t)
	r.write("Stats_7777_3.log", unfinishedLog(3)+ending)
	r.expect(promptly, "Ann 3 in 600")
	log := unfinishedLog(2)
	r.write(openLog, log[:len(header(dm))])
	r.expect(time.Minute)
	r.write(openLog, log[len(header(dm)):])
	r.expect(time.Minute)
	if len(r.Live()) != 1 {
		t.Errorf("live: %+v", r.Live())
	}
	r.write(openLog, ending)
	r.expect(promptly, "Ann 2 in 600")
}

func TestFollowerCatchesUpOldestFirst(t *testing.T) {
	r := newRig(t)
	r.write("Stats_7777_z.log", unfinishedLog(1)+ending)
	r.now = r.now.Add(time.Hour)
	r.write("Stats_7777_y.log.tmp", unfinishedLog(2))
	r.now = r.now.Add(time.Hour)
	r.write("Stats_7777_x.log", unfinishedLog(3)+ending)
	r.write("Chat_7777.log", "Ann: hello\n")
	r.write("notes.txt", unfinishedLog(4)+ending)
	r.must(os.Mkdir(r.path("old.log"), 0o700))
	r.now = r.now.Add(time.Hour)
	r.expect(promptly, "Ann 1 in 600", "Ann 2 in 400", "Ann 3 in 600")
	if status := r.Status(); !status.CaughtUp || status.Err != nil || len(status.Live) > 0 {
		t.Errorf("%+v", status)
	}
	r.expect(time.Hour)
	r.expectLogged()
}

func TestFollowerReadsALogThatIsWrittenOver(t *testing.T) {
	r := newRig(t)
	r.write("Stats.log.tmp", unfinishedLog(1))
	r.expect(promptly)
	r.must(os.Remove(r.path("Stats.log.tmp")))
	r.write("Stats.log.tmp", unfinishedLog(2)+ending)
	r.expect(promptly, "Ann 2 in 600")
}

func TestFollowerWaitsForAnEmptyServersBuffer(t *testing.T) {
	r := newRig(t)
	r.write("Stats_7777_0.log.tmp", "")
	r.expect(time.Minute)
	r.write(openLog, "")
	r.expect(time.Hour)
	r.write(openLog, unfinishedLog(1)+ending)
	r.expect(promptly, "Ann 1 in 600")
	r.expectLogged()
}

func TestFollowerReadsALogThatIsCopiedInSlowly(t *testing.T) {
	r := newRig(t)
	log := unfinishedLog(1) + strings.TrimSpace(ending)
	r.write("copy.log", log[:20])
	r.expect(time.Minute)
	r.write("copy.log", log[20:])
	r.expect(promptly, "Ann 1 in 600")
	r.expectLogged()
}

func TestLive(t *testing.T) {
	r := newRig(t)
	r.write(openLog, header(tdm)+script(duel+"11 PS 1 192.0.2.1 1 #c; 12 C 6 Gorge; 12 BI 6; 20 D 2; 30 login 3 #d Player 1"))
	written := r.now
	r.pass(time.Hour)
	want := []Live{{
		Port: 7777, Opened: time.Date(2024, 3, 9, 20, 5, 7, 0, time.UTC), Updated: written,
		Server: "Arena", Map: "DM-Deck", GameClass: tdm, GameType: GameTypeOf(tdm), Mutators: []string{"UnrealGame.DMMutator"},
		Settings: Settings{"servermode": "dedicated", "adminname": "", "playersbalanceteams": "True"}, Started: true,
		Players: []LivePlayer{{Number: 1, Name: "Ann", Key: key("a"), Alias: key("c")}, {Number: 3, Key: key("d")}},
	}}
	if diff := cmp.Diff(want, r.Live(), cmp.AllowUnexported(GameType{})); diff != "" {
		t.Error(diff)
	}
}

func TestFollowerReportsAMissingFolderOnce(t *testing.T) {
	r := newRig(t)
	r.Dir = filepath.Join(r.Dir, "UserLogs")
	r.expect(10 * time.Minute)
	if r.Status().Err == nil {
		t.Error("no error in the status")
	}
	r.must(os.Mkdir(r.Dir, 0o700))
	r.write(openLog, unfinishedLog(1)+ending)
	r.expect(longestPause+promptly, "Ann 1 in 600")
	r.expectLogged("cannot read the log folder")
}

func TestFollowerReportsBadFilesOnceAndCountsThemWhenCorrected(t *testing.T) {
	r := newRig(t)
	r.write("Stats_7777_damaged.log", "0\tNG\trubbish\n")
	r.write("Stats_7777_huge.log", unfinishedLog(2))
	r.must(os.Truncate(r.path("Stats_7777_huge.log"), MaxSize+1))
	unreadable := r.path("Stats_7777_loop.log") // unlike a file's mode, a link to itself stops root too
	if err := os.Symlink(unreadable, unreadable); err != nil {
		t.Skip(err)
	}
	r.expect(10 * time.Minute)
	r.must(os.Remove(unreadable))
	r.write("Stats_7777_loop.log", unfinishedLog(3)+ending)
	r.expect(longestPause+promptly, "Ann 3 in 600")
	r.must(os.WriteFile(r.path("Stats_7777_damaged.log"), []byte(unfinishedLog(1)+ending), 0o600))
	r.expect(fullScanEvery+promptly, "Ann 1 in 600")
	r.expectLogged("line 1: damaged", "over the limit of 64 MB", "cannot read this log")
}

func TestFollowerNamesOnlyAFewUnreadableFiles(t *testing.T) {
	r := newRig(t)
	for i := range 50 {
		if path := r.path(fmt.Sprint(i, ".log")); os.Symlink(path, path) != nil {
			t.Skip("no links here")
		}
	}
	r.expect(idleTimeout + 2*fullScanEvery)
	r.expectLogged("0.log", "1.log", `"more_files":47`)
}

func TestFollowerRetriesTheStoreWithBackOff(t *testing.T) {
	r := newRig(t)
	r.storeErr = errors.New("no space left on device")
	r.write(openLog, unfinishedLog(1)+ending)
	r.expect(time.Minute)
	if r.storeCalls < 3 || r.storeCalls > 15 || r.Status().CaughtUp {
		t.Errorf("%d calls in a minute; %+v", r.storeCalls, r.Status())
	}
	r.storeErr = nil
	r.expect(longestPause+promptly, "Ann 1 in 600")
	r.expectLogged("no space left on device")
}

func TestRun(t *testing.T) {
	r := newRig(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	r.Poll, r.Store = time.Millisecond, func([]ranks.Result) error { cancel(); return nil }
	done := make(chan struct{})
	go func() { r.Run(ctx); close(done) }()
	r.write(openLog, unfinishedLog(1)+ending)
	select {
	case <-done:
	case <-time.After(2 * time.Minute):
		t.Fatal("Run goes on after its context is done")
	}
	if entries, _ := os.ReadDir(r.Dir); !errors.Is(ctx.Err(), context.Canceled) || len(entries) != 1 {
		t.Errorf("%v, with %d files in the folder", ctx.Err(), len(entries))
	}
}

// BenchmarkIdleFollower reports the share of a core that watching an empty server takes, beside 20,000 old logs.
func BenchmarkIdleFollower(b *testing.B) {
	r := newRig(b)
	for i := range 20_000 {
		r.write(fmt.Sprintf("Stats_7777_%d.log", i), header(dm)+ending)
	}
	r.write(openLog, header(dm))
	r.pass(time.Minute)
	for b.Loop() {
		r.pass(fullScanEvery)
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/(float64(b.N)*fullScanEvery.Seconds()), "%core")
}
