package sim

import (
	"cmp"
	"context"
	"net"
	"time"
)

// History describes a folder of past logs.
type History struct {
	Seed    uint64
	Matches int           // one log of about 30 KB each
	End     time.Time     // when the last is over; by default in 2024
	Every   time.Duration // from one map to the next; an hour by default, and a match that needs longer is voted away
	Name    string        // the server's; by default it has colour codes
	People  []Person      // by default 120
	Maps    []Map         // by default of every stock game type
	UTComp  bool          // every map runs UTComp 1.8
	Bridge  bool          // the bridge mutator writes to the logs, though nothing connects to it
}

// colouredNames have what makes colour codes hard: any byte can be part of one.
var colouredNames = []string{"\x1b\u00ff\x01\x01Simulated \x1b\x01\u0080\u00ffserver", "\x1b\u00c8\n@Simulated \x1b\t\\\u00feserver"}

// Write plays the matches and leaves their logs in dir, which must exist. Logger, encoding, line ends, warm-up,
// friendly fire, bots and attendance change from map to map, and some matches end in a map vote or a crash.
// It returns what really happened; a map that was cut short before play began has a log but no Match.
func (h History) Write(dir string) ([]Match, error) {
	h.Every = cmp.Or(h.Every, time.Hour)
	if h.People == nil {
		h.People = NewPeople(h.Seed, 120)
	}
	if h.Maps == nil {
		h.Maps = MapsOf()
	}
	s := New(Config{Seed: h.Seed, Start: h.End, People: h.People, Maps: h.Maps, Mishaps: true})
	s.unload()
	if h.Bridge {
		s.cfg.Bridge.Dial = func(context.Context) (net.Conn, error) { return nil, net.ErrClosed }
	}
	end := s.now
	for i := range h.Matches {
		s.now = end.Add(-time.Duration(h.Matches-i) * h.Every)
		deadline := s.now.Add(h.Every - time.Minute)
		s.cfg.Name = cmp.Or(h.Name, pick(s, colouredNames))
		s.cfg.Logs = Logs{LogDir: dir, OLStats: s.onceIn(3), UTF8: s.onceIn(3), CRLF: s.onceIn(2), KeepTmp: s.onceIn(10)}
		s.cfg.Rules = s.someRules()
		s.cfg.UTComp, s.cfg.AutoBalance = h.UTComp, i%2 == 0
		s.nextMap = pick(s, h.Maps)
		s.arriving = s.arriving[:len(s.arriving)/2]
		s.setCrowd(6 + s.rng.IntN(13))
		for s.load(); s.level != nil; s.second() {
			if s.now.After(deadline) {
				s.level.travel()
			}
		}
		s.events = nil
	}
	return s.matches, s.err
}

func (s *Server) someRules() Rules {
	r := Rules{MaxPlayers: maxHeads, GameDifficulty: s.rng.IntN(8), FriendlyFire: s.onceIn(3), FreeSwitching: s.onceIn(2)}
	if s.onceIn(3) {
		r.MinPlayers = 8 + s.rng.IntN(9)
	}
	if s.onceIn(4) {
		r.Warmup = 30 + s.rng.IntN(120)
	}
	if s.onceIn(4) {
		r.TimeLimit = 5 + s.rng.IntN(10)
	}
	return r
}
