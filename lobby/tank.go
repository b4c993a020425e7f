package lobby

import (
	"time"

	"github.com/fairfrag/fairfrag/lobby/internal/timer"
	"github.com/fairfrag/fairfrag/wotmm"
)

// PlatoonWait is how long a platoon that is not full waits for another member before it enters the queues. Members send
// their requests one by one, and the first must not be sent to battle alone.
const PlatoonWait = 5 * time.Second

// explainEvery is how often a waiting player's reason for waiting is updated.
const explainEvery = 10 * time.Second

// TankRequest is a request for a tank battle: a known vehicle, or a tier and a class.
type TankRequest struct {
	Vehicle string
	Tier    int
	Class   string
	Platoon string // a label that mates share
	Modes   string // separated by spaces; empty means all
}

// Tanks manages the requests for a tank battle.
type Tanks struct {
	*core
	rules      *wotmm.Rules
	matchmaker *wotmm.Matchmaker
	platoons   map[string]*platoon
}

func newTanks(c *core) *Tanks {
	rules := wotmm.DefaultRules()
	return &Tanks{core: c, rules: rules, matchmaker: wotmm.New(rules, c.rand.Uint64()), platoons: map[string]*platoon{}}
}

// tankPlayer is the place of a player who waits for a tank battle.
type tankPlayer struct {
	wotmm.Player
	tanks        *Tanks
	player       *player
	platoon      *platoon
	away         bool // whether the player was away when the platoon was last queued
	lastReason   Waiting
	explainTimer timer.Timer
}

// platoon is the players who enter the queues together. A lone player is a platoon without a label.
type platoon struct {
	label       string
	members     []*tankPlayer
	gatherTimer timer.Timer
}

// Queue asks for a tank battle.
func (all *Tanks) Queue(id PlayerID, request TankRequest) error {
	p, err := all.availablePlayer(id)
	if err != nil {
		return err
	}
	vehicle, err := all.rules.Vehicle(request.Vehicle, request.Tier, request.Class)
	if err != nil {
		return Errorf(BadRequest, "%v", err)
	}
	modes, err := wotmm.ParseModes(request.Modes)
	if err != nil {
		return Errorf(BadRequest, "%v", err)
	}
	mates := all.platoons[request.Platoon]
	if mates == nil {
		mates = &platoon{label: request.Platoon}
	} else if len(mates.members) == wotmm.MaxPlatoon {
		return Errorf(MatchFull, "That platoon already has %d players.", wotmm.MaxPlatoon)
	}
	all.leave(p)
	t := &tankPlayer{Player: wotmm.Player{ID: string(id), Vehicle: vehicle, Modes: modes}, tanks: all, player: p, platoon: mates}
	all.setPlace(p, t)
	all.dequeue(mates)
	mates.members = append(mates.members, t)
	if mates.label != "" {
		all.platoons[mates.label] = mates
	}
	if mates.label == "" || len(mates.members) == wotmm.MaxPlatoon {
		all.enqueue(mates)
		return nil
	}
	all.clock.Set(&mates.gatherTimer, PlatoonWait, func() { all.enqueue(mates) })
	for _, mate := range mates.members {
		mate.sendReason(Waiting{For: "platoon", Text: "Waiting a few seconds for the rest of the platoon."})
	}
	return nil
}

func (all *Tanks) dequeue(mates *platoon) {
	all.clock.Stop(&mates.gatherTimer)
	for _, t := range mates.members {
		all.matchmaker.Cancel(t.ID)
		all.clock.Stop(&t.explainTimer)
	}
}

// enqueue queues those of a platoon who are not away.
func (all *Tanks) enqueue(mates *platoon) {
	var players []wotmm.Player
	for _, t := range mates.members {
		if t.away = t.player.Away; !t.away {
			players = append(players, t.Player)
		}
	}
	if len(players) == 0 {
		return
	}
	if err := all.matchmaker.Enqueue(all.now(), players...); err != nil {
		for _, p := range players {
			all.send(all.finishRequest(p.ID), Left{Reason: "closed", Text: err.Error()})
		}
		return
	}
	all.startBattles()
	for _, t := range mates.members {
		t.explainWait()
	}
}

func (all *Tanks) advance() {
	if at, ok := all.matchmaker.Next(); ok && !at.After(all.now()) {
		all.startBattles()
	}
}

// finishRequest clears the request of a player who has left wotmm's queues, and returns the player.
func (all *Tanks) finishRequest(id string) *player {
	p := all.players[PlayerID(id)]
	p.place.(*tankPlayer).leavePlatoon()
	all.setPlace(p, nil)
	return p
}

func (all *Tanks) startBattles() {
	battles, timedOut := all.matchmaker.Tick(all.now())
	for _, e := range timedOut {
		all.send(all.finishRequest(e.ID), Left{Reason: "timed_out", Text: wotmm.TimeoutAdvice})
	}
	for _, made := range battles {
		b := &battle{core: all.core, started: Started{Match: MatchID(all.randomID()), BattleTier: made.BattleTier, Mode: made.Mode.String()}}
		for side, team := range made.Teams {
			for _, e := range team {
				p := all.finishRequest(e.ID)
				all.setPlace(p, b)
				b.members = append(b.members, p)
				b.started.Teams[side] = append(b.started.Teams[side], p.Person)
			}
		}
		b.update(nil)
		all.broadcast(ids(b.members), b.started)
	}
}

func (t *tankPlayer) explainWait() {
	if why, ok := t.tanks.matchmaker.Why(t.ID, t.tanks.now()); ok {
		t.sendReason(Waiting{For: "battle", Text: why.String()})
		t.tanks.clock.Set(&t.explainTimer, explainEvery, t.explainWait)
	}
}

func (t *tankPlayer) sendReason(why Waiting) {
	if t.lastReason != why {
		t.lastReason = why
		t.tanks.send(t.player, why)
	}
}

func (t *tankPlayer) leavePlatoon() {
	mates := t.platoon
	t.tanks.clock.Stop(&t.explainTimer)
	if mates.members = without(mates.members, t); len(mates.members) == 0 {
		delete(t.tanks.platoons, mates.label)
	}
}

// remove queues the player's mates again without them.
func (t *tankPlayer) remove(*player) {
	t.tanks.dequeue(t.platoon)
	t.leavePlatoon()
	t.tanks.enqueue(t.platoon)
}

func (t *tankPlayer) update(p *player) {
	if t.away != p.Away {
		t.tanks.dequeue(t.platoon)
		t.tanks.enqueue(t.platoon)
	}
}

func (t *tankPlayer) sendState(p *player)         { t.tanks.send(p, t.lastReason) }
func (t *tankPlayer) players() []*player          { return nil }
func (t *tankPlayer) keepsWhileAway(*player) bool { return false }

// battle is a tank battle that has started. It belongs to another game, so it takes no UT2004 server.
type battle struct {
	*core
	members []*player
	started Started
}

func (b *battle) roster() Roster {
	return Roster{Match: b.started.Match, Method: Tank, Players: people(b.members)}
}

func (b *battle) remove(p *player) {
	b.members = without(b.members, p)
	b.update(p)
}

func (b *battle) sendState(p *player) {
	b.send(p, b.roster())
	b.send(p, b.started)
}

func (b *battle) update(*player)              { b.broadcast(ids(b.members), b.roster()) }
func (b *battle) players() []*player          { return b.members }
func (b *battle) keepsWhileAway(*player) bool { return false }
