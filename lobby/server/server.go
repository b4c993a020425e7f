// Package server connects a lobby.Lobby to the outside. It speaks the protocol of docs/lobby.md over WebSockets, keeps
// the guests' accounts, enforces the limits, and passes the lobby's commands on to the game servers.
package server

import (
	"cmp"
	"context"
	crand "crypto/rand"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/socket"
	"github.com/fairfrag/fairfrag/lobby"
	"github.com/fairfrag/fairfrag/lobby/accounts"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
)

const (
	// busyTick is how often the lobby's clock and its view of the game servers are updated.
	busyTick = 100 * time.Millisecond
	// idleTick replaces busyTick while nobody is connected. It is still often enough to see every map change.
	idleTick = time.Second
	// censusEvery is how often a watching client gets a census, which also serves as its heartbeat.
	censusEvery = 5 * time.Second
)

// GameServers are the servers that the lobby sends its matches to. The methods are called with no lock held.
type GameServers interface {
	// List returns the current state of each server, in order of preference. It is called up to ten times a second.
	List() []lobby.Server
	// Reserve asks the named server to put these players on these teams, in place of any earlier request.
	Reserve(server string, teams map[ranks.PlayerID]balancer.Team, until time.Time)
	// ChangeMap returns once the command has been sent. It is called in a goroutine of its own.
	ChangeMap(ctx context.Context, change lobby.MapChange) error
}

// Ranking looks up players' ranks and skills. A *ranks.Store is one.
type Ranking interface {
	Lookup(who []ranks.Who, gameType string, now time.Time) ([]ranks.Standing, error)
}

// Options configure a Server.
type Options struct {
	Settings balancer.Settings
	Ranking  Ranking
	Accounts accounts.Storage
	Servers  GameServers
	// OnOpening is called for a random match that anyone may join, at most once in ten minutes. It may be nil, and must
	// not block.
	OnOpening func(lobby.Opening)
	// PublicHost gives a host whose pages may connect, besides that of the request. It may be nil.
	PublicHost func() string
	// Capacity is the number of connections at which guests start to give way to new ones. It is 10,000 if zero.
	Capacity int
	Log      zerolog.Logger
	Now      func() time.Time // time.Now if nil
}

// Server is the http.Handler of the lobby's WebSocket.
type Server struct {
	opts      Options
	accounts  *accounts.Store
	pool      *socket.Pool
	addresses *addressTable
	stop      context.CancelFunc
	workers   sync.WaitGroup

	mu          sync.Mutex
	lobby       *lobby.Lobby
	lastSeq     int                        // of the newest connection
	connections map[*client]struct{}       // all that have not been told to close
	clients     map[lobby.PlayerID]*client // those of connections that have said hello
	pending     lobby.Output               // output for the game servers, the log and OnOpening, which syncServers passes on outside the lock
}

// New starts a lobby. Close it before the storage of its accounts.
func New(opts Options) (*Server, error) {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	opts.Capacity = cmp.Or(opts.Capacity, defaultCapacity)
	stored, err := accounts.Open(opts.Accounts, func(err error) { opts.Log.Error().Err(err).Msg("cannot save the lobby's accounts; will try again") })
	if err != nil {
		return nil, err
	}
	var seed [32]byte
	_, _ = crand.Read(seed[:]) // never fails
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{
		opts: opts, accounts: stored, addresses: newAddressTable(), stop: stop,
		lobby:       lobby.New(withTypicalSkill(opts.Settings), rand.NewChaCha8(seed)),
		connections: map[*client]struct{}{}, clients: map[lobby.PlayerID]*client{},
		pool: socket.NewPool(socket.Options{
			Connections: opts.Capacity + spareConnections, MessageBytes: readLimit, BacklogBytes: backlogBytes,
			PingEvery: pingEvery, PublicHost: opts.PublicHost, Log: opts.Log,
		}),
	}
	s.syncServers(ctx) // a match that started before the servers were known would not wait for one
	s.workers.Go(func() { s.run(ctx) })
	return s, nil
}

// Close disconnects everyone and saves the accounts.
func (s *Server) Close() error {
	s.pool.Close()
	s.stop()
	s.workers.Wait()
	return s.accounts.Close()
}

// Configure changes the settings that teams are made with.
func (s *Server) Configure(settings balancer.Settings) {
	var players []lobby.PlayerID
	s.withLobby(func() {
		if settings.Rated() != s.lobby.Pickups.Settings.Rated() { // everyone's skill is in the wrong unit
			players = s.lobby.Players()
		}
		s.lobby.Pickups.Settings = withTypicalSkill(settings)
	})
	for _, id := range players {
		s.refreshProfile(id)
	}
}

// withTypicalSkill sets the skill of a typical player, which is a constant when skills are ratings.
func withTypicalSkill(settings balancer.Settings) balancer.Settings {
	if settings.Rated() {
		settings.TypicalSkill = rating.Typical
	}
	return settings
}

// Claim gives a player's rank to the guest who was shown this code in the lobby. Its errors are worded for the game's
// chat.
func (s *Server) Claim(code string, player ranks.PlayerID) error {
	if player == 0 {
		return errors.New("this server cannot tell yet who you are: try again in a moment")
	}
	changed, err := s.accounts.Claim(code, uint64(player), s.opts.Now())
	for _, a := range changed {
		s.refreshProfile(a.ID)
	}
	return err
}

// MatchStored shows a new result to the players of the match that it belongs to, if any.
// The server is the Name of a lobby.Server, or empty if that cannot be told.
func (s *Server) MatchStored(server string, r ranks.Result) {
	if !r.PlayedOut { // such as the match that the lobby's own map change has cut short
		return
	}
	result := lobby.Result{Outcome: lobby.Outcome{ID: r.ID.String(), Winner: r.Winner}, Server: server, Map: r.Map}
	if r.TeamGame {
		result.Scores = &r.TeamScores
	}
	for _, e := range r.Players {
		if !e.Bot {
			result.Players = append(result.Players, e.Name)
		}
	}
	s.withLobby(func() { s.lobby.Pickups.Finish(result) })
}

func (s *Server) run(ctx context.Context) {
	tick, census := time.NewTicker(busyTick), time.NewTicker(censusEvery)
	defer tick.Stop()
	defer census.Stop()
	for synced := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-census.C:
			s.addresses.prune(s.opts.Now())
			s.sendCensus()
		case now := <-tick.C:
			if s.pool.Len() > 0 || now.Sub(synced) >= idleTick {
				s.syncServers(ctx)
				synced = now
			}
		}
	}
}

func (s *Server) sendCensus() {
	var message []byte
	var watchers []*socket.Conn
	s.withLobby(func() {
		message = s.encode(s.lobby.Census())
		for _, c := range s.clients {
			if c.watches {
				watchers = append(watchers, c.socket)
			}
		}
	})
	for _, conn := range watchers {
		conn.Send(message)
	}
}

// syncServers gives the lobby the game servers' state, and carries out its pending output.
func (s *Server) syncServers(ctx context.Context) {
	servers := s.opts.Servers.List()
	var pending lobby.Output
	s.withLobby(func() {
		s.lobby.Servers.Set(servers)
		s.deliver()
		pending, s.pending = s.pending, lobby.Output{}
	})
	for _, r := range pending.Reservations {
		teams := map[ranks.PlayerID]balancer.Team{}
		for id, team := range r.Teams {
			teams[ranks.PlayerID(id)] = team
		}
		s.opts.Servers.Reserve(r.Server, teams, r.Until)
	}
	for _, change := range pending.MapChanges {
		s.workers.Go(func() { s.changeMap(ctx, change) })
	}
	for _, change := range pending.MapTimeouts {
		s.logFor(change).Warn().Msg("the server did not load the lobby's map: check its spelling in [[server.game]], and that the server has it")
	}
	for _, opening := range pending.Openings {
		if s.opts.OnOpening != nil {
			s.opts.OnOpening(opening)
		}
	}
}

func (s *Server) changeMap(ctx context.Context, change lobby.MapChange) {
	ctx, cancel := context.WithTimeout(ctx, lobby.MapTimeout)
	defer cancel()
	log := s.logFor(change)
	if err := s.opts.Servers.ChangeMap(ctx, change); err != nil {
		log.Warn().Err(err).Msg("the lobby cannot change the map for its match")
		s.withLobby(func() { s.lobby.Servers.MapChangeFailed(change) })
		return
	}
	log.Info().Msg("the lobby is changing the map for its match")
}

func (s *Server) logFor(change lobby.MapChange) *zerolog.Logger {
	return new(s.opts.Log.With().Str("server", change.Server).Str("game_type", change.Game.Type).Str("map", change.Map).Logger())
}

// withLobby locks the lobby, advances its clock, runs f and queues the resulting messages. It never waits for a socket.
func (s *Server) withLobby(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lobby.Advance(s.opts.Now())
	s.deliver()
	f()
	s.deliver()
}

func (s *Server) deliver() {
	out := s.lobby.Drain()
	s.pending.Reservations = append(s.pending.Reservations, out.Reservations...)
	s.pending.MapChanges = append(s.pending.MapChanges, out.MapChanges...)
	s.pending.MapTimeouts = append(s.pending.MapTimeouts, out.MapTimeouts...)
	s.pending.Openings = append(s.pending.Openings, out.Openings...)
	for _, id := range out.Disconnects {
		if c := s.clients[id]; c != nil {
			s.remove(c)
			c.socket.Close(websocket.ClosePolicyViolation, "no answer to roll_call")
		}
	}
	for _, n := range out.Notices {
		message := s.encode(n.Message)
		for _, id := range n.To {
			if c := s.clients[id]; c != nil {
				c.socket.Send(message)
			}
		}
	}
}

func (s *Server) encode(m lobby.Message) []byte {
	message, err := lobby.Encode(m)
	if err != nil {
		s.opts.Log.Error().Err(err).Msg("cannot encode a lobby message")
		return s.encode(errInternal)
	}
	return message
}

var errInternal = &lobby.Error{Code: lobby.InternalError, Text: "Something went wrong on our side. The cause is in fairfrag's log."}
