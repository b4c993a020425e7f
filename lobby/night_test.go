package lobby

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
)

// night is five hours in a lobby with two servers, a second at a time. Its people act only on the messages that reach them.
type night struct {
	*Lobby
	rand    *rand.Rand
	people  []*simPlayer
	servers []*simServer
	stages  map[MatchID]Stage
	nightStats
}

type nightStats struct {
	starts, absent, leftAfterReady, played, substitutes, dropped int
	longestIdle                                                  time.Duration
}

// simPlayer is a person with the page open.
type simPlayer struct {
	id             PlayerID
	flaky          bool
	suggestionRand *rand.Rand // for suggestions, which go out in no fixed order
	request        SearchRequest

	cut       bool      // the connection is dead, whether or not the lobby knows
	backAt    time.Time // when they reconnect
	noticedAt time.Time // when the lobby's pings give up
	goneAt    time.Time // when they left the keyboard
	goneUntil time.Time

	plan   map[string]time.Time // when they will do each thing
	busy   bool                 // in a queue or a match
	match  MatchID
	server *simServer // that they have the link of
	on     *simServer
}

type simServer struct {
	Server
	upAt, endsAt time.Time
	idleSince    time.Time
}

func (n *night) after(least, most int) time.Time {
	return n.now().Add(time.Duration(least+n.rand.IntN(most-least+1)) * time.Second)
}

func (n *night) connect(p *simPlayer) {
	profile := Profile{Person: person(p.id), Skills: skill(700 + 600*n.rand.Float64())}
	p.cut, p.busy = false, false
	n.Connect(profile, nil, Client{ReadyCheck: true, Suggestions: true, Network: string(p.id)})
	p.plan["search"] = n.after(5, 300)
}

func playNight(seed uint64) nightStats {
	n := &night{Lobby: New(balancer.DefaultSettings(), rand.NewPCG(seed, 1)), rand: rand.New(rand.NewPCG(seed, 2)), stages: map[MatchID]Stage{}}
	n.Advance(startTime)
	for _, name := range []string{"One", "Two"} {
		n.servers = append(n.servers, &simServer{Server: Server{Name: name, Address: name, Games: offered, Watched: true}})
	}
	for i := range 30 {
		p := &simPlayer{id: PlayerID(fmt.Sprint("p", i)), flaky: i%5 == 0, suggestionRand: rand.New(rand.NewPCG(seed, uint64(3+i))), plan: map[string]time.Time{}}
		p.request = []SearchRequest{{Min: 6, Max: 10, Timeout: 30 * time.Second}, {Min: 8, Max: 8}, {Min: 4, Max: 8, Timeout: time.Minute}}[n.rand.IntN(3)]
		n.people = append(n.people, p)
		n.connect(p)
	}
	for range 5 * 3600 {
		n.Advance(n.now().Add(time.Second))
		n.deliver()
		n.runServers()
		for _, p := range n.people {
			n.injectFaults(p)
			n.act(p)
			n.deliver()
		}
	}
	return n.nightStats
}

// injectFaults makes something go wrong for a flaky person about every five minutes.
func (n *night) injectFaults(p *simPlayer) {
	switch {
	case p.cut && n.now().After(p.backAt):
		n.connect(p)
	case p.cut && !n.now().Before(p.noticedAt):
		n.Disconnect(p.id)
	case p.cut || !p.flaky || n.rand.IntN(300) > 0:
	default:
		switch n.rand.IntN(4) {
		case 0: // closes the tab
			p.cut, p.noticedAt, p.backAt = true, n.now(), n.after(10, 600)
		case 1: // the connection dies silently
			p.cut, p.noticedAt, p.backAt = true, n.after(15, 25), n.after(15, 120)
		case 2:
			p.goneAt, p.goneUntil = n.now(), n.after(60, 900)
		case 3:
			p.plan["quit"] = n.now()
		}
	}
}

func (n *night) act(p *simPlayer) {
	due := func(what string) bool {
		at, ok := p.plan[what]
		if ok = ok && !at.After(n.now()); ok {
			delete(p.plan, what)
		}
		return ok
	}
	if due("roll call") && !p.cut {
		_ = n.Ready(p.id) // here and below, a refusal means that they were too late
	}
	if n.now().Before(p.goneUntil) {
		return
	}
	if due("join") {
		p.on = p.server
	}
	if due("leave server") {
		p.on = nil
	}
	switch {
	case p.cut:
	case due("ready"):
		_ = n.Ready(p.id)
	case due("rematch"):
		_ = n.Pickups.Rematch(p.id)
	case due("quit"):
		p.on = nil
		_ = n.Cancel(p.id)
	case due("step in") && p.on == nil:
		if n.Enter(p.id, p.match, "", true) == nil {
			n.substitutes++
		}
	case !p.busy && due("search"):
		p.on = nil
		_ = n.Searches.Search(p.id, p.request)
	}
}

func (n *night) deliver() {
	out := n.Drain()
	for _, change := range out.MapChanges {
		s := n.server(change.Server)
		s.Running, s.upAt, s.endsAt = Choice{change.Game.Type, change.Map}, n.after(8, 20), time.Time{}
	}
	for _, id := range out.Disconnects {
		n.simPlayer(id).noticedAt = n.now()
	}
	for _, notice := range out.Notices {
		if progress, ok := notice.Message.(Progress); ok {
			n.observe(progress, notice.To)
		}
		for _, id := range notice.To {
			if p := n.simPlayer(id); !p.cut {
				n.receive(p, notice.Message)
			}
		}
	}
}

func (n *night) simPlayer(id PlayerID) *simPlayer {
	return n.people[slices.IndexFunc(n.people, func(p *simPlayer) bool { return p.id == id })]
}

func (n *night) server(name string) *simServer {
	return n.servers[slices.IndexFunc(n.servers, func(s *simServer) bool { return s.Name == name })]
}

// observe looks at who is really there when a match is given a server.
func (n *night) observe(progress Progress, players []PlayerID) {
	before := n.stages[progress.Match]
	if n.stages[progress.Match] = progress.Stage; before != "" && before != waiting || progress.Stage != loading && progress.Stage != joining {
		return
	}
	n.starts++
	for _, s := range n.Servers.list {
		if s.hold != nil && s.hold.pickup.id == progress.Match {
			n.server(s.Name).idleSince = n.now()
		}
	}
	for _, id := range players {
		switch p := n.simPlayer(id); {
		case p.cut || n.now().Before(p.goneUntil) && n.now().Sub(p.goneAt) > ReadyFor:
			n.absent++
		case n.now().Before(p.goneUntil): // has said that they are ready, and left the keyboard since
			n.leftAfterReady++
		}
	}
}

func (n *night) receive(p *simPlayer, message Message) {
	once := func(what string, at time.Time) {
		if _, planned := p.plan[what]; !planned {
			p.plan[what] = at
		}
	}
	switch m := message.(type) {
	case Roster:
		p.busy = true
	case ReadyCheck:
		p.plan["ready"] = n.after(1, 15)
	case RollCall:
		p.plan["roll call"] = n.after(0, 1)
	case Suggested:
		if len(m.Matches) > 0 && p.suggestionRand.IntN(3) == 0 {
			p.match, p.plan["step in"] = m.Matches[0].Match, n.now().Add(time.Duration(3+p.suggestionRand.IntN(28))*time.Second)
		}
	case Started:
		if p.server = nil; m.Server != "" {
			p.server = n.server(m.Server)
			delete(p.plan, "quit")
			once("join", n.after(15, 60))
		}
	case Progress:
		switch _, decided := p.plan["quit"]; {
		case m.Stage != finished && m.Stage != released:
			if m.Stage != playing {
				delete(p.plan, "quit")
			}
		case decided:
		case len(m.Rematch) == 0 && n.rand.IntN(2) == 0:
			p.plan["rematch"], p.plan["quit"] = n.after(5, 30), n.after(95, 120)
		default:
			p.plan["quit"] = n.after(5, 40) // some of them in the middle of the next map change
		}
	case Left:
		if p.busy, p.plan["search"] = false, n.after(10, 240); m.Reason == "not_ready" {
			n.dropped++
		}
	}
}

// runServers starts a match once four have come, and ends it a quarter of an hour later with a result and a map change.
func (n *night) runServers() {
	var list []Server
	for _, s := range n.servers {
		var names []string
		s.Down, s.Occupants = n.now().Before(s.upAt), nil
		for _, p := range n.people {
			if p.on == s && !s.Down {
				s.Occupants, names = append(s.Occupants, human(string(p.id), 0)), append(names, string(p.id))
			}
		}
		switch {
		case s.endsAt.IsZero() && len(names) >= 4:
			s.endsAt = n.after(600, 1200)
		case s.endsAt.Equal(n.now()):
			n.played++
			n.Pickups.Finish(Result{Server: s.Name, Map: s.Running.Map, Players: names})
		case s.endsAt.Add(15 * time.Second).Equal(n.now()):
			s.Running.Map, s.upAt, s.endsAt = strings.TrimSuffix(s.Running.Map, "-Next")+"-Next", n.after(8, 20), time.Time{}
		}
		if s.Pregame = s.endsAt.IsZero(); s.Down || len(names) > 0 || len(n.Servers.waiting) == 0 || s.idleSince.IsZero() {
			s.idleSince = n.now()
		}
		n.longestIdle = max(n.longestIdle, n.now().Sub(s.idleSince))
		list = append(list, s.Server)
	}
	n.Servers.Set(list)
	n.deliver()
}

func TestANightOfThirtyPeople(t *testing.T) {
	for seed := range uint64(3) {
		f := playNight(seed)
		if t.Logf("seed %d: %+v", seed, f); f.absent > 0 || f.longestIdle >= time.Minute {
			t.Error("a match started with an absent player, or a server idled for a minute")
		}
		if f.played < 20 || f.substitutes == 0 || f.dropped == 0 {
			t.Error("the night tests little")
		}
	}
}

// BenchmarkNights plays one night for each iteration, on other seeds than the test's.
func BenchmarkNights(b *testing.B) {
	var all nightStats
	slow := 0
	for seed := uint64(2000); b.Loop(); seed++ {
		f := playNight(seed)
		all.starts, all.absent, all.leftAfterReady = all.starts+f.starts, all.absent+f.absent, all.leftAfterReady+f.leftAfterReady
		if all.longestIdle = max(all.longestIdle, f.longestIdle); f.longestIdle >= time.Minute {
			slow++
		}
	}
	b.ReportMetric(float64(all.starts), "starts")
	b.ReportMetric(float64(all.absent), "absent")
	b.ReportMetric(float64(all.leftAfterReady), "left-after-ready")
	b.ReportMetric(all.longestIdle.Seconds(), "longest-idle-s")
	b.ReportMetric(float64(slow), "nights-with-an-idle-minute")
}
