package ut2k4_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rankstest"
	"github.com/fairfrag/fairfrag/ut2k4"
)

// BenchmarkMutate times a command from the mutator's socket to the first line of its answer,
// on a full server with 100,000 players stored and a new match before every tenth command.
func BenchmarkMutate(b *testing.B) {
	community := rankstest.Community{Seed: 1, Players: 100_000, Matches: 100_000, End: time.Now().Add(-time.Hour)}
	store := rankstest.Open(b, community)
	if err := store.Warm(); err != nil {
		b.Fatal(err)
	}
	var match ranks.Result
	for match = range rankstest.Results(rankstest.Community{Seed: 1, Players: community.Players, Matches: 1, PerMatch: 32}) {
		match.Start = community.End
	}
	mutator := connectMutator(b, store, match.Players)
	replies := bufio.NewScanner(mutator)

	for _, c := range []struct{ command, answer string }{{"ranks", "Top 10:"}, {"ranks 200", "Top 200:"}, {"skills", "Red "}, {"teams", ""}} {
		b.Run(c.command, func(b *testing.B) {
			var took []time.Duration
			for b.Loop() {
				if len(took)%10 == 0 {
					match.ID, match.Start = match.ID+1, match.Start.Add(time.Second)
					if _, err := store.Add(match); err != nil {
						b.Fatal(err)
					}
				}
				start := time.Now()
				_ = mutator.SetDeadline(start.Add(time.Minute)) // fails only on a closed connection, as the read then does
				fmt.Fprintf(mutator, "MUTATE\t0\t0\t%s\n", c.command)
				for answered := false; !answered; answered = strings.HasPrefix(replies.Text(), "TELL\t0\t"+c.answer) {
					if !replies.Scan() {
						b.Fatal("the link closed")
					}
				}
				took = append(took, time.Since(start))
				fmt.Fprint(mutator, "MUTATE\t0\t0\tranks 0\n") // its one line marks the end of the one before
				for replies.Scan() && !strings.Contains(replies.Text(), "takes a number") {
					continue
				}
			}
			slices.Sort(took)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took[len(took)/2].Seconds()*1000, "ms-median")
			b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "ms-p99")
		})
	}
}

func connectMutator(b *testing.B, store *ranks.Store, players []ranks.Entry) net.Conn {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	// At this speed no player is ever slowed for giving too many commands.
	sidecar := ut2k4.New(ut2k4.Options{Settings: balancer.DefaultSettings(), Ranking: store, Bridge: listener, BridgeSecret: "s", Speed: 1e6})
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { sidecar.Run(ctx) })
	b.Cleanup(func() { stop(); running.Wait() })

	mutator, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { mutator.Close() })
	fmt.Fprint(mutator, "HELLO\t1\ts\nSTATE\t0\tplaying\tCTF-Face\tXGame.xCTFGame\tT\t0\t0\n")
	for i, p := range players[:len(players)/2*2] {
		fmt.Fprintf(mutator, "P\t%d\t%d\t\t0\t0\t%s\t\tPlayer%d\n", i, i%2, p.Key, i)
	}
	fmt.Fprint(mutator, "END\n")
	return mutator
}
