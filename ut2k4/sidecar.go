// Package ut2k4 is the sidecar of one UT2004 server. It keeps up the links to the game, shows the referee who plays,
// carries out its orders, and passes on the players' commands.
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
	"github.com/fairfrag/fairfrag/ut2k4/commands"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// Link names a way to reach a server.
type Link string

// The links. Only the bridge can move players and whisper.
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

// Options describe one server and how to reach it. Only Name, Settings and Ranking are needed.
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
	OnChange func(View)                                     // must not block

	DryRun bool    // log what would be done, and do nothing in the game
	Speed  float64 // how many times faster than real time a simulated server runs; zero means 1
	Log    zerolog.Logger
}

// Sidecar looks after one server.
type Sidecar struct {
	clock
	opts    Options
	wake    chan struct{} // tells the bridge that there is something to do besides its own messages
	aliases *aliases
	recaps  recaps // only the bridge's goroutine uses it

	mu       sync.Mutex
	link     Link // where the referee's roster came from
	referee  *referee.Referee
	model    *rating.Model // as of that roster
	commands commands.Server
	throttle commands.Throttle
	view     View
	status   Status
	warned   map[string]bool
	mutator  *bridgeSession // nil unless one is connected
	// expectedAt is when the lobby last prepared the server for people.
	expectedAt time.Time
	// bridgeDue is until when the mutator is expected to connect, after the start or after it has hung up.
	bridgeDue time.Time
}

// Status is how the links are doing, and what has been done since the start.
type Status struct {
	// Each error is nil while its link works, and for the length of a map change.
	BridgeErr, WebAdminErr error
	BridgeOutdated         bool // the last mutator to connect lacks the abilities of this version's
	Moves                  int  // players put on another team
	BotOrders              int
	Commands               int // answered
	Throttled              int // commands not answered because their player gave too many
}

// New returns a sidecar that has yet to Run.
func New(opts Options) *Sidecar {
	s := &Sidecar{
		clock: newClock(opts.Speed), opts: opts, wake: make(chan struct{}, 1), aliases: newAliases(),
		recaps:  recaps{hinted: map[ranks.PlayerID]bool{}},
		referee: referee.New(opts.Settings), throttle: commands.Throttle{}, warned: map[string]bool{},
	}
	s.commands = commands.Server{
		Ranking: opts.Ranking, PageURL: opts.PageURL, OnlyAdminBalance: opts.OnlyAdminBalance, Referee: s.useReferee,
		Warn: func(err error) { s.warnOnce("cannot use the ranks: " + err.Error()) },
	}
	if !opts.DryRun {
		s.commands.Claim = opts.Claim
	}
	if opts.Bridge != nil {
		s.bridgeDue = s.now().Add(redial)
	}
	if opts.Bridge != nil && !opts.DryRun {
		s.commands.SetQuiet = func(player ranks.PlayerID, quiet bool) error { return setQuiet(opts.Ranking, player, quiet) }
	}
	s.publish()
	return s
}

// Run keeps up the links until ctx is done. It outlasts any fault of theirs.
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

// Status can be called at any time.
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

// see looks up who the players are and shows the roster to the referee, and says whether that worked.
// WebAdmin's is passed over while the bridge, which knows more, is up.
func (s *Sidecar) see(link Link, r referee.Roster) bool {
	var who []ranks.Who
	for _, p := range r.Players {
		if !p.Bot {
			who = append(who, ranks.Who{Key: p.Key, Alias: p.GlobalID, Name: p.Name})
		}
	}
	s.aliases.learn(r.Players)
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
		s.referee.See(s.now(), r)
		s.publish()
	}
	return true
}

// lose notes that a link no longer answers.
func (s *Sidecar) lose(link Link) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if link == Bridge {
		s.mutator, s.bridgeDue = nil, s.now().Add(redial)
	}
	if s.link == link {
		s.referee.Lose()
		s.publish()
	}
}

// decide returns the referee's orders for the link that its roster came from, and its count of changes.
func (s *Sidecar) decide(link Link) (referee.Orders, int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// WebAdmin would replace the mutator's bots, whose difficulty it cannot see, only for the mutator to return.
	if s.link != link || (link == WebAdmin && s.now().Before(s.bridgeDue)) {
		return referee.Orders{}, 0
	}
	return s.referee.Decide(s.now()), s.referee.Changes()
}

// answer returns the reply to a command, if any. isAsker picks who gave it from the roster; nil is the admin at WebAdmin's console.
func (s *Sidecar) answer(r commands.Request, isAsker func(referee.Player) bool) (asker referee.Player, lines []string) {
	s.mu.Lock()
	roster, server := s.referee.Roster(), s.commands
	server.Now, server.RedChance = s.now(), s.view.RedChance
	if isAsker != nil {
		found := roster.Filter(func(p referee.Player) bool { return !p.Bot && isAsker(p) })
		if len(found) == 0 || roster.Phase == Offline {
			s.mu.Unlock()
			return asker, nil
		}
		r.Asker, r.Ambiguous = found[0], len(found) > 1
	}
	allowed, warn := s.throttle.Allow(s.now(), r)
	if allowed {
		s.status.Commands++
	} else {
		s.status.Throttled++
	}
	s.mu.Unlock()

	// The store and the lobby are asked without the lock, since the lobby asks the sidecar things too.
	switch {
	case allowed:
		s.opts.Log.Debug().Str("player", r.Asker.Name).Str("command", r.Word).Msg("command")
		lines = server.Answer(r)
	case r.Word == "no": // it must count, however many commands came before it
		server.Answer(r)
	case warn && r.Private:
		lines = []string{"Too many commands. Wait a moment."}
	}
	return r.Asker, lines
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

// report logs a link's fault when it is new, and its end.
func (s *Sidecar) report(link string, last *error, err error) {
	switch {
	case err != nil && (*last == nil || (*last).Error() != err.Error()):
		s.opts.Log.Warn().Msgf("%s: %v", link, err)
	case err == nil && *last != nil:
		s.opts.Log.Info().Msgf("%s: working", link)
	}
	*last = err
}
