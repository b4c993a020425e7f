package lobby

import (
	"time"

	"github.com/fairfrag/fairfrag/lobby/internal/timer"
)

const (
	// ReadyTimeout is how long a player has to answer a ready check.
	ReadyTimeout = 30 * time.Second
	// ReadyFor is how long an answer holds, so that nobody is asked again just because someone else has dropped out.
	ReadyFor = 2 * time.Minute
	// RollCallTimeout is how long a client has to answer a roll call, which it does without its player.
	RollCallTimeout = 5 * time.Second
)

// readyState is how far a player has come in a ready check.
type readyState int

const (
	unasked   readyState = iota
	asked                // is dropped unless they answer
	answered             // has said that they are ready
	called               // has been sent a roll call
	confirmed            // has answered the roll call
)

type readiness struct {
	state readyState
	until time.Time // when their answer runs out
	timer timer.Timer
}

func (r *readiness) reset(clock *timer.Clock) {
	r.state = unasked
	clock.Stop(&r.timer)
}

// readyCheck makes sure that players are there before they are counted on. First each of them must say so.
// A connection can die without a sign while the others answer, so a roll call of their clients follows.
type readyCheck struct{ *hub }

// ask sends a ready check to those who need one, and reports whether all are connected and ready.
// Those whose answer would run out before the deadline are asked now, rather than at the last moment.
func (c *readyCheck) ask(players []*player, deadline time.Time) bool {
	all := true
	for _, p := range players {
		r := &p.ready
		if !p.Away && p.client.ReadyCheck && (r.state == unasked || r.state == answered && deadline.After(r.until)) {
			r.state = asked
			c.clock.Set(&r.timer, ReadyTimeout, func() {
				c.dismiss(p, Left{Reason: "not_ready", Text: "You did not answer the ready check, so the others have gone on without you."})
			})
			c.tell(p, ReadyCheck{ExpiresIn: ReadyTimeout.Seconds()})
		}
		all = all && !p.Away && r.state != asked
	}
	return all
}

// passed takes a check one step further, and reports whether it is over. The players' place is updated at each answer.
func (c *readyCheck) passed(players []*player) bool {
	if !c.ask(players, c.now()) {
		return false
	}
	all := true
	for _, p := range players {
		if p.ready.state == answered && p.client.ReadyCheck {
			p.ready.state = called
			c.clock.Set(&p.ready.timer, RollCallTimeout, func() { c.endRollCall(p) })
			c.tell(p, RollCall{ExpiresIn: RollCallTimeout.Seconds()})
		}
		all = all && p.ready.state != called
	}
	return all
}

func (c *readyCheck) endRollCall(p *player) {
	if p.ready.state == confirmed {
		p.ready.state = answered
		return
	}
	c.out.HangUps = append(c.out.HangUps, p.ID)
	c.disconnect(p)
}

func (c *readyCheck) answer(p *player) {
	switch p.ready.state {
	case asked:
		c.imply(p)
	case called:
		p.ready.state = confirmed
	default:
		return
	}
	p.changed()
}

// imply takes a player's action, such as starting the match, for an answer.
func (c *readyCheck) imply(p *player) {
	c.clock.Stop(&p.ready.timer)
	p.ready.state, p.ready.until = answered, c.now().Add(ReadyFor)
}

var waitingForReady = Waiting{For: "ready", Text: "Waiting for everyone to say that they are ready."}
