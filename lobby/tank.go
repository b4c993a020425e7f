package lobby

import (
	"time"

	"github.com/fairfrag/fairfrag/wotmm"
)

// PlatoonWait is how long a platoon that has room waits for another mate before it enters the queues.
// Mates ask one by one, and the first must not be sent to battle alone.
const PlatoonWait = 5 * time.Second

// explainEvery is how often a waiting tank's reason is looked at again.
const explainEvery = 10 * time.Second

// TankWish is a request for a tank battle: a known vehicle, or a tier and a class.
type TankWish struct {
	Vehicle string
	Tier    int
	Class   string
	Platoon string // a label that mates share
	Modes   string // separated by spaces; empty means all
}

// tanker is a player who waits for a tank battle.
type tanker struct {
	wotmm.Player
	platoon *platoon
	told    Waiting
	explain timer
}

// platoon is those who enter the queues together. A lone player is one with no label.
type platoon struct {
	label   string
	members []*player
	gather  timer
}

// QueueTank asks for a tank battle.
func (l *Lobby) QueueTank(id PlayerID, wish TankWish) error {
	p, err := l.free(id)
	if err != nil {
		return err
	}
	vehicle, err := l.tankRules.Vehicle(wish.Vehicle, wish.Tier, wish.Class)
	if err != nil {
		return Refuse(BadRequest, "%v", err)
	}
	modes, err := wotmm.ParseModes(wish.Modes)
	if err != nil {
		return Refuse(BadRequest, "%v", err)
	}
	mates := l.platoons[wish.Platoon]
	if mates == nil {
		mates = &platoon{label: wish.Platoon}
	} else if len(mates.members) == wotmm.MaxPlatoon {
		return Refuse(MatchFull, "That platoon already has %d players.", wotmm.MaxPlatoon)
	}
	l.leave(p)
	p.tank = &tanker{Player: wotmm.Player{ID: string(id), Vehicle: vehicle, Modes: modes}, platoon: mates}
	mates.members = append(mates.members, p)
	l.tanks.Cancel(mates.members[0].tank.ID)
	if mates.label != "" {
		l.platoons[mates.label] = mates
	}
	if mates.label == "" || len(mates.members) == wotmm.MaxPlatoon {
		l.enqueue(mates)
		return nil
	}
	l.timers.set(&mates.gather, l.now.Add(PlatoonWait), func() { l.enqueue(mates) })
	for _, mate := range mates.members {
		l.timers.stop(&mate.tank.explain)
		l.tellTanker(mate, Waiting{For: "platoon", Text: "Waiting a few seconds for the rest of the platoon."})
	}
	return nil
}

func (l *Lobby) enqueue(mates *platoon) {
	l.timers.stop(&mates.gather)
	var players []wotmm.Player
	for _, p := range mates.members {
		players = append(players, p.tank.Player)
	}
	if err := l.tanks.Enqueue(l.now, players...); err != nil {
		for _, p := range players {
			l.tell(l.takeTanker(p.ID), Left{Reason: "closed", Text: err.Error()})
		}
		return
	}
	l.startBattles()
	for _, p := range mates.members {
		l.explainTank(p)
	}
}

func (l *Lobby) explainTank(p *player) {
	if why, ok := l.tanks.Why(p.tank.ID, l.now); ok {
		l.tellTanker(p, Waiting{For: "battle", Text: why.String()})
		l.timers.set(&p.tank.explain, l.now.Add(explainEvery), func() { l.explainTank(p) })
	}
}

func (l *Lobby) tellTanker(p *player, why Waiting) {
	if p.tank.told != why {
		p.tank.told = why
		l.tell(p, why)
	}
}

// leaveTanks takes one player out. Their mates queue again without them.
func (l *Lobby) leaveTanks(p *player) {
	mates := p.tank.platoon
	l.tanks.Cancel(p.tank.ID)
	l.takeTanker(p.tank.ID)
	if len(mates.members) > 0 {
		l.enqueue(mates)
	}
}

// takeTanker returns a player who is no longer in wotmm's queues, with nothing left of their request.
func (l *Lobby) takeTanker(id string) *player {
	p := l.players[PlayerID(id)]
	mates := p.tank.platoon
	l.timers.stop(&p.tank.explain)
	p.tank = nil
	if mates.members = without(mates.members, p); len(mates.members) == 0 {
		l.timers.stop(&mates.gather)
		delete(l.platoons, mates.label)
	}
	return p
}

// startBattles starts what wotmm has matched. A battle is another game's, so it takes no UT2004 server.
func (l *Lobby) startBattles() {
	battles, timedOut := l.tanks.Tick(l.now)
	for _, e := range timedOut {
		l.tell(l.takeTanker(e.ID), Left{Reason: "timed_out", Text: wotmm.TimeoutAdvice})
	}
	for _, b := range battles {
		m := l.newMatch(Tank)
		m.started = &Started{Match: m.id, BattleTier: b.BattleTier, Mode: b.Mode.String()}
		for side, team := range b.Teams {
			for _, e := range team {
				p := l.takeTanker(e.ID)
				m.seat(p)
				m.started.Teams[side] = append(m.started.Teams[side], p.Person)
			}
		}
		l.announce(m)
		l.describeStart(m, ids(m.members))
	}
}
