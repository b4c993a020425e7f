package lobby

import (
	"time"

	"github.com/fairfrag/fairfrag/lobby/internal/timer"
	"github.com/fairfrag/fairfrag/wotmm"
)

// PlatoonWait is how long a platoon that has room waits for another mate before it enters the queues.
// Mates ask one by one, and the first must not be sent to battle alone.
const PlatoonWait = 5 * time.Second

// explainEvery is how often a waiting tank's reason is looked at again.
const explainEvery = 10 * time.Second

// TankRequest is a request for a tank battle: a known vehicle, or a tier and a class.
type TankRequest struct {
	Vehicle string
	Tier    int
	Class   string
	Platoon string // a label that mates share
	Modes   string // separated by spaces; empty means all
}

// Tanks are the requests for a tank battle.
type Tanks struct {
	*hub
	rules      *wotmm.Rules
	matchmaker *wotmm.Matchmaker
	platoons   map[string]*platoon
}

func newTanks(h *hub) *Tanks {
	rules := wotmm.DefaultRules()
	return &Tanks{hub: h, rules: rules, matchmaker: wotmm.New(rules, h.rand.Uint64()), platoons: map[string]*platoon{}}
}

// tanker is the place of a player who waits for a tank battle.
type tanker struct {
	wotmm.Player
	tanks   *Tanks
	player  *player
	platoon *platoon
	away    bool // as the platoon was last queued
	told    Waiting
	explain timer.Timer
}

// platoon is those who enter the queues together. A lone player is one with no label.
type platoon struct {
	label   string
	members []*tanker
	gather  timer.Timer
}

// Queue asks for a tank battle.
func (all *Tanks) Queue(id PlayerID, wish TankRequest) error {
	p, err := all.free(id)
	if err != nil {
		return err
	}
	vehicle, err := all.rules.Vehicle(wish.Vehicle, wish.Tier, wish.Class)
	if err != nil {
		return Refuse(BadRequest, "%v", err)
	}
	modes, err := wotmm.ParseModes(wish.Modes)
	if err != nil {
		return Refuse(BadRequest, "%v", err)
	}
	mates := all.platoons[wish.Platoon]
	if mates == nil {
		mates = &platoon{label: wish.Platoon}
	} else if len(mates.members) == wotmm.MaxPlatoon {
		return Refuse(MatchFull, "That platoon already has %d players.", wotmm.MaxPlatoon)
	}
	all.leave(p)
	t := &tanker{Player: wotmm.Player{ID: string(id), Vehicle: vehicle, Modes: modes}, tanks: all, player: p, platoon: mates}
	all.put(p, t)
	all.dequeue(mates)
	mates.members = append(mates.members, t)
	if mates.label != "" {
		all.platoons[mates.label] = mates
	}
	if mates.label == "" || len(mates.members) == wotmm.MaxPlatoon {
		all.enqueue(mates)
		return nil
	}
	all.clock.Set(&mates.gather, PlatoonWait, func() { all.enqueue(mates) })
	for _, mate := range mates.members {
		mate.say(Waiting{For: "platoon", Text: "Waiting a few seconds for the rest of the platoon."})
	}
	return nil
}

func (all *Tanks) dequeue(mates *platoon) {
	all.clock.Stop(&mates.gather)
	for _, t := range mates.members {
		all.matchmaker.Cancel(t.ID)
		all.clock.Stop(&t.explain)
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
			all.tell(all.take(p.ID), Left{Reason: "closed", Text: err.Error()})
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

// take returns a player who is no longer in wotmm's queues, with nothing left of their request.
func (all *Tanks) take(id string) *player {
	p := all.players[PlayerID(id)]
	p.place.(*tanker).leavePlatoon()
	all.put(p, nil)
	return p
}

func (all *Tanks) startBattles() {
	battles, timedOut := all.matchmaker.Tick(all.now())
	for _, e := range timedOut {
		all.tell(all.take(e.ID), Left{Reason: "timed_out", Text: wotmm.TimeoutAdvice})
	}
	for _, made := range battles {
		b := &battle{hub: all.hub, started: Started{Match: MatchID(all.randomName()), BattleTier: made.BattleTier, Mode: made.Mode.String()}}
		for side, team := range made.Teams {
			for _, e := range team {
				p := all.take(e.ID)
				all.put(p, b)
				b.members = append(b.members, p)
				b.started.Teams[side] = append(b.started.Teams[side], p.Person)
			}
		}
		b.update(nil)
		all.tellAll(ids(b.members), b.started)
	}
}

func (t *tanker) explainWait() {
	if why, ok := t.tanks.matchmaker.Why(t.ID, t.tanks.now()); ok {
		t.say(Waiting{For: "battle", Text: why.String()})
		t.tanks.clock.Set(&t.explain, explainEvery, t.explainWait)
	}
}

func (t *tanker) say(why Waiting) {
	if t.told != why {
		t.told = why
		t.tanks.tell(t.player, why)
	}
}

func (t *tanker) leavePlatoon() {
	mates := t.platoon
	t.tanks.clock.Stop(&t.explain)
	if mates.members = without(mates.members, t); len(mates.members) == 0 {
		delete(t.tanks.platoons, mates.label)
	}
}

// remove queues the player's mates again without them.
func (t *tanker) remove(*player) {
	t.tanks.dequeue(t.platoon)
	t.leavePlatoon()
	t.tanks.enqueue(t.platoon)
}

func (t *tanker) update(p *player) {
	if t.away != p.Away {
		t.tanks.dequeue(t.platoon)
		t.tanks.enqueue(t.platoon)
	}
}

func (t *tanker) recap(p *player)    { t.tanks.tell(p, t.told) }
func (t *tanker) players() []*player { return nil }
func (t *tanker) keeps(*player) bool { return false }

// battle is a tank battle that has started. It belongs to another game, so it takes no UT2004 server.
type battle struct {
	*hub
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

func (b *battle) recap(p *player) {
	b.tell(p, b.roster())
	b.tell(p, b.started)
}

func (b *battle) update(*player)     { b.tellAll(ids(b.members), b.roster()) }
func (b *battle) players() []*player { return b.members }
func (b *battle) keeps(*player) bool { return false }
