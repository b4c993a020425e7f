package demo

import (
	"cmp"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ranks/rating"
	"github.com/fairfrag/fairfrag/ut2k4"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

// pastSidecar balances the teams of one evening in the history. It runs the real referee, without sockets or a real clock.
// Results are imported a week at a time, so its ratings are those from the end of the week before.
type pastSidecar struct {
	referee   *referee.Referee
	store     *ranks.Store
	people    []ranks.Who
	bots      rating.Bots
	standings map[string]map[string]ranks.Standing // by game type and key
	wakeAt    time.Time                            // when the referee wants to decide again, or zero
	err       error                                // the first failure
}

func newPastSidecar(store *ranks.Store, settings balancer.Settings, people []sim.Person) (*pastSidecar, error) {
	model, err := store.Model()
	if err != nil {
		return nil, err
	}
	s := &pastSidecar{referee: referee.New(settings), store: store, bots: model.Bots(serverName), standings: map[string]map[string]ranks.Standing{}}
	for _, p := range people {
		s.people = append(s.people, ranks.Who{Key: p.Key})
	}
	return s, nil
}

// Due implements sim.Peer.
func (s *pastSidecar) Due(now time.Time) bool { return !s.wakeAt.IsZero() && !now.Before(s.wakeAt) }

// Reply implements sim.Peer.
func (s *pastSidecar) Reply(now time.Time, report string) (lines []string) {
	state, err := bridge.ParseState(report)
	if err != nil {
		s.err = cmp.Or(s.err, err)
		return nil
	}
	roster := ut2k4.RosterOf(state, false)
	roster.BotWorth = s.bots
	standings := s.standingsIn(roster.GameType, now)
	for i, p := range roster.Players {
		roster.Players[i].Standing = standings[p.Key]
	}
	s.referee.Observe(now, roster)
	orders := s.referee.Decide(now)
	s.wakeAt = orders.Again
	plan, _ := ut2k4.BridgeOrders(orders, roster)
	for _, order := range append([]bridge.Order{bridge.OwnBots, bridge.Hold(orders.Hold.Seconds())}, plan...) {
		lines = append(lines, string(order))
	}
	return lines
}

func (s *pastSidecar) standingsIn(gameType string, now time.Time) map[string]ranks.Standing {
	if s.standings[gameType] == nil {
		s.standings[gameType] = map[string]ranks.Standing{}
		found, err := s.store.Lookup(s.people, gameType, now)
		s.err = cmp.Or(s.err, err)
		for i, standing := range found {
			s.standings[gameType][s.people[i].Key] = standing
		}
	}
	return s.standings[gameType]
}
