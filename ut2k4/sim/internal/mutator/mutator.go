// Package mutator is fairfrag's UnrealScript mutator, from ut2k4/bridge/Classes, restated in Go.
// A change to the script needs the same change here.
package mutator

import (
	"strings"
	"sync"

	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/game"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

// The constants of MutFairFrag.uc, in game seconds.
const (
	retrySeconds       = 3
	deniedRetrySeconds = 60
	maxHoldSeconds     = 15
	settleSeconds      = 1 // how long the start waits after a move
)

// Config is what a Mutator needs from the server.
type Config struct {
	model.Bridge
	Lock       sync.Locker     // held by every caller of a Mutator; its own goroutines take it too
	Goroutines *sync.WaitGroup // counts the goroutines of its connections
}

// Mutator is MutFairFrag.uc. Like the script's, it lasts for one map. It implements game.Mutator.
type Mutator struct {
	cfg Config
	g   *game.Game

	link     *link // nil while it is not connected
	match    *match
	bots     *bots
	switches *switches
	log      *scoreLog

	retryIn   float64
	holdFor   float64 // how much longer fairfrag wants the start delayed
	heldSoFar float64
	hasPlayed world.PerPlayer[bool] // has spawned in the match
}

// New returns the mutator for a game that has just loaded. It connects in its first Tick.
func New(cfg Config, g *game.Game) *Mutator {
	m := &Mutator{cfg: cfg, g: g, match: &match{g: g, firstRelease: cfg.FirstRelease}, bots: &bots{g: g}}
	m.log = &scoreLog{g: g, match: m.match, off: cfg.FirstRelease}
	m.switches = &switches{g: g, match: m.match, bots: m.bots, log: m.log}
	return m
}

// Tick implements game.Mutator.
func (m *Mutator) Tick(delta float64) {
	started := !m.match.beforeStart()
	for _, p := range m.g.Players {
		played := m.hasPlayed.Of(p)
		*played = started && !p.Spectator && (*played || !p.Waiting) // the script sets this in ModifyPlayer, at each spawn
		p.InVehicle = p.InVehicle && p.Alive
	}
	m.match.tick(delta)
	m.switches.tick(m.link != nil)
	m.log.logChanges()
	if m.link != nil {
		m.bots.pinMinPlayers()
		m.holdStart(delta)
		m.link.tick(delta)
		return
	}
	m.holdFor = 0
	m.bots.release()
	if m.retryIn -= delta; m.retryIn <= 0 {
		m.retryIn = retrySeconds
		if m.cfg.Secret != "" && m.g.TravelIn == 0 {
			m.connect()
		}
	}
}

// PlayersChanged implements game.Mutator.
func (m *Mutator) PlayersChanged() { m.log.logChanges() }

// NotifyLogout implements game.Mutator.
func (m *Mutator) NotifyLogout(p *world.Player) {
	m.log.logLeaving(p)
	m.bots.pinMinPlayers()
}

// AllowsBots implements game.Mutator.
func (m *Mutator) AllowsBots() bool { return !m.bots.owned || m.cfg.FirstRelease }

// Chat implements game.Mutator.
func (m *Mutator) Chat(p *world.Player, text string) {
	text = strings.TrimLeft(text, " ")
	m.recordAnswer(p, text, strings.HasPrefix(text, "!"))
	if m.link != nil {
		m.link.forwardChat(p, text)
	}
}

// Mutate implements game.Mutator.
func (m *Mutator) Mutate(p *world.Player, text string) {
	m.recordAnswer(p, text, true)
	if m.link != nil {
		m.link.forwardMutate(p, text)
	}
}

func (m *Mutator) recordAnswer(p *world.Player, text string, isCommand bool) {
	if !m.cfg.FirstRelease {
		m.switches.recordAnswer(p, text, isCommand)
	}
}

// MatchEnding implements game.Mutator.
func (m *Mutator) MatchEnding() { m.log.logEnd() }

// ServerTraveling implements game.Mutator.
func (m *Mutator) ServerTraveling() {
	m.log.logEnd()
	m.Disconnect()
}

// Disconnect closes any connection and gives the bots back to the game. A later Tick connects again.
func (m *Mutator) Disconnect() {
	if m.link != nil {
		m.link.close()
	}
	m.bots.release()
}

// Linked reports whether fairfrag has accepted the connection.
func (m *Mutator) Linked() bool { return m.link != nil && m.link.welcomed }

// SendRaw writes any text to the connection, and reports whether there is one.
func (m *Mutator) SendRaw(text string) bool {
	if m.link == nil {
		return false
	}
	m.link.send(text)
	return true
}

// canMove reports whether p can be moved without being asked: before the match, or before their first spawn in it.
func (m *Mutator) canMove(p *world.Player) bool {
	return !p.IsBot() && p.Team != model.NoTeam && m.g.Phase != model.Over && (m.match.beforeStart() || !p.Alive && !*m.hasPlayed.Of(p))
}

func (m *Mutator) move(p *world.Player, team model.Team) {
	if p == nil || team == model.NoTeam || !m.canMove(p) || p.Team == team {
		return
	}
	putOnTeam(m.g, p, team)
	m.g.Combat.Kill(nil, p, "DamageType")
	m.holdFor = max(m.holdFor, settleSeconds)
	m.holdStart(0)
}

// holdStart keeps the countdown from running out while fairfrag wants more time, for maxHoldSeconds in all.
func (m *Mutator) holdStart(delta float64) {
	g := m.g
	if m.holdFor <= 0 || m.heldSoFar >= maxHoldSeconds || g.Phase != model.Pending {
		return
	}
	m.holdFor -= delta
	if counting := g.CountDown > 0 && g.CountDown < game.StartCountDown; counting {
		g.CountDown = game.StartCountDown - 1
		m.heldSoFar += delta
	}
}
