package ut2k4

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/commands"
	"github.com/fairfrag/fairfrag/ut2k4/internal/chat"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
)

// bridgeSession is the sidecar's end of one connection to the mutator.
type bridgeSession struct {
	*Sidecar
	conn     *bridge.Conn
	roster   referee.Roster
	upToDate bool // the roster shows the effect of every order sent
	ownsBots bool
	holding  bool // the start of the match
	whispers map[int]*chat.Whispers
	gate     orderGate
}

// serveMutator runs a connection until it ends, and returns the one that replaced it, if any.
func (s *Sidecar) serveMutator(ctx context.Context, conn *bridge.Conn, greeted <-chan *bridge.Conn) *bridge.Conn {
	messages := make(chan bridge.Message)
	var readErr error // set before messages is closed
	go func() {
		defer close(messages)
		for readErr == nil {
			var m bridge.Message
			if m, readErr = conn.Read(); readErr == nil {
				messages <- m
			}
		}
	}()
	defer func() {
		conn.Close()
		for range messages { // lets the reader end
		}
	}()

	b := &bridgeSession{Sidecar: s, conn: conn, whispers: map[int]*chat.Whispers{}}
	s.mu.Lock()
	s.mutator, s.status.BridgeOutdated = conn, conn.Outdated()
	s.mu.Unlock()
	if _, plain := commands.Words(); !s.opts.DryRun && conn.Send(bridge.HearChat(append(plain, "mutate")...)) != nil {
		return nil
	}
	var timer <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case next := <-greeted:
			return next
		case m, open := <-messages:
			if !open {
				if errors.Is(readErr, bridge.ErrMalformed) {
					s.warnOnce("bridge: dropped the link on an unreadable message; the mutator will connect again")
				}
				s.opts.Log.Debug().Err(readErr).Msg("bridge closed")
				return nil
			}
			b.receive(m)
		case <-s.wake:
		case <-timer:
		}
		again, err := b.act()
		if err != nil {
			return nil
		}
		timer = s.timer(again...)
	}
}

func (b *bridgeSession) receive(m bridge.Message) {
	switch {
	case m.Mutate != nil:
		parse := commands.Parse
		if m.Mutate.Chat {
			parse = commands.ParseChat
		}
		r, ok := parse(text.Plain(m.Mutate.Text))
		if !ok {
			return
		}
		r.Admin, r.Private = m.Mutate.Admin, !m.Mutate.Chat
		asker, lines := b.answer(r, func(p referee.Player) bool { return p.ID == m.Mutate.Player })
		if r.Private {
			b.whisper(asker, lines...)
		} else {
			b.announce(lines)
		}
	case !b.conn.Stale(m):
		b.roster = RosterOf(*m.State, b.conn.Outdated())
		if b.upToDate = b.observe(Bridge, b.roster); b.upToDate && !b.opts.DryRun {
			b.sendRecaps()
		}
	}
}

func (b *bridgeSession) sendRecaps() {
	for _, p := range b.recaps.due(b.now(), b.roster) {
		lines, err := b.recaps.lines(b.opts.Ranking, p.ProvenID())
		if err != nil {
			b.warnOnce("cannot tell players how their match went: " + err.Error())
		}
		b.whisper(p, lines...)
	}
}

func (b *bridgeSession) whisper(to referee.Player, lines ...string) {
	if b.whispers[to.ID] == nil {
		b.whispers[to.ID] = chat.NewWhispers()
	}
	b.whispers[to.ID].Add(lines)
}

// announce whispers to everyone. Unlike public chat, that does not count towards the server's limit on chat.
func (b *bridgeSession) announce(lines []string) {
	for _, line := range lines {
		for _, p := range b.roster.Players {
			if !p.Bot {
				b.whisper(p, chat.Prefix+line)
			}
		}
	}
}

// act sends the orders and lines that are due, and returns the times at which more will be.
func (b *bridgeSession) act() (again []time.Time, err error) {
	var plan, others []bridge.Order // those that change the roster, and those that do not
	if b.upToDate {
		o, version := b.decide(Bridge)
		again = append(again, o.Again)
		plan = b.plan(o, version)
		if !b.opts.DryRun {
			others = b.modeOrders(o)
			b.announce(o.Announce)
			for _, n := range o.Alerts {
				others = append(others, bridge.Show(n.To.ID, n.Text))
			}
			for _, n := range o.Notes {
				b.whisper(n.To, n.Text)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(b.whispers)) {
		lines, more := b.whispers[id].Take(b.now())
		again = append(again, more)
		for _, line := range lines {
			others = append(others, bridge.Tell(id, line))
		}
	}
	if len(plan) == 0 {
		return again, b.conn.Send(others...)
	}
	b.upToDate = false
	return again, b.conn.Change(append(others, plan...)...)
}

// plan returns the orders that change the roster, as far as the gate allows them.
func (b *bridgeSession) plan(o referee.Orders, version int) []bridge.Order {
	plan, summary := BridgeOrders(o, b.roster)
	if len(plan) > 0 && !b.allowOrder(&b.gate, version, "", summary) {
		if b.opts.DryRun {
			return nil
		}
		// Only moves and bots are retried. The referee gives its other orders once, and players are told of them.
		o.Moves, o.FitBots = nil, false
		plan, _ = BridgeOrders(o, b.roster)
	}
	b.updateStatus(func(status *Status) {
		status.Moves += len(o.Moves) + len(o.Switches)
		status.BotOrders += len(plan) - len(o.Moves) - len(o.Switches) - len(o.Cancels) - len(o.Questions)
	})
	return plan
}

// modeOrders returns the orders that take or give up control of the bots, and that hold or release the start.
func (b *bridgeSession) modeOrders(o referee.Orders) (orders []bridge.Order) {
	switch {
	case o.OwnBots && !b.ownsBots:
		orders = append(orders, bridge.OwnBots)
	case !o.OwnBots && b.ownsBots:
		orders = append(orders, bridge.FreeBots)
	}
	if o.Hold > 0 || b.holding {
		orders = append(orders, bridge.Hold(o.Hold.Seconds()*gameSpeed))
	}
	b.ownsBots, b.holding = o.OwnBots, o.Hold > 0
	return orders
}
