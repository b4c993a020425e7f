package sim

import (
	"cmp"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/engine"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/gamestats"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// Config is how a server is set up. The zero value is an empty stock server that plays Capture the Flag and logs nothing.
type Config struct {
	Seed  uint64
	Start time.Time // the server's clock at first, with its time zone; by default an evening in 2024
	// Now, if set, dates the logs instead of the simulated clock. It is for a server that runs faster than real time.
	Now  func() time.Time
	Name string
	Port int   // 7777 by default; it only appears in the names of log files
	Maps []Map // played in turn

	Rules
	Logs
	Quirks
	Bridge Bridge

	// Crowd is how many people tend to be on the server, coming and going by themselves. With 0, people only come through Join.
	Crowd   int
	People  []Person // whom the crowd is drawn from; by default four times as many as Crowd
	Chatter []string // what the crowd types now and then; "mutate ..." goes to the console, and the rest to chat
	Mishaps bool     // now and then a map is voted away, or the server crashes

	Peaceful  bool // nobody fights or scores
	HoldStart bool // a match waits for Server.StartMatch, as if nobody were ready

	AdminPassword string        // WebAdmin's, which accepts any user name with it
	Latency       time.Duration // how long a WebAdmin request takes, in real time
}

func (c Config) withDefaults() Config {
	if c.Start.IsZero() {
		c.Start = time.Date(2024, time.January, 5, 19, 0, 0, 0, time.UTC)
	}
	if len(c.Maps) == 0 {
		c.Maps = MapsOf(CTF)
	}
	c.Name = cmp.Or(c.Name, "Simulated server")
	c.Port = cmp.Or(c.Port, 7777)
	c.MaxPlayers = cmp.Or(c.MaxPlayers, world.PlayerLimit)
	c.ConsoleLines = cmp.Or(c.ConsoleLines, 31)
	return c
}

// newEngine returns an engine without the mutator, which has not loaded a map yet.
func (c Config) newEngine() *engine.Engine {
	return &engine.Engine{
		Seed: c.Seed, Mishaps: c.Mishaps, NextMap: c.Maps[0],
		Host: game.Host{
			Ini: c.Rules, Maps: c.Maps, Log: gamestats.Config{Logs: c.Logs, ServerName: c.Name, Port: c.Port},
			Peaceful: c.Peaceful, HoldStart: c.HoldStart, ConsoleLines: c.ConsoleLines,
			Clock: world.Clock{Second: c.Start, RealNow: c.Now}, Rand: random.New(c.Seed, 0),
		},
	}
}
