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
	noServer Stage = "no_server" // no server is configured with an address
	waiting  Stage = "waiting"   // for a server
	loading  Stage = "loading"   // its server is changing map
	joining  Stage = "joining"   // it has the link
	playing  Stage = "playing"   // someone is on the server
	released Stage = "released"  // it has lost its server without a result
	finished Stage = "finished"  // it has a result
)

// Pickups manages the matches that have their teams.
type Pickups struct {
	Settings balancer.Settings // for the teams that are made from now on

	*core
	servers     *Servers
	ready       *readyCheck
	shortHanded map[MatchID]*pickup // those that have lost a player
}

// origin records how a pickup's players were gathered.
type origin struct {
	method Method
	seq    uint64  // order of arrival
	host   *player // of a friend or private match
	// admits says who may take an open seat. The key comes from an invitation link.
	admits     func(p *player, key string) bool
	minPlayers int                 // of a random match
	searches   map[*player]*search // of a random match
}

// pickup is a match from when its teams are made until its last player has left it.
type pickup struct {
	*core
	origin
	pickups        *Pickups
	id             MatchID
	size           int       // players and open seats
	members        []*player // in order of arrival
	teams          map[*player]balancer.Team
	membersChanged bool     // players have come or gone since the teams were made
	left           []Person // those whose seats are open
	choice         Choice

	stage    Stage
	since    time.Time // of the stage
	note     string    // explains the stage to the players
	priority priority
	hold     *hold // its latest use of a server

	result       *Outcome
	rematchVotes []*player
	rematchTimer timer.Timer
}

// start makes teams of players who have passed their ready check, and looks for a server.
func (all *Pickups) start(id MatchID, from origin, players []*player, size int) {
	m := &pickup{core: all.core, origin: from, pickups: all, id: id, size: size, members: players}
	for _, p := range players {
		all.setPlace(p, m)
	}
	m.choice = countVotes(players, m.host)
	m.priority = priority{seq: m.seq, since: all.now()}
	if err := m.makeTeams(); err != nil {
		m.members = nil
		for _, p := range players {
			all.setPlace(p, nil)
			all.dismiss(p, Left{Reason: "closed", Text: "No teams could be made: " + err.Error()})
		}
		return
	}
	if all.servers.enqueue(m); m.hold == nil {
		m.sendTeams()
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
		return Errorf(NotStarted, "Only the players of a started match can relay.")
	}
	if len(data) == 0 {
		return Errorf(BadRequest, "relay needs data.")
	}
	others := without(ids(p.place.players()), id)
	if to != "" {
		if !slices.Contains(others, to) {
			return errNotInMatch
		}
		others = []PlayerID{to}
	}
	all.broadcast(others, Relayed{From: id, Data: data})
	return nil
}

func (m *pickup) setStage(stage Stage, note string) {
	m.stage, m.since, m.note = stage, m.now(), note
	for _, p := range m.members {
		m.markSuggestionsStale(p)
	}
}

// over reports whether the match has ended. The end of a match without a server cannot be seen, so it is assumed after
// TeamHold.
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
	m.setPlace(p, m)
	m.pickups.ready.markReady(p)
	m.members = append(m.members, p)
	if i := slices.IndexFunc(m.left, func(gone Person) bool { return gone.ID == p.ID }); len(m.left) > 0 {
		m.left = slices.Delete(m.left, max(i, 0), max(i, 0)+1)
	}
	m.addToTeams(p)
	m.broadcast(ids(m.members), m.started())
	m.update(p)
	return nil
}

func (m *pickup) remove(p *player) {
	m.members, m.rematchVotes = without(m.members, p), without(m.rematchVotes, p)
	p.lastTeam, m.membersChanged = m.teams[p], true
	delete(m.teams, p)
	if m.hold != nil {
		delete(m.hold.lastSeen, p)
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

// close removes a match whose last player has left.
func (m *pickup) close() {
	delete(m.pickups.shortHanded, m.id)
	m.clock.Stop(&m.rematchTimer)
	m.pickups.servers.removeMatch(m)
}

func (m *pickup) update(*player) {
	if m.stage == waiting {
		m.choice = countVotes(m.members, m.host)
	}
	m.pickups.servers.matchChanged(m)
	if !m.startRematch(len(m.members)) {
		m.sendStatus()
	}
}

func (m *pickup) sendState(p *player) {
	m.send(p, m.roster())
	m.send(p, m.started())
}

func (m *pickup) players() []*player { return m.members }

// keepsWhileAway lets players close the page during the game, and come back for the link or the result.
func (m *pickup) keepsWhileAway(*player) bool {
	return m.hold != nil && (m.hold.server.hold == m.hold || m.now().Sub(m.since) < TeamHold)
}

// sendTeams sends the teams and the link, and then the status.
func (m *pickup) sendTeams() {
	m.broadcast(ids(m.members), m.started())
	m.sendStatus()
}

// sendStatus sends the roster and the progress to everyone in the match, and records whether it has lost players.
func (m *pickup) sendStatus() {
	if len(m.members) < m.size {
		m.pickups.shortHanded[m.id] = m
	} else {
		delete(m.pickups.shortHanded, m.id)
	}
	to := ids(m.members)
	m.broadcast(to, m.roster())
	m.broadcast(to, m.progress())
	if m.stage == waiting || m.stage == loading {
		m.broadcast(to, Waiting{For: "server", Text: m.note})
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
		Result: m.result, Rematch: ids(m.rematchVotes),
	}
	if m.stage == playing {
		progress.Arrived = ids(m.hold.arrived)
	}
	if m.rematchTimer.Running() {
		progress.RematchIn = new(m.rematchTimer.At().Sub(m.now()).Seconds())
	}
	return progress
}
