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
	unasked    readyState = iota
	asked                 // has been sent a ready check, and is dropped unless they answer
	answered              // has said that they are ready
	rollCalled            // has been sent a roll call
	confirmed             // has answered the roll call
)

type readiness struct {
	state   readyState
	expires time.Time // of the player's answer
	timer   timer.Timer
}

func (r *readiness) reset(clock *timer.Clock) {
	r.state = unasked
	clock.Stop(&r.timer)
}

// readyCheck makes sure that players are there before a match starts. First each player must say that they are ready. A
// connection can die silently while the others answer, so a roll call of their clients follows.
type readyCheck struct{ *core }

// ask sends a ready check to those who need one, and reports whether all are connected and ready. A player whose answer
// expires before the deadline is asked again now, rather than at the last moment.
func (c *readyCheck) ask(players []*player, deadline time.Time) bool {
	all := true
	for _, p := range players {
		r := &p.ready
		if !p.Away && p.client.ReadyCheck && (r.state == unasked || r.state == answered && deadline.After(r.expires)) {
			r.state = asked
			c.clock.Set(&r.timer, ReadyTimeout, func() {
				c.dismiss(p, Left{Reason: "not_ready", Text: "You did not answer the ready check, so the others have gone on without you."})
			})
			c.send(p, ReadyCheck{ExpiresIn: ReadyTimeout.Seconds()})
		}
		all = all && !p.Away && r.state != asked
	}
	return all
}

// advance sends the ready checks or roll calls that are due, and reports whether all have been answered. Each answer
// updates the player's place, which calls advance again.
func (c *readyCheck) advance(players []*player) bool {
	if !c.ask(players, c.now()) {
		return false
	}
	all := true
	for _, p := range players {
		if p.ready.state == answered && p.client.ReadyCheck {
			p.ready.state = rollCalled
			c.clock.Set(&p.ready.timer, RollCallTimeout, func() { c.endRollCall(p) })
			c.send(p, RollCall{ExpiresIn: RollCallTimeout.Seconds()})
		}
		all = all && p.ready.state != rollCalled
	}
	return all
}

func (c *readyCheck) endRollCall(p *player) {
	if p.ready.state == confirmed {
		p.ready.state = answered
		return
	}
	c.out.Disconnects = append(c.out.Disconnects, p.ID)
	c.disconnect(p)
}

func (c *readyCheck) answer(p *player) {
	switch p.ready.state {
	case asked:
		c.markReady(p)
	case rollCalled:
		p.ready.state = confirmed
	default:
		return
	}
	p.updatePlace()
}

// markReady counts a player as ready. Besides an answer, an action such as starting the match shows that they are
// there.
func (c *readyCheck) markReady(p *player) {
	c.clock.Stop(&p.ready.timer)
	p.ready.state, p.ready.expires = answered, c.now().Add(ReadyFor)
}

var waitingForReady = Waiting{For: "ready", Text: "Waiting for everyone to say that they are ready."}
