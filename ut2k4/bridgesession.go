package ut2k4

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/internal/text"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

// gameSpeed is how fast the game's seconds pass, against the clock's.
const gameSpeed = 1.1

// bridgeSession is the sidecar's end of one connection to the mutator.
type bridgeSession struct {
	*Sidecar
	conn     *bridge.Conn
	roster   roster
	current  bool // the roster shows the effect of every order sent
	ownsBots bool
	holding  bool
	whispers map[int]*whispers
	doer     doer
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

	b := bridgeSession{Sidecar: s, conn: conn, whispers: map[int]*whispers{}}
	var alarm <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case next := <-greeted:
			return next
		case m, open := <-messages:
			if !open {
				if errors.Is(readErr, bridge.ErrRubbish) {
					s.warnOnce("bridge: dropped the link on an unreadable message; the mutator will connect again")
				}
				s.opts.Log.Debug().Err(readErr).Msg("bridge closed")
				return nil
			}
			b.receive(m)
		case <-s.wake:
		case <-alarm:
		}
		again, err := b.act()
		if err != nil {
			return nil
		}
		alarm = s.alarm(again...)
	}
}

func (b *bridgeSession) receive(m bridge.Message) {
	switch {
	case m.Mutate != nil:
		c, ok := parseCommand(text.Plain(m.Mutate.Text))
		if !ok {
			return
		}
		c.admin, c.private = m.Mutate.Admin, true
		if c, lines := b.answer(c, func(p player) bool { return p.id == m.Mutate.Player }); len(lines) > 0 {
			if b.whispers[c.asker.id] == nil {
				b.whispers[c.asker.id] = newWhispers()
			}
			b.whispers[c.asker.id].add(lines)
		}
	case !b.conn.Stale(m):
		b.roster = rosterOfState(*m.State)
		b.current = b.see(b.roster)
	}
}

// act sends whatever is due, and returns when more will be.
func (b *bridgeSession) act() (again []time.Time, err error) {
	now := b.now()
	var quiet []bridge.Order // those that change no roster
	for id, w := range b.whispers {
		for _, line := range w.take(now) {
			quiet = append(quiet, bridge.Tell(id, line))
		}
		if len(w.lines) > 0 {
			again = append(again, now.Add(whisperEvery))
		}
	}
	if !b.current {
		return again, b.conn.Send(quiet...)
	}
	o, changes := b.decide(Bridge)
	if !b.opts.DryRun {
		quiet = append(quiet, b.standingOrders(o)...)
		for _, n := range o.notes {
			quiet = append(quiet, bridge.Tell(n.to, n.text))
		}
	}
	plan, summary := bridgeOrders(o, b.roster)
	if len(plan) == 0 || !b.may(&b.doer, changes, "", summary) {
		return append(again, o.again), b.conn.Send(quiet...)
	}
	b.count(func(status *Status) {
		status.Moves += len(o.moves)
		status.BotOrders += len(plan) - len(o.moves)
	})
	b.current = false
	return again, b.conn.Change(append(quiet, plan...)...)
}

// standingOrders take charge of the bots, and hold or release the start.
func (b *bridgeSession) standingOrders(o orders) []bridge.Order {
	var standing []bridge.Order
	if !b.ownsBots && b.roster.balanced() {
		standing, b.ownsBots = append(standing, bridge.OwnBots), true
	}
	if o.hold > 0 || b.holding {
		standing, b.holding = append(standing, bridge.Hold(o.hold.Seconds()*gameSpeed)), o.hold > 0
	}
	return standing
}

// bridgeOrders turns the referee's orders into the mutator's, and into words for the log.
func bridgeOrders(o orders, r roster) (plan []bridge.Order, summary string) {
	var words []string
	add := func(word string, order bridge.Order) { plan, words = append(plan, order), append(words, word) }
	for _, m := range o.moves {
		add(fmt.Sprintf("move %s to %s", m.player.name, m.to), bridge.Move(m.player.id, m.to))
	}
	if o.fitBots {
		surplus, missing := botChanges(r.bots(), o.bots)
		for _, bot := range surplus {
			i := slices.IndexFunc(missing, func(want balancer.Bot) bool { return want.Team == bot.team })
			if i < 0 {
				add("remove bot "+bot.name, bridge.DropBot(bot.id))
				continue
			}
			add(fmt.Sprintf("make bot %s %s", bot.name, balancer.DifficultyName(missing[i].Difficulty)), bridge.SetBot(bot.id, missing[i].Difficulty))
			missing = slices.Delete(missing, i, i+1)
		}
		for _, bot := range missing {
			add(describeNewBot(bot), bridge.AddBot(bot.Team, bot.Difficulty))
		}
	}
	return plan, strings.Join(words, ", ")
}

func rosterOfState(state bridge.State) roster {
	r := roster{
		link: Bridge, phase: Phase(state.Phase), mapName: text.Plain(state.Map), gameType: statslog.GameTypeOf(text.Plain(state.GameClass)),
		teamGame: state.TeamGame, vsBots: state.VsBots, freeSwitch: state.FreeSwitch,
		scores: [2]float64{float64(state.TeamScores[0]), float64(state.TeamScores[1])},
	}
	for _, p := range state.Players {
		r.players = append(r.players, player{
			id: p.ID, name: text.Plain(p.Name), key: hash(p.Key), globalID: hash(p.GlobalID),
			team: p.Team, score: float64(p.Score),
			bot: p.Bot, difficulty: p.Difficulty, spectator: p.Spectator, movable: p.Movable, carrier: p.Carrier,
		})
	}
	return r
}
