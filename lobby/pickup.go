package lobby

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/lobby/internal/timer"
)

// Stage is how far a match with teams has come.
type Stage string

const (
	noServer Stage = "no_server" // the lobby has none to give
	waiting  Stage = "waiting"   // for a server
	loading  Stage = "loading"   // its server is changing map
	joining  Stage = "joining"   // it has the link
	playing  Stage = "playing"   // someone is on the server
	released Stage = "released"  // the server is no longer its own
	finished Stage = "finished"  // it has a result
)

// Pickups are the matches that have their teams.
type Pickups struct {
	Settings balancer.Settings // for the teams that are made from now on

	*hub
	servers *Servers
	ready   *readyCheck
	short   map[MatchID]*pickup // those that have lost a player
}

// origin is what a pickup keeps of the way it was gathered.
type origin struct {
	method Method
	seq    uint64  // order of arrival
	host   *player // of a friend or private match
	// admits says who may take an open seat. The key comes from an invitation link.
	admits   func(p *player, key string) bool
	least    int                 // of a random match
	searches map[*player]*search // of a random match
}

// pickup is a match from when its teams are made until its last player has left it.
type pickup struct {
	*hub
	origin
	pickups *Pickups
	id      MatchID
	size    int       // players and open seats
	members []*player // in order of arrival
	teams   map[*player]balancer.Team
	altered bool     // players have come or gone since the teams were made
	left    []Person // those whose seats are open
	choice  Choice

	stage    Stage
	since    time.Time // of the stage
	note     string    // what there is to say about the stage
	priority priority
	hold     *hold // its latest use of a server

	result    *Outcome
	rematch   []*player // those who want one
	countdown timer.Timer
}

// start makes teams of players who have passed their ready check, and looks for a server.
func (all *Pickups) start(id MatchID, from origin, players []*player, size int) {
	m := &pickup{hub: all.hub, origin: from, pickups: all, id: id, size: size, members: players}
	for _, p := range players {
		all.put(p, m)
	}
	m.choice = tally(players, m.host)
	m.priority = priority{seq: m.seq, since: all.now()}
	if err := m.makeTeams(); err != nil {
		m.members = nil
		for _, p := range players {
			all.put(p, nil)
			all.dismiss(p, Left{Reason: "closed", Text: "No teams could be made: " + err.Error()})
		}
		return
	}
	if all.servers.enqueue(m); m.hold == nil {
		m.announceTeams()
	}
}

// Relay passes data to one other player of a started match or, if to is empty, to all the others.
func (all *Pickups) Relay(id, to PlayerID, data json.RawMessage) error {
	p, err := all.player(id)
	if err != nil {
		return err
	}
	switch p.place.(type) {
	case *pickup, *battle:
	default:
		return Refuse(NotStarted, "Only the players of a started match can relay.")
	}
	if len(data) == 0 {
		return Refuse(BadRequest, "relay needs data.")
	}
	others := without(ids(p.place.players()), id)
	if to != "" {
		if !slices.Contains(others, to) {
			return errNoSuchMate
		}
		others = []PlayerID{to}
	}
	all.tellAll(others, Relayed{From: id, Data: data})
	return nil
}

func (m *pickup) setStage(stage Stage, note string) {
	m.stage, m.since, m.note = stage, m.now(), note
	for _, p := range m.members {
		m.touch(p)
	}
}

// over reports whether there is nothing left to wait for but a rematch. A match without a server plays where we cannot see it.
func (m *pickup) over() bool {
	return m.stage == finished || m.stage == released || m.stage == noServer && m.now().Sub(m.since) > TeamHold
}

// openSeats returns how many substitutes the match could use.
func (m *pickup) openSeats() int {
	switch {
	case m.over():
		return 0
	case m.stage == playing: // whoever has left the lobby may still be in the game
		return max(0, m.size-max(len(m.members), len(m.hold.server.players)))
	}
	return m.size - len(m.members)
}

// substitute gives p an open seat.
func (m *pickup) substitute(p *player, key string) error {
	if p.place == m || m.openSeats() == 0 || !m.admits(p, key) {
		return errNoSuchMatch
	}
	m.leave(p)
	m.put(p, m)
	m.pickups.ready.imply(p)
	m.members = append(m.members, p)
	if i := slices.IndexFunc(m.left, func(gone Person) bool { return gone.ID == p.ID }); len(m.left) > 0 {
		m.left = slices.Delete(m.left, max(i, 0), max(i, 0)+1)
	}
	m.addToTeams(p)
	m.tellAll(ids(m.members), m.started())
	m.update(p)
	return nil
}

func (m *pickup) remove(p *player) {
	m.members, m.rematch = without(m.members, p), without(m.rematch, p)
	p.lastTeam, m.altered = m.teams[p], true
	delete(m.teams, p)
	if m.hold != nil {
		delete(m.hold.seen, p)
	}
	if m.host == p {
		m.host = nil
	}
	if len(m.members) == 0 {
		m.close()
	} else if !m.requeue() {
		m.left = append(m.left, Person{ID: p.ID, Name: p.Name})
		m.update(p)
	}
}

// close forgets a match that nobody is in.
func (m *pickup) close() {
	delete(m.pickups.short, m.id)
	m.clock.Stop(&m.countdown)
	m.pickups.servers.forget(m)
}

func (m *pickup) update(*player) {
	if m.stage == waiting {
		m.choice = tally(m.members, m.host)
	}
	m.pickups.servers.reconsider(m)
	if !m.startRematch(len(m.members)) {
		m.announce()
	}
}

func (m *pickup) recap(p *player) {
	m.tell(p, m.roster())
	m.tell(p, m.started())
}

func (m *pickup) players() []*player { return m.members }

// keeps lets players close the page for the game, and come back for the link or the result.
func (m *pickup) keeps(*player) bool {
	return m.hold != nil && (m.hold.server.hold == m.hold || m.now().Sub(m.since) < TeamHold)
}

// announceTeams sends the teams and the link.
func (m *pickup) announceTeams() {
	m.tellAll(ids(m.members), m.started())
	m.announce()
}

// announce tells everyone in the match how it stands.
func (m *pickup) announce() {
	if len(m.members) < m.size {
		m.pickups.short[m.id] = m
	} else {
		delete(m.pickups.short, m.id)
	}
	to := ids(m.members)
	m.tellAll(to, m.roster())
	m.tellAll(to, m.progress())
	if m.stage == waiting || m.stage == loading {
		m.tellAll(to, Waiting{For: "server", Text: m.note})
	}
}

func (m *pickup) roster() Roster {
	r := newRoster(m.id, m.method, m.members)
	r.Choice = m.choice
	return r
}

func (m *pickup) started() Started {
	s := Started{Match: m.id, Teams: [2][]Person{{}, {}}}
	for _, p := range m.members {
		side := m.teams[p].Index()
		s.Teams[side] = append(s.Teams[side], p.Person)
	}
	if m.stage == joining || m.stage == playing {
		s.Server, s.JoinURL = m.hold.server.Name, "ut2004://"+m.hold.server.Address
	}
	return s
}

func (m *pickup) progress() Progress {
	progress := Progress{
		Match: m.id, Stage: m.stage, Text: m.note, Open: m.openSeats(), Left: slices.Clone(m.left),
		Result: m.result, Rematch: ids(m.rematch),
	}
	if m.stage == playing {
		progress.Arrived = ids(m.hold.arrived)
	}
	if m.countdown.Running() {
		progress.RematchIn = new(m.countdown.At().Sub(m.now()).Seconds())
	}
	return progress
}
