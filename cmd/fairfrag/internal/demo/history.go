package demo

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/cmd/fairfrag/internal/importer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

const (
	weeksBefore = 5 // in which people took whichever team had room
	weeksWith   = 4 // in which fairfrag balanced the teams
	matchesADay = 6

	longestEvening = 3 * time.Hour
	step           = 20 * time.Second // shorter than the wait between two maps
	willing        = 0.5              // the share of the crowd who agree to switch teams when they are asked
)

var historyMaps = sim.MapsOf(sim.CTF, sim.TeamDeathmatch, sim.BombingRun, sim.Onslaught, sim.DoubleDomination)

// history plays the weeks up to now. The weeks without fairfrag and those with it differ only in who picks the teams and the bots.
// People come and go in all of them, and the simulator decides every result.
type history struct {
	cfg    config.Config
	store  *ranks.Store
	people []sim.Person
	now    time.Time
}

// playHistory fills the database by playing past matches and importing their logs.
func playHistory(cfg config.Config, people []sim.Person) error {
	store, err := ranks.Open(cfg.Database, cfg.RankOptions())
	if err != nil {
		return err
	}
	h := history{cfg: cfg, store: store, people: people, now: time.Now().Truncate(time.Second)}
	err = h.playWeeks(weeksWith, weeksBefore) // these need no ratings, so they are played all at once
	for weeksAgo := weeksWith - 1; weeksAgo >= 0 && err == nil; weeksAgo-- {
		err = h.playWeeks(weeksAgo, 1)
	}
	return errors.Join(err, store.Close())
}

// playWeeks plays a number of weeks that ended weeksAgo, with their days in parallel, and then imports them.
func (h *history) playWeeks(weeksAgo, weeks int) error {
	logs := filepath.Join(filepath.Dir(h.cfg.Database), "past", strconv.Itoa(weeksAgo))
	if err := os.MkdirAll(logs, 0o700); err != nil {
		return err
	}
	var days errgroup.Group
	for daysAgo := 7 * weeksAgo; daysAgo < 7*(weeksAgo+weeks); daysAgo++ {
		server := sim.Config{
			Seed: seed + uint64(daysAgo), Start: h.now.AddDate(0, 0, -daysAgo).Add(-longestEvening), Name: serverName,
			Logs: sim.Logs{LogDir: logs, OLStats: true, Buffered: true}, // OLStats adds bots, accuracy and pickups
		}
		days.Go(func() error { return h.playEvening(server, weeksAgo < weeksWith) })
		if daysAgo%4 == 1 {
			days.Go(func() error { return h.playClanWar(server) })
		}
	}
	if err := days.Wait(); err != nil {
		return err
	}
	im := importer.Importer{Store: h.store, Settings: importer.SettingsFor(h.cfg)}
	_, err := im.Import(context.Background(), []string{logs})
	return err
}

func shuffled[T any](list []T, seed uint64) []T {
	list = slices.Clone(list)
	rand.New(rand.NewPCG(seed, 3)).Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// playEvening has a crowd come and go for some maps. Without fairfrag, the game's own bots fill the empty places.
func (h *history) playEvening(cfg sim.Config, withFairfrag bool) error {
	cfg.Crowd, cfg.People, cfg.Rules = 11, h.people, sim.Rules{MinPlayers: 12, GameDifficulty: 3, TimeLimit: 12}
	cfg.Maps = shuffled(historyMaps, cfg.Seed)
	sidecar := &pastSidecar{} // never called on a server without the bridge
	if withFairfrag {
		var err error
		if sidecar, err = newPastSidecar(h.store, h.cfg.Balance.Settings, h.people); err != nil {
			return err
		}
		cfg.Bridge = sim.Lockstep()
	}
	game := sim.New(cfg)
	game.SetWilling(willing)
	for played, passed := 0, time.Duration(0); played < matchesADay && passed < longestEvening; passed += step {
		game.AdvanceWith(step, sidecar)
		played += len(game.TakeMatches())
	}
	return errors.Join(sidecar.err, game.Close())
}

// playClanWar has two clans play each other, which never happens by chance in a crowd. The teams are not balanced.
func (h *history) playClanWar(cfg sim.Config) error {
	clans := map[string][]sim.Person{}
	for _, p := range h.people {
		if p.Clan != "" {
			clans[p.Clan] = append(clans[p.Clan], p)
		}
	}
	tags := shuffled(slices.Sorted(maps.Keys(clans)), cfg.Seed)
	red, blue := clans[tags[0]], clans[tags[1]]
	cfg.Start, cfg.FreeSwitching = cfg.Start.Add(-time.Hour), true
	game := sim.New(cfg)
	for i := range min(4, len(red), len(blue)) {
		game.Join(red[i], sim.Red)
		game.Join(blue[i], sim.Blue)
	}
	for game.State().Phase != sim.Over {
		game.Advance(step)
	}
	return game.Close()
}
