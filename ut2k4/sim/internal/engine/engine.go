// Package engine runs one map after another. It keeps the server's clock, and brings clients from each map to the next.
package engine

import (
	"cmp"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/gametype"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/mutator"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/random"
)

const (
	loadSeconds      = 8
	secondsPerMishap = 8000 // on average
)

// Engine is a running server. It is not safe for concurrent use: callers hold the lock in Bridge.
type Engine struct {
	game.Host
	Seed    uint64
	Bridge  mutator.Config // with a nil Dial, the mutator is not loaded
	Mishaps bool           // now and then a map is voted away, or the server crashes
	// SlowClients makes clients take a random time to load a map, so that a few miss the start.
	SlowClients bool

	OnLoad   func() // if set, it is called when a map has loaded
	OnSecond func() // if set, it is called before each second that a map plays

	Game     *game.Game       // nil between two maps
	Mutator  *mutator.Mutator // nil then too, and on a server without it
	NextMap  model.Map        // what Load loads
	Arriving []Client

	loadIn int // seconds until the next map has loaded
	loaded int // how many maps have been loaded
	closed bool
	err    error // the first failure to write a log
}

// Client is someone who is connecting.
type Client struct {
	game.Request
	Seconds int // until they have loaded the map
}

// Advance lets d pass.
func (e *Engine) Advance(d time.Duration) {
	due := e.Clock.Fraction + d
	e.Clock.Fraction = 0
	for ; due >= time.Second; due -= time.Second {
		e.Step()
	}
	e.Clock.Fraction = due
}

// Step lets one second pass.
func (e *Engine) Step() {
	e.Clock.Second = e.Clock.Second.Add(time.Second)
	if e.Game == nil {
		if e.loadIn--; e.loadIn == 0 && !e.closed {
			e.Load()
		}
		return
	}
	if !e.Loading() {
		e.admitClients()
		e.Game.Logins.DropTimedOut()
		if e.Mishaps && e.Rand.OnceIn(secondsPerMishap) {
			e.causeMishap()
		} else if e.OnSecond != nil {
			e.OnSecond()
		}
	}
	if e.Game != nil && e.Game.Timer() {
		e.Unload()
	}
}

func (e *Engine) causeMishap() {
	if e.Rand.OnceIn(3) {
		e.Crash()
	} else {
		e.Game.Travel()
	}
}

// Loading reports whether a map change is under way.
func (e *Engine) Loading() bool { return e.Game == nil || e.Game.TravelIn > 0 }

// Load starts NextMap. No map must be loaded.
func (e *Engine) Load() {
	e.loaded++
	e.Log.HasBridge = e.Bridge.Dial != nil
	g := game.New(&e.Host, e.NextMap, random.New(e.Seed, uint64(e.loaded)))
	g.RuleSet, g.NextMap = gametype.New(g), e.Maps[e.loaded%len(e.Maps)]
	if e.Log.HasBridge {
		e.Mutator = mutator.New(e.Bridge, g)
		g.Mutator = e.Mutator
	}
	e.Game = g
	e.Emit(model.Event{Kind: model.MapLoaded, Map: g.Map})
	if e.OnLoad != nil {
		e.OnLoad()
	}
}

// Unload destroys the current map. Its clients go on to the next, where they ask for the team that they had.
func (e *Engine) Unload() {
	g := e.Game
	for _, p := range g.Players {
		if !p.IsBot() && !p.Stale {
			e.Connect(game.Request{Person: p.Person, Team: p.Team, Spectator: p.Spectator && !p.JoinedTooLate}, 0)
		}
	}
	if e.Mutator != nil {
		e.Mutator.Disconnect()
	}
	e.err = cmp.Or(e.err, g.Log.Close())
	e.Game, e.Mutator, e.NextMap, e.loadIn = nil, nil, g.NextMap, loadSeconds
}

// Crash stops the current map without ending its log. The server then restarts on the next map.
func (e *Engine) Crash() {
	e.Game.Crash()
	e.Unload()
}

// Close shuts the server down, and returns the first failure to write a log.
func (e *Engine) Close() error {
	if e.Game != nil {
		e.Game.EndLogging("serverquit")
		e.Unload()
	}
	e.closed = true
	return e.err
}

// Flush lets the mutator react to what has just happened, and writes out the log.
func (e *Engine) Flush() {
	if e.Game != nil {
		e.Game.Mutator.Tick(0)
		e.Game.Log.Flush()
	}
}

// Connect has a client start to load the map after a delay in seconds. It logs in when it has finished.
func (e *Engine) Connect(r game.Request, delay int) {
	seconds := delay + 1
	if e.SlowClients {
		seconds += int(3 * e.Rand.ExpFloat64())
	}
	e.Arriving = append(e.Arriving, Client{r, seconds})
}

func (e *Engine) admitClients() {
	stillLoading := e.Arriving[:0]
	for _, c := range e.Arriving {
		if c.Seconds--; c.Seconds > 0 {
			stillLoading = append(stillLoading, c)
		} else {
			e.Game.Logins.Login(c.Request)
		}
	}
	e.Arriving = stillLoading
}

// State returns a snapshot of the server.
func (e *Engine) State() model.State {
	switch g := e.Game; {
	case g == nil:
		return model.State{Phase: model.Loading, Map: e.NextMap}
	case e.Loading():
		return model.State{Phase: model.Loading, Map: g.NextMap}
	default:
		return model.State{
			Phase: g.Phase, Map: g.Map, Roster: g.Roster(), TeamScores: g.TeamScores(), MinPlayers: g.MinPlayers,
			Linked: e.Mutator != nil && e.Mutator.Linked(),
		}
	}
}
