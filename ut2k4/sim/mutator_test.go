package sim

import (
	"context"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// fakeSidecar is fairfrag's end of the bridge, for use inside testing/synctest.
type fakeSidecar struct {
	mu       sync.Mutex
	conn     net.Conn
	received strings.Builder
	dials    int
}

func (f *fakeSidecar) bridge() Bridge {
	return Bridge{Secret: "sé%", Dial: func(context.Context) (net.Conn, error) {
		f.mu.Lock()
		defer f.mu.Unlock()
		game, ours := net.Pipe()
		f.conn = ours
		f.dials++
		go func() { _, _ = io.Copy(f, ours) }()
		return game, nil
	}}
}

func (f *fakeSidecar) Write(b []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.received.Write(b)
}

// order sends lines, and returns all that the mutator has sent since the last call.
func (f *fakeSidecar) order(lines ...string) string {
	synctest.Wait()
	for _, line := range lines {
		_, _ = io.WriteString(f.conn, line+"\n")
	}
	synctest.Wait()
	defer f.received.Reset()
	return f.received.String()
}

func TestMutatorReportsAndMovesOnlyThoseWhoHaveNotPlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sidecar fakeSidecar
		s := idleServer(t, Config{Bridge: sidecar.bridge(), Logs: Logs{LogDir: t.TempDir()}}, "Zoë")
		zoe := Named("Zoë")
		expect(t, "greeting", sidecar.order("WELCOME\tranks"), "HELLO\t1\ts%00E9%0025\t2\n"+
			"STATE\t0\twaiting\tCTF-FaceClassic\tXGame.xCTFGame\tT\t0\t0\t0\t1200\t1200\t3\n"+
			"P\t1\t0\tM\t0\t0\t"+zoe.Key+"\t"+zoe.GlobalID+"\tZo%00EB\t0\nEND\n")
		contains(t, sidecar.order("MOVE\t1\t1"), "P\t1\t1\tM")

		s.StartMatch()
		s.Kill("", "Zoë")
		s.Join(Named("Late"), Red)
		sidecar.order("MOVE\t1\t0", "MOVE\t2\t1")
		expect(t, "teams", teamCounts(s), [4]int{0, 0, 2, 0})
		expect(t, "moved mid-match", s.Stats().MovedMidMatch, 0)

		s.Mutate("Zoë", "other")
		s.Mutate("Zoë", "RANKS 5")
		expect(t, "commands", sidecar.order("TELL\t1\t%00E9"), "MUTATE\t1\t0\tRANKS 5\t0\n")
		events := s.TakeEvents()
		expect(t, "private line", events[len(events)-1], Event{Kind: Told, Name: "Zoë", Team: Blue, Text: "é"})
	})
}

func TestMutatorKeepsBotsUntilTheLinkDrops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sidecar fakeSidecar
		s := idleServer(t, Config{Bridge: sidecar.bridge(), Maps: MapsOf(TeamDeathmatch), Rules: Rules{MinPlayers: 6}}, "Ann", "Bo")
		sidecar.order("WELCOME\tranks", "OWNBOTS")
		s.StartMatch()
		sidecar.order("ADDBOT\t0\t5", "ADDBOT\t1\t0")
		s.Advance(3 * time.Second)
		sidecar.order("DROPBOT\t4", "SETBOT\t3\t9")
		expect(t, "teams", teamCounts(s), [4]int{1, 1, 1, 0})
		expect(t, "difficulty", s.State().Roster[2].Difficulty, 7)
		expect(t, "scores", s.State().TeamScores, [2]float64{})

		s.Advance(20 * time.Second) // without any orders
		expect(t, "linked", s.State().Linked, false)
		s.Advance(4 * time.Second)
		expect(t, "teams by the admin's MinPlayers", teamCounts(s), [4]int{1, 2, 1, 2})
		contains(t, sidecar.order(), "HELLO")
		expect(t, "dials", sidecar.dials, 2)
	})
}

func TestMutatorHoldsTheStartForALimitedTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sidecar fakeSidecar
		s := New(Config{Bridge: sidecar.bridge()})
		defer s.Close()
		s.Join(Named("Ann"), NoTeam)
		sidecar.order("WELCOME\tranks")
		seconds := 0
		for ; s.State().Phase == Pending && seconds < 60; seconds++ {
			sidecar.order("HOLD\t3")
			s.Advance(time.Second)
		}
		if seconds < 20 || seconds > 25 {
			t.Errorf("the match began after %d s, want the game's own nine and the mutator's limit", seconds)
		}
	})
}

func TestMutatorLetsAMoveSettleBeforeTheStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sidecar fakeSidecar
		s := New(Config{Bridge: sidecar.bridge()})
		defer s.Close()
		s.Join(Named("Ann"), Red)
		sidecar.order("WELCOME\tranks")
		s.Advance(8 * time.Second) // the last second of the countdown
		sidecar.order("MOVE\t1\t1")
		s.Advance(2 * time.Second)
		expect(t, "phase", s.State().Phase, Pending)
		s.Advance(2 * time.Second)
		expect(t, "phase", s.State().Phase, Playing)
	})
}
