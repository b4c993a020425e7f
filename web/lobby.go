package web

import (
	"context"
	crand "crypto/rand"
	"errors"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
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

// Lobby connects a lobby.Lobby to sockets, the clock, the ranking and the game servers.
type Lobby struct {
	site     *Site
	servers  GameServers
	byRating bool
	book     *accounts.Book
	pool     *socketPool
	visitors *visitors
	stop     func() // ends run and waits for it

	mu           sync.Mutex
	core         *lobby.Lobby
	clients      map[lobby.PlayerID]*lobbyClient
	reservations []lobby.Reservation // not yet passed to servers
}

// MountLobby adds /lobby and /lobby/ws. Call it before the Site serves, and close the Lobby before the store.
func (s *Site) MountLobby(settings balancer.Settings, servers GameServers) (*Lobby, error) {
	book, err := accounts.Open(s.store.Bolt(), func(err error) { s.log.Error().Err(err).Msg("will try again") })
	if err != nil {
		return nil, err
	}
	var seed [32]byte
	_, _ = crand.Read(seed[:]) // never fails
	l := &Lobby{
		site:     s,
		servers:  servers,
		byRating: settings.Strategy == balancer.Fair,
		book:     book,
		pool:     s.newSocketPool(lobbySocketLimits),
		visitors: newVisitors(),
		core:     lobby.New(settings, rand.NewChaCha8(seed)),
		clients:  map[lobby.PlayerID]*lobbyClient{},
	}
	s.menu = append(s.menu, menuItem{"Lobby", "/lobby"})
	handlePage(s, "/lobby", "lobby.html", func(*http.Request) (lobbyPage, error) { return lobbyPage{MaxName: accounts.MaxName}, nil })
	s.mux.HandleFunc("GET /lobby/ws", l.serveSocket)

	l.syncServers() // a match that started before the servers were known would not wait for one
	ctx, cancel := context.WithCancel(context.Background())
	var runner sync.WaitGroup
	runner.Go(func() { l.run(ctx) })
	l.stop = func() { cancel(); runner.Wait() }
	return l, nil
}

// Close disconnects everyone and saves the accounts.
func (l *Lobby) Close() error {
	l.pool.close()
	l.stop()
	return l.book.Close()
}

// Claim gives a player's rank to whoever was shown this code in the lobby. Its error is fit to show in the game.
func (l *Lobby) Claim(code string, player ranks.PlayerID) error {
	if player == 0 {
		return errors.New("this server cannot tell yet who you are: try again in a moment")
	}
	changed, err := l.book.Claim(code, uint64(player), l.site.now())
	for _, a := range changed {
		l.refreshProfile(a.ID)
	}
	return err
}

type lobbyPage struct{ MaxName int }

func (lobbyPage) head() head {
	return head{
		Title: "Lobby", Description: "Gather for a pickup game, get fair teams, and click to join.",
		Section: "/lobby", Style: "lobby.css", Script: "lobby.js",
	}
}

func (l *Lobby) run(ctx context.Context) {
	tick, sweep := time.NewTicker(lobbyTick), time.NewTicker(time.Minute)
	defer tick.Stop()
	defer sweep.Stop()
	for synced := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-sweep.C:
			l.visitors.sweep(l.site.now())
		case now := <-tick.C:
			if l.attended() || now.Sub(synced) >= idleTick {
				l.syncServers()
				synced = now
			}
		}
	}
}

func (l *Lobby) attended() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.clients) > 0
}

func (l *Lobby) syncServers() {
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
		l.site.log.Info().Str("server", r.Server).Int("claimed", len(teams)).Msg("the lobby has sent a match")
		l.servers.Reserve(r.Server, teams, r.Until)
	}
}

// event runs f with the lobby locked and its clock set, and sends what comes of it. No socket can hold it up.
func (l *Lobby) event(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.core.Advance(l.site.now())
	l.deliver()
	f()
	l.deliver()
}

func (l *Lobby) deliver() {
	out := l.core.Drain()
	l.reservations = append(l.reservations, out.Reservations...)
	for _, n := range out.Notices {
		message := l.encode(n.Message)
		for _, id := range n.To {
			if c := l.clients[id]; c != nil {
				c.socket.send(message)
			}
		}
	}
}

func (l *Lobby) encode(m lobby.Message) []byte {
	message, err := lobby.Encode(m)
	if err != nil {
		l.site.log.Error().Err(err).Msg("cannot encode a lobby message")
		return l.encode(errLobbyBroken)
	}
	return message
}

var errLobbyBroken = &lobby.Error{Code: lobby.InternalError, Text: brokenMessage}
