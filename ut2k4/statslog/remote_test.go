package statslog

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/sim/filehost"
)

const (
	hostPassword = "hunter2"
	idlePause    = pollsWhileEmpty*DefaultPoll + promptly
)

// onEachHost runs a test with a rig whose folder is served by each kind of host.
func onEachHost(t *testing.T, wrap func() func(net.Conn) net.Conn, test func(*testing.T, *rig, *filehost.Server)) {
	for name, cfg := range map[string]filehost.Config{
		"sftp": {Scheme: "sftp"}, "ftps": {Scheme: "ftps"}, "ftp": {Scheme: "ftp"}, "old ftp": {Scheme: "ftp", NoMLSD: true, NoREST: true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			if cfg.Dir, cfg.User, cfg.Password = r.Dir, "ut", hostPassword; wrap != nil {
				cfg.Wrap = wrap()
			}
			host, err := filehost.Start(cfg)
			r.must(err)
			defer host.Close()
			r.connect(host, hostPassword)
			test(t, r, host)
		})
	}
}

func (r *rig) connect(host *filehost.Server, password string) {
	address, err := remote.Parse(host.URL())
	r.must(err)
	source := remote.New(address, remote.Options{Password: password, HostKey: host.HostKey()})
	r.t.Cleanup(func() { source.Close() })
	r.Source = source
}

func TestARemoteFolderIsFetchedOnce(t *testing.T) {
	onEachHost(t, nil, func(t *testing.T, r *rig, host *filehost.Server) {
		r.Memory = mapMemory{}
		r.write("Stats_7777_1.log", unfinishedLog(1)+ending)
		r.write("Chat.log", strings.Repeat("Ann: hello\n", 100_000))
		r.expect(promptly, "Ann 1 in 600")

		r.write(openLog, unfinishedLog(2))
		r.expect(idlePause)
		r.write(openLog, ending)
		r.Wake()
		r.expect(DefaultPoll, "Ann 2 in 600")
		r.must(os.Rename(r.path(openLog), r.path(strings.TrimSuffix(openLog, ".tmp"))))
		r.expect(5 * time.Minute)
		if host.Reads.Load() != 4 || host.Logins.Load() != 1 {
			t.Errorf("%d reads over %d connections", host.Reads.Load(), host.Logins.Load())
		}

		listings := host.Listings.Load()
		r.restart()
		r.expect(promptly)
		if host.Reads.Load() != 4 || host.Listings.Load() != listings+1 {
			t.Errorf("after a restart: %d reads, and %d more listings", host.Reads.Load(), host.Listings.Load()-listings)
		}
		r.expectLogged()
	})
}

func TestARemoteMatchIsNotOverBecauseOfAClockOrAnOutage(t *testing.T) {
	var down atomic.Bool
	wrap := func() func(net.Conn) net.Conn {
		return func(conn net.Conn) net.Conn { return &cutConn{conn, func(int) bool { return down.Load() }} }
	}
	onEachHost(t, wrap, func(t *testing.T, r *rig, _ *filehost.Server) {
		r.write(openLog, unfinishedLog(1))
		r.now = r.now.Add(9 * time.Hour) // as if the listing were in the host's own zone
		r.expect(time.Minute)
		down.Store(true)
		r.write(openLog, "500\tS\t1\t1\tfrag\n")
		r.expect(idleTimeout + time.Minute)
		if r.Status().Err == nil {
			t.Error("the status has no error")
		}
		down.Store(false)
		r.expect(time.Minute)
		r.write(openLog, ending)
		r.expect(idlePause, "Ann 2 in 600")
		r.expectLogged("cannot fetch the logs")
	})
}

// cutConn closes in the middle of a write when cut says so.
type cutConn struct {
	net.Conn
	cut func(size int) bool
}

func (c *cutConn) Write(p []byte) (int, error) {
	if !c.cut(len(p)) {
		return c.Conn.Write(p)
	}
	_, err := c.Conn.Write(p[:len(p)/2])
	c.Close()
	return len(p), err // the host believes that all was sent, as it does when a router drops the connection
}

func TestBrokenTransfersLoseNothingAndCountNothingTwice(t *testing.T) {
	var cuts atomic.Int64
	wrap := func() func(net.Conn) net.Conn {
		var mu sync.Mutex
		rng := rand.New(rand.NewPCG(1, 2))
		cuts.Store(0)
		cut := func(size int) bool {
			mu.Lock()
			defer mu.Unlock()
			return rng.IntN(100) < 2+min(size/400, 30) && cuts.Add(1) > 0
		}
		return func(conn net.Conn) net.Conn { return &cutConn{conn, cut} }
	}
	onEachHost(t, wrap, func(t *testing.T, r *rig, _ *filehost.Server) {
		var want []string
		for match := 0; cuts.Load() < 100; match++ {
			log := []byte(unfinishedLog(1))
			for second := range 1000 + match {
				log = fmt.Appendf(log, "%.2f\tS\t1\t1\tfrag\n", 411+float64(second)/10)
			}
			log = append(log, ending...)
			name := fmt.Sprintf("Stats_7777_%d.log", match)
			for piece := range slices.Chunk(log, 7001) {
				r.write(name+".tmp", string(piece))
				r.pass(idlePause)
			}
			r.must(os.Rename(r.path(name+".tmp"), r.path(name)))
			want = append(want, fmt.Sprintf("Ann %d in 600", 1001+match))
		}
		r.pass(10 * time.Minute)
		// A listing that is cut short hides some logs, which are then offered again. The store knows them by their ID.
		slices.Sort(r.stored)
		r.stored = slices.Compact(r.stored)
		r.expect(0, want...)
		if logged := r.logged.String(); strings.Contains(logged, "damaged") || strings.Contains(logged, "cannot log in") || strings.Contains(logged, hostPassword) {
			t.Error(logged)
		}
	})
}

func TestAWrongPasswordIsNotTriedAgainAndAgain(t *testing.T) {
	var connections atomic.Int64
	wrap := func() func(net.Conn) net.Conn {
		connections.Store(0)
		return func(conn net.Conn) net.Conn { connections.Add(1); return conn }
	}
	onEachHost(t, wrap, func(t *testing.T, r *rig, host *filehost.Server) {
		r.connect(host, "wrong")
		r.expect(12 * time.Minute)
		r.expectLogged("cannot log in")
		if connections.Load() != 3 {
			t.Errorf("%d tries", connections.Load())
		}
	})
}
