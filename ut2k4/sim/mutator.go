package sim

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"strings"
)

// Bridge loads fairfrag's mutator into the server.
//
// The mutator answers orders as they arrive, but its time-outs run on the server's clock:
// advance in steps of a few seconds at most, and let the other end reply in between.
type Bridge struct {
	Dial   func(context.Context) (net.Conn, error) // nil leaves the mutator out
	Secret string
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

// mutator is MutFairFrag.uc with FairFragBots.uc. Like them it lasts for one map.
type mutator struct {
	s    *Server
	l    *level
	link *link

	retryIn, holdFor, heldSoFar float64

	inCharge        bool // of the bots
	adminMinPlayers int
}

// tick is one frame. The simulator has one before each firing of the game's timer, and one of no length after anything else.
func (m *mutator) tick(delta float64) {
	if m.s.cfg.Bridge.Dial == nil {
		return
	}
	for _, p := range m.l.players {
		p.hasPlayed = !m.beforeStart() && !p.onlySpectator && (p.hasPlayed || !p.waiting) // ModifyPlayer misses no spawn
	}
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
	l := m.l
	if l.sheet.open && !p.waiting {
		m.s.stats.MovedMidMatch++
	}
	l.setTeam(p, team)
	l.log.gameEvent("TeamChange", p, strconv.Itoa(team.index()))
	l.announce(Moved, p)
	l.die(nil, p, "DamageType")
	m.holdFor = max(m.holdFor, settleSeconds)
	m.holdStart(0)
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

func (m *mutator) tell(p *player, text string) {
	if p != nil && !p.bot() {
		m.s.emit(Event{Kind: Told, Name: p.name, Team: p.team, Text: text})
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

func (m *mutator) phase() string {
	switch {
	case m.l.phase == Over:
		return "ended"
	case m.beforeStart():
		return "waiting"
	}
	return "playing"
}

// fingerprint changes with whatever is reported at once: not with names or scores.
func (m *mutator) fingerprint() int {
	sum := int32(m.phase()[0])
	for _, p := range m.l.players {
		sum = sum*31 + int32(p.id*16+int(p.team)*4+bit(p.onlySpectator)*2+bit(m.canMove(p)))
	}
	return int(sum)
}

func flag(letter string, set bool) string { return letter[:bit(set)] }

func (m *mutator) report(synced int) string {
	l, teams := m.l, m.l.Type.TeamGame()
	var b strings.Builder
	fmt.Fprintf(&b, "STATE\t%d\t%s\t%s\t%s\t%s\t%d\t%d\n", synced, m.phase(), escape(l.Name), l.Type.Class(),
		flag("T", teams)+flag("V", l.VsBots)+flag("S", teams && l.FreeSwitching), int(l.teamScore[Red]), int(l.teamScore[Blue]))
	for _, p := range l.players {
		var person Person
		if !p.bot() {
			person = *p.person
		}
		if l.log.file == nil { // GameStats is None: logging is off, or the stock logger has closed
			person.Key = ""
		}
		flags := flag("S", p.onlySpectator) + flag("A", person.Admin) + flag("M", m.canMove(p)) + flag("F", l.carries(p)) + flag("B", p.bot())
		fmt.Fprintf(&b, "P\t%d\t%d\t%s\t%d\t%d\t%s\t%s\t%s\n", p.id, int(p.team)-1, flags, int(p.score), p.difficulty,
			escape(left(person.Key, 32)), escape(person.GlobalID), escape(p.name))
	}
	return b.String() + "END\n"
}
