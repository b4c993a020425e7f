package server

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// BenchmarkLobbySockets seats 5,000 clients in matches of ten. An update is one player entering or leaving,
// timed from their request until the last of the match has the roster. Eight matches change at a time, without a pause.
// The server is a second process, so that its peak resident memory is its own.
func BenchmarkLobbySockets(b *testing.B) {
	const serverFlag, sockets, perMatch, atOnce = "FAIRFRAG_BENCH_LOBBY_SERVER", 5000, 10, 8
	if os.Getenv(serverFlag) != "" {
		fmt.Println(newFixture(b).url)
		_, _ = io.Copy(io.Discard, os.Stdin) // until the parent is done
		return
	}
	url, pid := startLobbyServer(b, serverFlag)
	matches := make(chan *benchMatch, sockets/perMatch)
	for range cap(matches) {
		matches <- newBenchMatch(b, url, perMatch)
	}

	var times []time.Duration
	var mu sync.Mutex
	var updates sync.WaitGroup
	running := make(chan struct{}, atOnce)
	for b.Loop() {
		running <- struct{}{}
		m := <-matches
		updates.Go(func() {
			defer func() { matches <- m; <-running }()
			took := m.update()
			mu.Lock()
			defer mu.Unlock()
			times = append(times, took)
		})
	}
	updates.Wait()
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(peakResidentMB(b, pid), "server-MB")
}

func startLobbyServer(b *testing.B, flag string) (url string, pid int) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	b.Cleanup(cancel)
	server := exec.CommandContext(ctx, os.Args[0], "-test.run=^$", "-test.bench=^"+b.Name()+"$", "-test.benchtime=1x")
	server.Env = append(os.Environ(), flag+"=1")
	stdin, _ := server.StdinPipe() // these fail only after Start
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		stdin.Close()
		if err := server.Wait(); err != nil {
			b.Error(err)
		}
	})
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		b.Fatal(err)
	}
	return strings.TrimSpace(url), server.Process.Pid
}

type benchMatch struct {
	id    string
	peers []*peer // the last comes and goes
	out   bool
}

func newBenchMatch(b *testing.B, url string, size int) *benchMatch {
	host := hello(b, url, "name", "Host")
	host.send(`{"type":"private","how":"create"}`)
	list := host.expect("invitees")
	m := &benchMatch{id: list.Match, peers: []*peer{host}}
	for i := range size - 1 {
		p := hello(b, url, "name", fmt.Sprint("Player ", i))
		p.send(`{"type":"enter","match":%q,"key":%q}`, m.id, list.Key)
		m.peers = append(m.peers, p)
		for _, p := range m.peers {
			p.expect("roster")
		}
	}
	return m
}

func (m *benchMatch) update() time.Duration {
	began, told, last := time.Now(), m.peers, len(m.peers)-1
	if m.out = !m.out; m.out {
		m.peers[last].send(`{"type":"cancel"}`)
		told = told[:last]
	} else {
		m.peers[last].send(`{"type":"enter","match":%q}`, m.id)
	}
	for _, p := range told {
		if got := len(p.expect("roster").Players); got != len(told) {
			p.tb.Errorf("a roster of %d, want %d", got, len(told))
		}
	}
	return time.Since(began)
}

func peakResidentMB(b *testing.B, pid int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		b.Fatal(err)
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	if _, err := fmt.Sscan(peak, &kib); err != nil {
		b.Fatal(err)
	}
	return kib * 1024 / 1e6
}
