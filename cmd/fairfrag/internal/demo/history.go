package demo

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/importer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
	"github.com/fairfrag/fairfrag/ut2k4/statslog"
)

const (
	weeksBefore = 6 // in which people took whichever team had room
	weeksWith   = 5 // in which the balancer drew the teams
	matchesADay = 6
)

var historyMaps = sim.MapsOf(sim.CTF, sim.TeamDeathmatch, sim.BombingRun, sim.Onslaught, sim.DoubleDomination)

// history plays the weeks up to now. The two eras differ in nothing but who makes the teams:
// the balancer knows the ratings of the day before, and the simulator decides every result.
type history struct {
	cfg    config.Config
	store  *ranks.Store
	people []sim.Person
	rng    *rand.Rand
	now    time.Time
	logs   string // today's folder
}

// playHistory fills the ranking by way of real logs.
func playHistory(cfg config.Config, people []sim.Person) error {
	store, err := ranks.Open(cfg.Database, cfg.RankOptions())
	if err != nil {
		return err
	}
	h := history{cfg: cfg, store: store, people: people, now: time.Now().Truncate(time.Second), rng: rand.New(rand.NewPCG(seed, 2))}
	for daysAgo := 7*(weeksBefore+weeksWith) - 1; daysAgo >= 0 && err == nil; daysAgo-- {
		err = h.playDay(daysAgo)
	}
	return errors.Join(err, store.Close())
}

func (h *history) playDay(daysAgo int) error {
	h.logs = filepath.Join(filepath.Dir(h.cfg.Database), "past", strconv.Itoa(daysAgo))
	if err := os.MkdirAll(h.logs, 0o700); err != nil {
		return err
	}
	end := h.now.AddDate(0, 0, -daysAgo)
	for hours := range matchesADay {
		game := sim.Config{Start: end.Add(-time.Duration(1+hours) * time.Hour), Maps: []sim.Map{historyMaps[h.rng.IntN(len(historyMaps))]}}
		people := h.turnout(2 * (4 + h.rng.IntN(4)))
		teams := make([]sim.Team, len(people)) // no wish: the game fills the smaller team
		if daysAgo < 7*weeksWith {
			if err := h.draw(game, people, teams); err != nil {
				return err
			}
		}
		if err := h.play(game, people, teams); err != nil {
			return err
		}
	}
	if daysAgo%4 == 1 {
		people, teams := h.clanWar()
		if err := h.play(sim.Config{Start: end.Add(-(matchesADay + 1) * time.Hour)}, people, teams); err != nil {
			return err
		}
	}
	im := importer.Importer{Store: h.store, Zone: time.Local, Rules: importer.RulesFor(h.cfg), Done: func(string, error) {}}
	_, err := im.Import(context.Background(), importer.Files([]string{h.logs}))
	return err
}

// turnout returns the first n people to arrive, who are more often the regulars.
func (h *history) turnout(n int) []sim.Person {
	arrival := map[string]float64{}
	for _, p := range h.people {
		arrival[p.Name] = h.rng.ExpFloat64() / p.Attendance
	}
	return slices.SortedFunc(slices.Values(h.people), func(a, b sim.Person) int { return cmp.Compare(arrival[a.Name], arrival[b.Name]) })[:n]
}

func (h *history) draw(game sim.Config, people []sim.Person, teams []sim.Team) error {
	who := make([]ranks.Who, len(people))
	for i, p := range people {
		who[i] = ranks.Who{Key: p.Key}
	}
	standings, err := h.store.Lookup(who, statslog.GameTypeOf(game.Maps[0].Type.Class()).Name, game.Start)
	if err != nil {
		return err
	}
	players := make([]balancer.Player, len(people))
	for i, s := range standings {
		players[i] = balancer.Player{Name: s.Name, Skill: s.Estimate.Value, Newcomer: !s.Known}
	}
	lineup, err := balancer.Draw(players, h.cfg.Balance.Settings)
	for i, team := range lineup.Teams {
		teams[i] = sim.Red + sim.Team(team-balancer.Red)
	}
	return err
}

// clanWar has two clans meet, as a crowd never does by chance. Nobody balances that.
func (h *history) clanWar() (people []sim.Person, teams []sim.Team) {
	clans := map[string][]sim.Person{}
	for _, p := range h.people {
		if p.Clan != "" {
			clans[p.Clan] = append(clans[p.Clan], p)
		}
	}
	tags, order := slices.Sorted(maps.Keys(clans)), h.rng.Perm(len(clans))
	red, blue := clans[tags[order[0]]], clans[tags[order[1]]]
	for i := range min(4, len(red), len(blue)) {
		people, teams = append(people, red[i], blue[i]), append(teams, sim.Red, sim.Blue)
	}
	return people, teams
}

func (h *history) play(cfg sim.Config, people []sim.Person, teams []sim.Team) error {
	cfg.Seed, cfg.Name, cfg.LogDir, cfg.FreeSwitching = h.rng.Uint64(), serverName, h.logs, true
	game := sim.New(cfg)
	for i, p := range people {
		game.Join(p, teams[i])
	}
	for game.State().Phase != sim.Over {
		game.Advance(20 * time.Second) // less than the wait for the next map
	}
	return game.Close()
}
