package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/daemon"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
)

const (
	bridgeArea = "bridge"
	// mutatorWait is long enough for one of the mutator's attempts to connect to time out, and for the next to start.
	mutatorWait = 9 * time.Second
)

func (c *serverCheck) checkBridge(ctx context.Context) {
	switch {
	case c.BridgeListen == "":
		c.add(Note, bridgeArea, "", "no bridge_listen")
	case c.running:
		c.askRunning(ctx)
	case c.game != nil && !c.mutatorLogged && !c.bridgeInstalled(): // there is nothing to wait for
		c.notConnected()
	default:
		c.awaitMutator(ctx)
	}
}

// bridgeInstalled is true where the mutator's ini is known to hold this server's secret.
func (c *serverCheck) bridgeInstalled() bool {
	if c.game == nil {
		return false
	}
	_, secret, err := c.game.Mutator()
	return err == nil && secret == c.BridgeSecret
}

// notConnected reports that the mutator is missing. If WebAdmin works that is only a warning, because init
// configures a bridge for every server.
func (c *serverCheck) notConnected() {
	level, advice := Fault, "run `fairfrag bridge UT2004_DIR` and follow its steps, or remove bridge_listen to do without"
	if c.webAdmin {
		level = Warning
	}
	switch local := bridge.IsLoopback(c.BridgeListen); {
	case !local:
		advice = "run `fairfrag bridge --host NAME` and follow its steps, and check that no firewall keeps the game server from the port of bridge_listen"
	case c.LogURL != "": // the game runs on another machine
		advice = "run `fairfrag bridge --host NAME` and follow its steps, or remove bridge_listen to do without"
	case c.bridgeInstalled():
		advice = "compile it with `ucc make`, and start the server with ?Mutator=" + bridge.Mutator + "; after a change of bridge_listen, run `fairfrag bridge` again"
	}
	c.add(level, bridgeArea, advice, "the mutator does not connect")
}

func (c *serverCheck) askRunning(ctx context.Context) {
	health, err := fetchHealth(ctx, c.web.Listen)
	if err != nil {
		c.add(Note, bridgeArea, "", "not checked: the running fairfrag has the port, and its /healthz cannot be read; see its log")
		return
	}
	i := slices.IndexFunc(health.Links, func(l daemon.Link) bool {
		return l.Server == c.Name && l.Link == string(ut2k4.Bridge) && l.InUse
	})
	if c.bridge = i >= 0; !c.bridge {
		c.notConnected()
		return
	}
	c.add(OK, bridgeArea, "", "the mutator is connected to the running fairfrag")
	if health.Links[i].Outdated {
		c.warnOfOldMutator()
	}
}

func fetchHealth(ctx context.Context, listen string) (health daemon.Health, err error) {
	if listen == "" {
		return health, errors.New("the pages are off")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+loopback(listen)+"/healthz", nil)
	if err != nil {
		return health, err
	}
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 3 * time.Second}
	response, err := client.Do(request)
	if err != nil {
		return health, err
	}
	defer response.Body.Close()
	return health, json.NewDecoder(response.Body).Decode(&health)
}

func (c *serverCheck) awaitMutator(ctx context.Context) {
	listener, err := bridge.Listen(c.BridgeListen, c.GameHosts()...)
	if err != nil {
		c.add(Fault, bridgeArea, "choose another port for bridge_listen, and run `fairfrag bridge` again", "%v", err)
		return
	}
	conn, err := firstMutator(ctx, listener, c.BridgeSecret)
	switch {
	case errors.Is(err, bridge.ErrUnknownHost):
		c.add(Warning, bridgeArea, "if that is the game server's address, add it to bridge_allow", "%v", err)
		c.notConnected()
		return
	case errors.Is(err, os.ErrDeadlineExceeded):
		c.notConnected()
		return
	case err != nil:
		c.add(Fault, bridgeArea, "run `fairfrag bridge` again, and change the map", "%v", err)
		return
	}
	defer conn.Close()
	state, err := nextState(conn)
	if err != nil {
		c.add(Fault, bridgeArea, reportIt, "the mutator connects, but its report cannot be read: %v", err)
		return
	}
	c.bridge = true
	c.add(OK, bridgeArea, "", "the mutator connects and reports %s, %s, %d listed", state.Map, public(state.Phase), len(state.Players))
	if conn.Outdated() {
		c.warnOfOldMutator()
	}
	if c.probe && !slices.ContainsFunc(state.Players, func(p bridge.Player) bool { return !p.Bot }) {
		c.probeBridge(conn, state)
	}
}

// firstMutator waits for a mutator, and closes the listener. If none comes, the error says why the last connection was refused.
func firstMutator(ctx context.Context, listener net.Listener, secret string) (first *bridge.Conn, err error) {
	ctx, stop := context.WithTimeout(ctx, mutatorWait)
	defer stop()
	var mu sync.Mutex
	err = os.ErrDeadlineExceeded
	bridge.Serve(ctx, listener, secret, nil, func(conn *bridge.Conn) {
		mu.Lock()
		defer mu.Unlock()
		if first != nil {
			conn.Close()
			return
		}
		first, err = conn, nil
		stop()
	}, func(refusal error) {
		mu.Lock()
		defer mu.Unlock()
		if first == nil {
			err = refusal
		}
		if !errors.Is(refusal, bridge.ErrUnknownHost) {
			stop()
		}
	})
	return first, err
}

func (c *serverCheck) warnOfOldMutator() {
	c.add(Warning, bridgeArea, "run `fairfrag bridge` again, and compile the new mutator",
		"a newer mutator exists: this one works, but cannot even a running match, answer chat, change the map or log exact scores")
}

func nextState(conn *bridge.Conn) (*bridge.State, error) {
	for start := time.Now(); time.Since(start) < mutatorWait; {
		m, err := conn.Read()
		if err != nil || (m.State != nil && !conn.Stale(m)) {
			return m.State, err
		}
	}
	return nil, os.ErrDeadlineExceeded
}

// loopback returns an address at which this machine can reach its own listener.
func loopback(listen string) string {
	host, port, _ := net.SplitHostPort(listen) // the configuration has checked it
	if net.ParseIP(host).IsUnspecified() {
		host = ""
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port)
}
