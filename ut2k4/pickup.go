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
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/bridge"
	"github.com/fairfrag/fairfrag/ut2k4/referee"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
	"github.com/fairfrag/fairfrag/webadmin"
)

// Human is someone on the server, for the lobby. It may be a hidden player, so do not publish it.
type Human struct {
	Name string
	ID   ranks.PlayerID // zero for someone known only by name
}

// ErrOccupied is returned by ChangeMap if people outside the match are on the server.
var ErrOccupied = errors.New("other people are on the server")

// Playing returns the humans who play on the server. online is false while no link answers, as between two maps.
func (s *Sidecar) Playing() (humans []Human, online bool) {
	r := s.roster()
	if r.Phase == Offline {
		return nil, false
	}
	for _, p := range r.Players {
		if !p.Bot && !p.Spectator {
			humans = append(humans, Human{p.Name, p.ProvenID()})
		}
	}
	return humans, true
}

// Reserve puts these players on these teams when they arrive, until the given time. Unless empty, it replaces the last reservation.
func (s *Sidecar) Reserve(teams map[ranks.PlayerID]balancer.Team, until time.Time) {
	s.useReferee(func(r *referee.Referee) {
		r.Reserve(teams, s.at(until))
		s.reservedAt = s.now()
	})
}

// ChangeMap takes the server to a map, keeping its mutators, and returns once the order is sent.
// gameType is a short name such as "CTF", or a class such as "XGame.xCTFGame".
// It returns ErrOccupied if inMatch is false for any player or spectator. A nil inMatch is false for everyone.
func (s *Sidecar) ChangeMap(ctx context.Context, gameType, mapName string, inMatch func(Human) bool) error {
	class, err := gameClass(gameType)
	if err != nil {
		return err
	}
	s.mu.Lock()
	r, link, mutator := s.referee.Roster(), s.link, s.mutator
	s.reservedAt = s.now()
	s.mu.Unlock()
	outsider := func(p referee.Player) bool {
		return !p.Bot && (inMatch == nil || !inMatch(Human{p.Name, p.ProvenID()}))
	}
	switch {
	case r.Phase == Offline:
		return errors.New("the server does not answer")
	case slices.ContainsFunc(r.Players, outsider):
		return ErrOccupied
	case r.Phase == Waiting && strings.EqualFold(r.Map, mapName) && r.GameType == statslog.GameTypeOf(class).Name:
		return nil
	case s.opts.DryRun:
		s.opts.Log.Info().Msgf("would change the map to %s (%s)", mapName, gameType)
		return errors.New("a dry run changes no map")
	case link == Bridge && mutator != nil && !mutator.Outdated():
		return mutator.Send(bridge.Travel(class, mapName))
	case s.opts.WebAdmin == nil:
		return errors.New("changing the map needs WebAdmin or a newer mutator: see `fairfrag doctor`")
	}
	// An empty server is polled seldom, so someone may have come since the last roster.
	page, err := s.opts.WebAdmin.Players(ctx)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(page.Players, func(row webadmin.Player) bool {
		name := text.Plain(row.Name)
		known := slices.ContainsFunc(r.Players, func(p referee.Player) bool { return p.Name == name })
		return !known && outsider(referee.Player{Name: name, Bot: row.Bot})
	}) {
		return ErrOccupied
	}
	return s.opts.WebAdmin.ChangeMap(ctx, class, mapName)
}

// StockGameTypes returns the short names that ChangeMap takes, in alphabetical order.
func StockGameTypes() []string {
	var names []string
	for _, class := range gameClasses {
		names = append(names, statslog.GameTypeOf(class).Name)
	}
	slices.Sort(names)
	return names
}

// gameClass returns the class of a stock game type. A mod's class must be given in full, because its package's name has its version in it.
func gameClass(gameType string) (string, error) {
	if strings.Contains(gameType, ".") {
		return gameType, nil
	}
	for _, class := range gameClasses {
		if strings.EqualFold(statslog.GameTypeOf(class).Name, gameType) {
			return class, nil
		}
	}
	return "", fmt.Errorf("game type %q is not a stock one: give its class, as in XGame.xCTFGame", gameType)
}
