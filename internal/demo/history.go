package demo

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fairfrag/fairfrag/internal/config"
	"github.com/fairfrag/fairfrag/internal/importer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/sim"
)

const (
	historyDays  = 28
	historyEvery = 2 * time.Hour
)

// playHistory fills the ranking with the weeks up to now, by way of real logs.
func playHistory(cfg config.Config, people []sim.Person) error {
	dir := filepath.Join(filepath.Dir(cfg.Database), "past")
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	past := sim.History{
		Seed: seed, Matches: historyDays * 12, Every: historyEvery, End: time.Now().Add(historyEvery / 2), Name: serverName, People: people,
		Maps: sim.MapsOf(sim.CTF, sim.TeamDeathmatch, sim.BombingRun, sim.Onslaught, sim.DoubleDomination, sim.Deathmatch),
	}
	if _, err := past.Write(dir); err != nil {
		return err
	}
	if err := playClanWars(dir, people); err != nil {
		return err
	}
	store, err := ranks.Open(cfg.Database, cfg.RankOptions())
	if err != nil {
		return err
	}
	im := importer.Importer{Store: store, Zone: time.Local, Rules: importer.RulesFor(cfg), Done: func(string, error) {}}
	_, err = im.Import(context.Background(), importer.Files([]string{dir}))
	return errors.Join(err, store.Close())
}

// playClanWars has two clans meet each day, as a crowd never does by chance.
func playClanWars(dir string, people []sim.Person) error {
	clans := map[string][]sim.Person{}
	for _, p := range people {
		if p.Clan != "" {
			clans[p.Clan] = append(clans[p.Clan], p)
		}
	}
	tags := slices.Sorted(maps.Keys(clans))
	for day := 1; day < historyDays; day++ {
		red := day % len(tags)
		blue := (red + 1 + day%(len(tags)-1)) % len(tags)
		game := sim.New(sim.Config{
			Seed: uint64(day), Start: time.Now().AddDate(0, 0, -day), Name: spareName, Port: 7787, Logs: sim.Logs{LogDir: dir},
		})
		for i := range min(4, len(clans[tags[red]]), len(clans[tags[blue]])) {
			game.Join(clans[tags[red]][i], sim.Red)
			game.Join(clans[tags[blue]][i], sim.Blue)
		}
		for game.State().Phase != sim.Over {
			game.Advance(10 * time.Second)
		}
		if err := game.Close(); err != nil {
			return err
		}
	}
	return nil
}
