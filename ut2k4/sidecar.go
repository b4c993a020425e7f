// Package ut2k4 looks after one UT2004 server. A [Sidecar] stays connected to the game, by the bridge mutator, by WebAdmin
// or by both. It passes each roster to the referee, carries out the referee's orders, and answers the players' commands.
package ut2k4

import (
	"context"
	"net"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/commands"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// Link names a way to reach a server.
type Link string

// The links. Only the bridge can move players and send private lines.
const (
	Bridge   Link = "bridge"
	WebAdmin Link = "webadmin"
)

// Ranking is what a sidecar needs of a [ranks.Store].
type Ranking interface {
	commands.Ranking
	Model() (*rating.Model, error)
	Link(alias, key string) error
	Statistics() ranks.Statistics
	Bucket(name string) ranks.Bucket
}

// Options describe one server and how to reach it. Only Name, Settings and Ranking are required.
type Options struct {
	Name             string
	Address          string // host:port; its port also tells this server's log from others in the folder
	Settings         balancer.Settings
	OnlyAdminBalance bool
	PageURL          string // shown in answers
	Ranking          Ranking

	WebAdmin     *webadmin.Client
	Bridge       net.Listener // Run closes it
	BridgeSecret string
	Logs         func() []statslog.Live // the logs now being written to the server's folder

	Claim    func(code string, player ranks.PlayerID) error // links a lobby guest to a player; the error is shown to them
	OnChange func(View)                                     // is called with each new View, and must not block

	DryRun bool    // log what would be done, and do nothing in the game
	Speed  float64 // how many times faster than real time a simulated server runs; zero means 1
	Log    zerolog.Logger
}

// Sidecar looks after one server.
type Sidecar struct {
	clock
	opts    Options
	wake    chan struct{} // makes the bridge's goroutine ask the referee again
	aliases aliasQueue
	recaps  recaps // only the bridge's goroutine uses it

	mu         sync.Mutex
	link       Link // where the referee's roster came from
	referee    *referee.Referee
	model      *rating.Model // as of that roster
	commands   commands.Handler
	throttle   commands.Throttle
	teamsReply publicReply // the last one to the command "teams"
	view       View
	status     Status
	warned     map[string]bool // the messages of warnOnce
	mutator    *bridge.Conn    // nil unless one is connected
	// reservedAt is when the lobby last reserved teams or changed the map.
	reservedAt time.Time
	// bridgeExpectedUntil is the time by which the mutator should have connected, after the start or a disconnection.
	bridgeExpectedUntil time.Time
}

// Status holds the state of the links, and counts of what the sidecar has done since it started.
type Status struct {
	// Each error is nil while its link works, and during a map change.
	BridgeErr, WebAdminErr error
	BridgeOutdated         bool // the last mutator to connect lacks the abilities of this version's
	Moves                  int  // players put on another team
	BotOrders              int
	Commands               int // answered
	Throttled              int // commands not answered because their player gave too many
}

// New returns a Sidecar. It does nothing until Run is called.
func New(opts Options) *Sidecar {
	s := &Sidecar{
		clock: newClock(opts.Speed), opts: opts, wake: make(chan struct{}, 1), aliases: make(aliasQueue, 2*referee.MaxHeadCount),
		recaps:  recaps{hinted: map[ranks.PlayerID]bool{}},
		referee: referee.New(opts.Settings), throttle: commands.Throttle{}, warned: map[string]bool{},
	}
	s.commands = commands.Handler{
		Ranking: opts.Ranking, PageURL: opts.PageURL, OnlyAdminBalance: opts.OnlyAdminBalance, Referee: s.useReferee,
		Warn: func(err error) { s.warnOnce("cannot use the ranks: " + err.Error()) },
	}
	if !opts.DryRun {
		s.commands.Claim = opts.Claim
	}
	if opts.Bridge != nil {
		s.bridgeExpectedUntil = s.now().Add(reconnectTime)
	}
	if opts.Bridge != nil && !opts.DryRun {
		s.commands.SetRecap = func(player ranks.PlayerID, on bool) error { return setRecap(opts.Ranking, player, on) }
	}
	s.publish()
	return s
}

// Run serves the links until ctx is done. A link that fails is retried, and its error is in Status.
func (s *Sidecar) Run(ctx context.Context) {
	var links sync.WaitGroup
	links.Go(func() { s.aliases.store(ctx, s.opts.Ranking, s.warnOnce) })
	if s.opts.Bridge != nil {
		links.Go(func() { s.runBridge(ctx) })
	}
	if s.opts.WebAdmin != nil {
		links.Go(func() { s.runWebAdmin(ctx) })
	}
	links.Wait()
}

// Reconfigure replaces the Options of the same names while the sidecar runs.
func (s *Sidecar) Reconfigure(settings balancer.Settings, onlyAdminBalance bool, pageURL string) {
	s.useReferee(func(r *referee.Referee) {
		r.Configure(settings)
		s.commands.OnlyAdminBalance, s.commands.PageURL = onlyAdminBalance, pageURL
	})
}

// View returns the server as last seen. Do not change its Players.
func (s *Sidecar) View() View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view
}

// Status returns the current Status. It is safe to call from any goroutine.
func (s *Sidecar) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status
}

// useReferee calls use with s.mu held, and then has the bridge act on whatever has changed.
func (s *Sidecar) useReferee(use func(*referee.Referee)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(s.referee)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Sidecar) roster() referee.Roster {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.referee.Roster()
}

// observe looks the players up in the ranks and passes the roster to the referee. It returns false if the ranks cannot be read.
// While the bridge is up, WebAdmin's rosters are ignored, because they are less detailed.
func (s *Sidecar) observe(link Link, r referee.Roster) bool {
	var who []ranks.Who
	for _, p := range r.Players {
		if !p.Bot {
			who = append(who, ranks.Who{Key: p.Key, Alias: p.GlobalID, Name: p.Name})
		}
	}
	s.aliases.add(r.Players)
	standings, err := s.opts.Ranking.Lookup(who, r.GameType, time.Now())
	var model *rating.Model
	if err == nil {
		model, err = s.opts.Ranking.Model()
	}
	if err != nil {
		s.warnOnce("cannot look players up, so the teams are left alone: " + err.Error())
		return false
	}
	for i := range r.Players {
		if !r.Players[i].Bot {
			r.Players[i].Standing, standings = standings[0], standings[1:]
		}
	}
	r.BotWorth = model.Bots(s.ownLog(r.Players).Server)

	s.mu.Lock()
	defer s.mu.Unlock()
	if link == Bridge || s.view.Link != Bridge {
		s.link, s.model = link, model
		s.referee.Observe(s.now(), r)
		s.publish()
	}
	return true
}

// setOffline records that a link no longer answers.
func (s *Sidecar) setOffline(link Link) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if link == Bridge {
		s.mutator, s.bridgeExpectedUntil = nil, s.now().Add(reconnectTime)
	}
	if s.link == link {
		s.referee.SetOffline()
		s.publish()
	}
}

// decide returns the referee's orders and Version. Only the link that the roster came from gets any orders.
func (s *Sidecar) decide(link Link) (referee.Orders, int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// WebAdmin waits while the mutator may reconnect. It cannot see the difficulty of the mutator's bots, and would replace them.
	if s.link != link || (link == WebAdmin && s.now().Before(s.bridgeExpectedUntil)) {
		return referee.Orders{}, 0
	}
	return s.referee.Decide(s.now()), s.referee.Version()
}

// warnOnce logs a warning only the first time. It is for faults that last until the admin acts.
func (s *Sidecar) warnOnce(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.warned[message] {
		s.warned[message] = true
		s.opts.Log.Warn().Msg(message)
	}
}

func (s *Sidecar) updateStatus(change func(*Status)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.status)
}

// setLinkErr stores a link's error in *last, and logs it if it has changed. The caller holds s.mu.
func (s *Sidecar) setLinkErr(link string, last *error, err error) {
	switch {
	case err != nil && (*last == nil || (*last).Error() != err.Error()):
		s.opts.Log.Warn().Msgf("%s: %v", link, err)
	case err == nil && *last != nil:
		s.opts.Log.Info().Msgf("%s: working", link)
	}
	*last = err
}
