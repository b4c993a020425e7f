// Package server runs a lobby.Lobby for real: it speaks the protocol of docs/lobby.md over WebSockets,
// keeps the guests' accounts, enforces the limits, and passes orders on to the game servers.
package server

import (
	"context"
	crand "crypto/rand"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/socket"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/accounts"
	"github.com/fairfrag/fairfrag/ranks"
)

const (
	// lobbyTick is how late a countdown can end, and how stale the lobby's view of the game servers can be.
	lobbyTick = 100 * time.Millisecond
	// idleTick takes its place while nobody is connected. It still sees every map change.
	idleTick = time.Second
)

// GameServers are where the lobby sends its matches. It makes one call at a time, with no lock held.
type GameServers interface {
	// List says who is on each server now, in order of preference. It is called up to ten times a second.
	List() []lobby.Server
	// Reserve asks the named server to put these players on these teams.
	Reserve(server string, teams map[ranks.PlayerID]balancer.Team, until time.Time)
}

// Ranking knows the players. A *ranks.Store is one.
type Ranking interface {
	Lookup(who []ranks.Who, gameType string, now time.Time) ([]ranks.Standing, error)
}

// Options configure a Server.
type Options struct {
	Settings balancer.Settings
	Ranking  Ranking
	Accounts accounts.Storage
	Servers  GameServers
	// PublicHost is a host whose pages may connect, besides that of the request.
	PublicHost string
	Log        zerolog.Logger
	Now        func() time.Time // time.Now if nil
}

// Server is the http.Handler of the lobby's WebSocket.
type Server struct {
	ranking  Ranking
	log      zerolog.Logger
	now      func() time.Time
	servers  GameServers
	byRating bool
	book     *accounts.Book
	pool     *socket.Pool
	visitors *visitors
	stop     func() // ends run and waits for it

	mu           sync.Mutex
	core         *lobby.Lobby
	clients      map[lobby.PlayerID]*client
	reservations []lobby.Reservation // not yet passed to servers
}

// New starts a lobby. Close it before the storage of its accounts.
func New(o Options) (*Server, error) {
	if o.Now == nil {
		o.Now = time.Now
	}
	book, err := accounts.Open(o.Accounts, func(err error) { o.Log.Error().Err(err).Msg("will try again") })
	if err != nil {
		return nil, err
	}
	var seed [32]byte
	_, _ = crand.Read(seed[:]) // never fails
	l := &Server{
		ranking: o.Ranking, log: o.Log, now: o.Now,
		servers:  o.Servers,
		byRating: o.Settings.Strategy == balancer.Fair,
		book:     book,
		pool:     socket.NewPool(socket.Options{Connections: maxConnections, MessageBytes: readLimit, BacklogBytes: backlogBytes, PublicHost: o.PublicHost, Log: o.Log}),
		visitors: newVisitors(),
		core:     lobby.New(o.Settings, rand.NewChaCha8(seed)),
		clients:  map[lobby.PlayerID]*client{},
	}

	l.syncServers() // a match that started before the servers were known would not wait for one
	ctx, cancel := context.WithCancel(context.Background())
	var runner sync.WaitGroup
	runner.Go(func() { l.run(ctx) })
	l.stop = func() { cancel(); runner.Wait() }
	return l, nil
}

// Close disconnects everyone and saves the accounts.
func (l *Server) Close() error {
	l.pool.Close()
	l.stop()
	return l.book.Close()
}

// Claim gives a player's rank to whoever was shown this code in the lobby. Its error is fit to show in the game.
func (l *Server) Claim(code string, player ranks.PlayerID) error {
	if player == 0 {
		return errors.New("this server cannot tell yet who you are: try again in a moment")
	}
	changed, err := l.book.Claim(code, uint64(player), l.now())
	for _, a := range changed {
		l.refreshProfile(a.ID)
	}
	return err
}

func (l *Server) run(ctx context.Context) {
	tick, sweep := time.NewTicker(lobbyTick), time.NewTicker(time.Minute)
	defer tick.Stop()
	defer sweep.Stop()
	for synced := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-sweep.C:
			l.visitors.sweep(l.now())
		case now := <-tick.C:
			if l.attended() || now.Sub(synced) >= idleTick {
				l.syncServers()
				synced = now
			}
		}
	}
}

func (l *Server) attended() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.clients) > 0
}

func (l *Server) syncServers() {
	servers := l.servers.List()
	var reservations []lobby.Reservation
	l.event(func() {
		l.core.SetServers(servers)
		reservations, l.reservations = l.reservations, nil
	})
	for _, r := range reservations {
		teams := map[ranks.PlayerID]balancer.Team{}
		for claim, team := range r.Teams {
			teams[ranks.PlayerID(claim)] = team
		}
		l.log.Info().Str("server", r.Server).Int("claimed", len(teams)).Msg("the lobby has sent a match")
		l.servers.Reserve(r.Server, teams, r.Until)
	}
}

// event runs f with the lobby locked and its clock set, and sends what comes of it. No socket can hold it up.
func (l *Server) event(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.core.Advance(l.now())
	l.deliver()
	f()
	l.deliver()
}

func (l *Server) deliver() {
	out := l.core.Drain()
	l.reservations = append(l.reservations, out.Reservations...)
	for _, n := range out.Notices {
		message := l.encode(n.Message)
		for _, id := range n.To {
			if c := l.clients[id]; c != nil {
				c.socket.Send(message)
			}
		}
	}
}

func (l *Server) encode(m lobby.Message) []byte {
	message, err := lobby.Encode(m)
	if err != nil {
		l.log.Error().Err(err).Msg("cannot encode a lobby message")
		return l.encode(errInternal)
	}
	return message
}

var errInternal = &lobby.Error{Code: lobby.InternalError, Text: "Something went wrong on our side. The cause is in fairfrag's log."}
