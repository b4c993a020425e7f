package sim

import (
	"cmp"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// History describes a folder of past logs.
type History struct {
	Seed    uint64
	Matches int           // each has one log of about 30 KB
	End     time.Time     // by when the last is over; by default in 2024
	Every   time.Duration // from one map to the next; an hour by default, and a match that needs longer is voted away
	Name    string        // the server's; by default it has colour codes
	People  []Person      // by default 120
	Maps    []Map         // by default of every stock game type
	UTComp  bool          // every map runs UTComp 1.8
	Bridge  bool          // fairfrag's mutator adds its lines to the logs, though it connects to nothing
}

// colouredNames have colour codes that are hard to parse: their bytes include a newline, a tab and a backslash.
var colouredNames = []string{"\x1b\u00ff\x01\x01Simulated \x1b\x01\u0080\u00ffserver", "\x1b\u00c8\n@Simulated \x1b\t\\\u00feserver"}

// Write plays the matches and writes their logs to dir, which must exist. The logger, encoding, line ends, warm-up,
// friendly fire, bots and attendance change from map to map, and some matches end in a map vote or a crash.
// It returns the true results. A map that was cut short before play began has a log but no Match.
func (h History) Write(dir string) ([]Match, error) {
	h.Every = cmp.Or(h.Every, time.Hour)
	if h.People == nil {
		h.People = NewPeople(h.Seed, 120)
	}
	if h.Maps == nil {
		h.Maps = MapsOf()
	}
	s := New(Config{Seed: h.Seed, Start: h.End, People: h.People, Maps: h.Maps, Mishaps: true})
	e, rng := s.engine, s.engine.Rand // nothing else uses the server, so it needs no locking
	e.Unload()
	if h.Bridge {
		e.Bridge.Dial = Lockstep().Dial // without a secret, it is never called
	}
	end := e.Clock.Second
	for i := range h.Matches {
		e.Clock.Second = end.Add(-time.Duration(h.Matches-i) * h.Every)
		deadline := e.Clock.Second.Add(h.Every - time.Minute)
		e.Log.ServerName = cmp.Or(h.Name, random.Pick(rng, colouredNames))
		e.Log.Logs = Logs{LogDir: dir, OLStats: rng.OnceIn(3), UTF8: rng.OnceIn(3), CRLF: rng.OnceIn(2), KeepTmp: rng.OnceIn(10)}
		e.Ini = randomRules(rng)
		e.Ini.UTComp, e.Ini.AutoBalance = h.UTComp, i%2 == 0
		e.NextMap = random.Pick(rng, h.Maps)
		e.Arriving = e.Arriving[:len(e.Arriving)/2] // half of the players stay for the next map
		s.crowd.SetSize(6 + rng.IntN(13))
		for e.Load(); e.Game != nil; e.Step() {
			if e.Clock.Second.After(deadline) {
				e.Game.Travel()
			}
		}
		e.Events = e.Events[:0]
	}
	return e.Matches, e.Close()
}

func randomRules(rng random.Source) Rules {
	r := Rules{MaxPlayers: world.PlayerLimit, GameDifficulty: rng.IntN(8), FriendlyFire: rng.OnceIn(3), FreeSwitching: rng.OnceIn(2)}
	if rng.OnceIn(3) {
		r.MinPlayers = 8 + rng.IntN(9)
	}
	if rng.OnceIn(4) {
		r.Warmup = 30 + rng.IntN(120)
	}
	if rng.OnceIn(4) {
		r.TimeLimit = 5 + rng.IntN(10)
	}
	return r
}
