// Package sim is a simulated UT2004 dedicated server, written from the game's script and not from the code it tests.
// It writes real stats logs, serves WebAdmin, plays the bridge mutator, and keeps the true scoreboard to check against.
//
// Time passes only in Advance, and the same seed and calls give the same evening. A Server is safe for concurrent use.
// Comments name the script function that a piece follows, such as TeamGame.PickTeam.
package sim

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	timeDilation  = 1.1 // game seconds in a second
	travelSeconds = 4   // LevelInfo.NextSwitchCountdown: the old map still answers
	loadSeconds   = 8
	maxHeads      = 32
)

// Server is one simulated game server.
type Server struct {
	mu  sync.Mutex
	cfg Config
	rng *rand.Rand

	now      time.Time     // at the last whole second
	fraction time.Duration // since then
	level    *level        // nil while a map loads
	loadIn   int           // seconds until the next level exists
	nextMap  Map
	rotation int
	arriving []arrival
	closed   bool

	web     webServer
	links   sync.WaitGroup
	crowd   crowd
	events  []Event
	matches []Match
	stats   Stats
	err     error // the first failure to write a log
}

// arrival is a client that is loading the map.
type arrival struct {
	person    *Person
	wish      Team
	spectator bool
	in        int // seconds
}

// New starts a server on its first map.
func New(cfg Config) *Server {
	cfg = cfg.withDefaults()
	s := &Server{cfg: cfg, rng: rand.New(rand.NewPCG(cfg.Seed, 0)), now: cfg.Start, nextMap: cfg.Maps[0]}
	defer s.enter()()
	s.setCrowd(cfg.Crowd)
	s.load()
	return s
}

// enter locks the server. The function it returns lets out what has been written meanwhile, and unlocks.
func (s *Server) enter() (leave func()) {
	s.mu.Lock()
	return s.leave
}

func (s *Server) leave() {
	if s.level != nil {
		s.level.mutator.tick(0)
		s.level.log.flush()
	}
	s.mu.Unlock()
}

// Advance lets d pass on the server's clock. The game's timer fires once a second.
func (s *Server) Advance(d time.Duration) {
	defer s.enter()()
	due := s.fraction + d
	s.fraction = 0
	for ; due >= time.Second; due -= time.Second {
		s.second()
	}
	s.fraction = due
}

func (s *Server) second() {
	s.now = s.now.Add(time.Second)
	if s.level == nil {
		if s.loadIn--; s.loadIn == 0 && !s.closed {
			s.load()
		}
		return
	}
	s.admit()
	s.stirCrowd()
	if s.level != nil { // the crowd's mishaps include a crash
		s.level.timer()
	}
}

// Close shuts the server down as an admin would, and reports the first log that could not be written.
func (s *Server) Close() error {
	defer s.links.Wait()
	defer s.enter()()
	if s.level != nil {
		s.level.endLogging("serverquit")
		s.unload()
	}
	s.closed = true
	s.web.wake()
	return s.err
}

func (s *Server) load() {
	s.level = newLevel(s, s.nextMap)
	s.web.wake()
	s.rotation++
	s.nextMap = s.cfg.Maps[s.rotation%len(s.cfg.Maps)]
	s.emit(Event{Kind: MapLoaded, Map: s.level.Map})
}

// unload destroys the level. Its clients follow to the next one, wishing for the team they had.
func (s *Server) unload() {
	l := s.level
	for _, p := range l.players {
		if p.person != nil && !p.ghost {
			s.arriving = append(s.arriving, arrival{p.person, p.team, p.onlySpectator && !p.benched, s.loadingTime()})
		}
	}
	l.mutator.disconnect()
	l.log.close()
	s.level, s.loadIn = nil, loadSeconds
}

// travelTo is LevelInfo.ServerTravel with a game type. The server has the stock maps and those of its list.
func (l *level) travelTo(class, mapName string) {
	maps := slices.Concat(l.s.cfg.Maps, stockMaps)
	i := slices.IndexFunc(maps, func(m Map) bool { return strings.EqualFold(m.Name, mapName) })
	gameType := slices.IndexFunc(gameClasses[:], func(g gameClass) bool { return strings.EqualFold(g.class, class) })
	if i >= 0 && gameType >= 0 && l.travelIn == 0 {
		l.s.nextMap = maps[i]
		l.s.nextMap.Type = GameType(gameType)
		l.travel()
	}
}

func (s *Server) crash() {
	s.level.settle("")
	s.level.log.abandon()
	s.unload()
}

// loadingTime is how long a client needs for a map. In a crowd a few are slow enough to miss the start.
func (s *Server) loadingTime() int {
	if s.crowd.size == 0 {
		return 1
	}
	return 1 + int(3*s.rng.ExpFloat64())
}

func (s *Server) admit() {
	if s.level.travelIn > 0 {
		return
	}
	waiting := s.arriving[:0]
	for _, a := range s.arriving {
		if a.in--; a.in > 0 {
			waiting = append(waiting, a)
		} else {
			s.level.login(a)
		}
	}
	s.arriving = waiting
}

// onceIn is true once in n calls, on average.
func (s *Server) onceIn(n float64) bool { return s.rng.Float64()*n < 1 }

func pick[T any](s *Server, from []T) T { return from[s.rng.IntN(len(from))] }
