package ut2k4

import (
	"context"
	"net"
	"reflect"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// Options describe one server and how to reach it. Only Name, Settings and Ranking are needed.
type Options struct {
	Name             string
	Address          string // host:port; its port also tells this server's log from others in the folder
	Settings         balancer.Settings
	OnlyAdminBalance bool
	PageURL          string // shown in answers
	Ranking          *ranks.Store

	WebAdmin     *webadmin.Client
	Bridge       net.Listener // Run closes it
	BridgeSecret string
	Logs         func() []statslog.Live // the logs now being written to the server's folder

	Claim    func(code string, player ranks.PlayerID) error // links a lobby guest to a player; the error is shown to them
	OnChange func(View)                                     // must not block

	DryRun bool    // log what would be done, and do nothing in the game
	Speed  float64 // how many times faster than real time a simulated server runs; zero means 1
	Log    zerolog.Logger
}

// Sidecar looks after one server.
type Sidecar struct {
	opts    Options
	started time.Time
	wake    chan struct{} // tells the bridge that there is something to do besides its own messages
	sighted chan identities

	mu       sync.Mutex
	referee  *referee
	throttle throttle
	chat     chatQueue
	view     View
	status   Status
	warned   map[string]bool
	// bridgeDue is until when the mutator is expected to connect, after the start or after it has hung up.
	bridgeDue time.Time
}

// Status is how the links are doing, and what has been done since the start.
type Status struct {
	// Each error is nil while its link works, and for the length of a map change.
	BridgeErr, WebAdminErr error
	Moves                  int // players put on another team
	BotOrders              int
	Commands               int // answered
	Throttled              int // commands not answered because their player gave too many
}

// New returns a sidecar that has yet to Run.
func New(opts Options) *Sidecar {
	if opts.Speed == 0 {
		opts.Speed = 1
	}
	s := &Sidecar{
		opts: opts, started: time.Now(), wake: make(chan struct{}, 1), sighted: make(chan identities, 2*maxHeadCount),
		referee: newReferee(opts.Settings), throttle: throttle{}, warned: map[string]bool{},
	}
	if opts.Bridge != nil {
		s.bridgeDue = s.started.Add(redial)
	}
	s.publish()
	return s
}

// Run keeps up the links until ctx is done. It outlasts any fault of theirs.
func (s *Sidecar) Run(ctx context.Context) {
	var links sync.WaitGroup
	links.Go(func() { s.storeIdentities(ctx) })
	if s.opts.Bridge != nil {
		links.Go(func() { s.runBridge(ctx) })
	}
	if s.opts.WebAdmin != nil {
		links.Go(func() { s.runWebAdmin(ctx) })
	}
	links.Wait()
}

// View returns the server as last seen. Do not change its Players.
func (s *Sidecar) View() View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view
}

// Status can be called at any time.
func (s *Sidecar) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status
}

func (s *Sidecar) wakeBridge() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// see looks up who the players are and shows the roster to the referee, and says whether that worked.
// WebAdmin's is passed over while the bridge, which knows more, is up.
func (s *Sidecar) see(r roster) bool {
	var who []ranks.Who
	for _, p := range r.players {
		if !p.bot {
			who = append(who, ranks.Who{Key: p.key, Alias: p.globalID, Name: p.name})
		}
	}
	s.learn(r.players)
	standings, err := s.opts.Ranking.Lookup(who, r.gameType.Name, time.Now())
	if err != nil {
		s.warnOnce("cannot look players up, so the teams are left alone: " + err.Error())
		return false
	}
	for i := range r.players {
		if !r.players[i].bot {
			r.players[i].standing, standings = standings[0], standings[1:]
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if r.link == Bridge || !s.bridged() {
		s.referee.see(s.now(), r)
		s.publish()
	}
	return true
}

func (s *Sidecar) lose(link Link) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if link == Bridge {
		s.bridgeDue = s.now().Add(redial)
	}
	s.referee.lose(link)
	s.publish()
}

// decide returns the referee's orders for the link that its roster came from, and its count of changes.
func (s *Sidecar) decide(link Link) (orders, int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// WebAdmin would replace the mutator's bots, whose difficulty it cannot see, only for the mutator to return.
	if s.referee.roster.link != link || (link == WebAdmin && s.now().Before(s.bridgeDue)) {
		return orders{}, 0
	}
	o := s.referee.decide(s.now())
	if len(o.announce) > 0 || s.referee.phase() != Waiting {
		s.chat.announce(s.now(), o.announce) // once the match has begun, nobody should still be asked to switch
	}
	return o, s.referee.changes
}

// warnOnce is for what stays wrong until the admin mends it.
func (s *Sidecar) warnOnce(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.warned[message] {
		s.warned[message] = true
		s.opts.Log.Warn().Msg(message)
	}
}

func (s *Sidecar) count(change func(*Status)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.status)
}

// The methods below need s.mu held.

func (s *Sidecar) bridged() bool { return s.referee.roster.link == Bridge && !s.referee.offline }

func (s *Sidecar) publish() {
	field := s.referee.field()
	view := s.referee.describe(View{Name: s.opts.Name, Address: s.opts.Address, RedChance: s.redChance(field)}, field)
	if reflect.DeepEqual(view, s.view) {
		return
	}
	s.view = view
	if s.opts.OnChange != nil {
		s.opts.OnChange(view)
	}
}

func (s *Sidecar) redChance(field []player) float64 {
	red, blue := estimates(field, balancer.Red), estimates(field, balancer.Blue)
	if s.referee.offline || len(red) == 0 || len(blue) == 0 {
		return 0.5
	}
	chance, err := s.opts.Ranking.Chance(s.referee.roster.gameType.Name, red, blue)
	if err != nil {
		return 0.5 // the same fault fails the next lookup, which reports it
	}
	return chance
}
