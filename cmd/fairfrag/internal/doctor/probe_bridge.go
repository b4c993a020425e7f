package doctor

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
)

// probeBridge tries the mutator's orders on an empty server. The mutator restores MinPlayers when the link closes.
func (c *serverCheck) probeBridge(conn *bridge.Conn, state *bridge.State) {
	if _, err := stateAfter(conn); err != nil {
		c.add(Fault, probeArea, reportIt, "could not confirm that the mutator receives orders: %v", err)
		return
	}
	c.add(OK, probeArea, "", "the mutator receives orders")
	if state.Phase != "playing" || !state.TeamGame || state.VsBots {
		c.add(Note, probeArea, "", "bots by the bridge can be tried only in a running team match: start one, leave, and probe again")
		return
	}
	switch {
	case conn.Outdated(): // it sends no clock
	case state.TimeLimit == 0:
		c.add(Note, probeArea, "", "the mutator sees no time limit, so only the goal score tells it that the end is near")
	default:
		c.add(Note, probeArea, "", "the mutator sees %d s left of %d: the game's clock should say the same", int(state.TimeLeft.Seconds()), int(state.TimeLimit.Seconds()))
	}
	if err := tryBridgeBot(conn, state); err != nil {
		c.add(Fault, probeArea, reportIt, "could not confirm that the mutator adds, adjusts and removes a chosen bot: %v", err)
		return
	}
	c.add(OK, probeArea, "", "the mutator adds a bot to a chosen team at a chosen difficulty, adjusts it and removes it")
}

// tryBridgeBot adds a bot, changes its difficulty and removes it. It removes the bot even if a step has gone wrong.
func tryBridgeBot(conn *bridge.Conn, before *bridge.State) error {
	const first, second = 6, 1 // difficulties
	// newBots sends orders, and returns the bots that were not there before the probe.
	newBots := func(orders ...bridge.Order) ([]bridge.Player, error) {
		state, err := stateAfter(conn, orders...)
		if err != nil {
			return nil, err
		}
		return slices.DeleteFunc(state.Players, func(p bridge.Player) bool {
			return !p.Bot || slices.ContainsFunc(before.Players, func(old bridge.Player) bool { return old.ID == p.ID })
		}), nil
	}
	added, err := newBots(bridge.OwnBots, bridge.AddBot(balancer.Red, first))
	if err != nil {
		return err
	}
	var adjust, remove []bridge.Order
	for _, bot := range added {
		adjust, remove = append(adjust, bridge.SetBot(bot.ID, second)), append(remove, bridge.DropBot(bot.ID))
	}
	adjusted, adjustErr := newBots(adjust...)
	switch left, err := newBots(remove...); {
	case adjustErr != nil || err != nil:
		return cmp.Or(adjustErr, err)
	case len(added) != 1:
		return checkError("the order did not add exactly one bot")
	case added[0].Team != balancer.Red || added[0].Difficulty != first:
		return checkError("the new bot has another team or difficulty than was ordered")
	case len(adjusted) != 1 || adjusted[0].Difficulty != second:
		return checkError("the bot's difficulty did not change")
	case len(left) > 0:
		return checkError("a bot is still there after its removal")
	}
	return nil
}

// stateAfter sends orders, and returns the first State that shows their effect.
func stateAfter(conn *bridge.Conn, orders ...bridge.Order) (*bridge.State, error) {
	if err := conn.Change(orders...); err != nil {
		return nil, err
	}
	return nextState(conn)
}
