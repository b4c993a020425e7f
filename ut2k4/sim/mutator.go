package sim

import (
	"context"
	"net"
	"slices"
	"strconv"
)

// Bridge loads fairfrag's mutator into the server.
//
// The mutator answers orders as they arrive, but its time-outs run on the server's clock:
// advance in steps of a few seconds at most, and let the other end reply in between.
type Bridge struct {
	Dial   func(context.Context) (net.Conn, error) // nil leaves the mutator out
	Secret string
	// FirstRelease is the mutator of revision 1, which switches nobody in mid-match, hears no chat and logs nothing.
	FirstRelease bool
	// NoLinkEvents is build 3374 as reported: a TcpLink is told neither that it has opened nor that it has closed.
	NoLinkEvents bool
}

// DialTCP returns a Bridge.Dial for a real socket.
func DialTCP(address string) func(context.Context) (net.Conn, error) {
	return func(ctx context.Context) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "tcp", address) }
}

const (
	retrySeconds   = 3
	maxHoldSeconds = 15
	settleSeconds  = 1
)

// mutator is MutFairFrag.uc with the classes that it spawns. Like them it lasts for one map.
type mutator struct {
	s    *Server
	l    *level
	link *link

	retryIn, holdFor, heldSoFar float64

	inCharge        bool // of the bots
	adminMinPlayers int

	played float64 // seconds by the clock
	evenBy float64 // when to see whether a switch has left a team short
	scoreLog
}

// current reports whether the mutator is loaded, and of the present revision.
func (m *mutator) current() bool { return m.s.cfg.Bridge.Dial != nil && !m.s.cfg.Bridge.FirstRelease }

// tick is one frame. The simulator has one before each firing of the game's timer, and one of no length after anything else.
func (m *mutator) tick(delta float64) {
	if m.s.cfg.Bridge.Dial == nil {
		return
	}
	for _, p := range m.l.players {
		p.hasPlayed = !m.beforeStart() && !p.onlySpectator && (p.hasPlayed || !p.waiting) // ModifyPlayer misses no spawn
		p.inVehicle = p.inVehicle && p.alive
	}
	if m.beforeStart() {
		m.played = 0
	} else if m.l.phase != Over {
		m.played += delta / timeDilation
	}
	m.remind()
	m.carryOutSwitches()
	m.logChanges()
	if m.link == nil {
		m.holdFor = 0
		m.release()
		if m.retryIn -= delta; m.retryIn <= 0 {
			m.retryIn = retrySeconds
			if m.s.cfg.Bridge.Secret != "" && m.l.travelIn == 0 {
				m.connect()
			}
		}
		return
	}
	m.keepHeadCount()
	m.holdStart(delta)
	m.link.tick(delta)
}

func (m *mutator) disconnect() {
	if m.link != nil {
		m.link.quit()
	}
	m.release()
}

// serverTraveling is the hook of that name, which runs just before the log ends.
func (m *mutator) serverTraveling() {
	m.matchEnding()
	m.disconnect()
}

func (m *mutator) beforeStart() bool { return m.l.phase == Pending || m.l.inWarmup() }

func (m *mutator) canMove(p *player) bool {
	return !p.bot() && p.team != NoTeam && m.l.phase != Over && (m.beforeStart() || !p.alive && !p.hasPlayed)
}

func (m *mutator) byID(field string) *player {
	id := scriptInt(field)
	for _, p := range m.l.players {
		if p.id == id {
			return p
		}
	}
	return nil
}

func (m *mutator) move(p *player, team Team) {
	if p == nil || team == NoTeam || !m.canMove(p) || p.team == team {
		return
	}
	m.putOnTeam(p, team)
	m.l.die(nil, p, "DamageType")
	m.holdFor = max(m.holdFor, settleSeconds)
	m.holdStart(0)
}

func (m *mutator) putOnTeam(p *player, team Team) {
	l := m.l
	if l.sheet.open && !p.waiting {
		m.s.stats.MovedMidMatch++
	}
	if l.carries(p) || p.inVehicle || p.alive && l.phase == Playing && l.pause == 0 {
		m.s.stats.MovedInPlay++
	}
	l.setTeam(p, team)
	l.log.gameEvent("TeamChange", p, strconv.Itoa(team.index()))
	l.announce(Moved, p)
}

// countLosses does something that should cost nobody anything, and counts it in Stats.PointsLost if it does.
func (m *mutator) countLosses(act func()) {
	scoreboard := func() []float64 {
		figures := slices.Clone(m.l.teamScore[:])
		for _, p := range m.l.players {
			if !p.bot() {
				figures = append(figures, p.score, float64(p.deaths))
			}
		}
		return figures
	}
	before := scoreboard()
	act()
	if !m.beforeStart() && !slices.Equal(before, scoreboard()) { // a warm-up's scores are wiped
		m.s.stats.PointsLost++
	}
}

func (m *mutator) holdStart(delta float64) {
	if m.holdFor <= 0 || m.heldSoFar >= maxHoldSeconds || m.l.phase != Pending {
		return
	}
	m.holdFor -= delta
	if counting := m.l.countDown > 0 && m.l.countDown < countDownFrom; counting {
		m.l.countDown = max(m.l.countDown, 3)
		m.heldSoFar += delta
	}
}

// tell is Told for a line in the player's console, and Shown or Asked for one that is on their screen too.
func (m *mutator) tell(kind EventKind, p *player, text string) {
	if p != nil && !p.bot() {
		m.s.emit(Event{Kind: kind, Name: p.name, Team: p.team, Text: text})
	}
}

func (m *mutator) takeCharge() {
	if !m.inCharge && m.l.Type.TeamGame() && !m.l.VsBots {
		m.inCharge, m.adminMinPlayers = true, m.l.MinPlayers
		m.keepHeadCount()
	}
}

func (m *mutator) release() {
	if m.inCharge {
		m.inCharge, m.l.MinPlayers = false, m.adminMinPlayers
	}
}

// keepHeadCount stops the game from adding or removing bots of its own.
func (m *mutator) keepHeadCount() {
	if m.inCharge {
		m.l.MinPlayers = m.l.numPlayers + m.l.numBots
	}
}

// refusesBots is CheckReplacement, which keeps the game from spawning a bot of its own.
func (m *mutator) refusesBots() bool { return m.inCharge && m.current() }

func (m *mutator) placeBot(team Team, difficulty int) {
	if l := m.l; m.inCharge && team != NoTeam && l.running() && l.numPlayers+l.numBots < maxHeads {
		l.spawnBot("", team, difficulty)
		m.keepHeadCount()
	}
}

func (m *mutator) tuneBot(p *player, difficulty int) {
	if m.inCharge && p != nil && p.bot() {
		p.setDifficulty(difficulty)
		m.l.announce(Retuned, p)
	}
}

func (m *mutator) dropBot(p *player) {
	if !m.inCharge || p == nil || !p.bot() {
		return
	}
	if m.l.Type == TeamDeathmatch {
		p.alive = false // the pawn is destroyed, which spares the team a point
	}
	m.l.killBot(p)
	m.keepHeadCount()
}
