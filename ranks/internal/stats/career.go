package stats

import (
	"cmp"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// A career holds the sums and the bests of one player's games, or of those in a scope.
type career struct {
	logged  uint32 // like line.logged: a bit is set if it is for any of the games
	counts  counts
	bests   [recordKinds]performance
	weapons weaponSums
	pickups []model.PickupRow // sorted by name
}

func (c *career) add(l *line) {
	c.logged |= l.logged
	c.counts.add(&l.counts)
	for kind := range c.bests {
		if m := l.performance(l.counts[kind]); m.value > 0 && m.beats(c.bests[kind]) {
			c.bests[kind] = m
		}
	}
	c.weapons.add(l.weapons)
	for name, n := range l.Pickups {
		at, found := slices.BinarySearchFunc(c.pickups, name, func(p model.PickupRow, name string) int { return cmp.Compare(p.Name, name) })
		if !found {
			c.pickups = slices.Insert(c.pickups, at, model.PickupRow{Name: name})
		}
		c.pickups[at].Count += n
	}
}

// Fields implements storage.Record.
func (c *career) Fields(codec *storage.Codec) {
	storage.Uint(codec, &c.logged)
	for kind := range c.counts {
		storage.Int(codec, &c.counts[kind])
	}
	for kind := range c.bests {
		performanceFields(codec, &c.bests[kind])
	}
	c.weapons.fields(codec)
	storage.Values(codec, &c.pickups, func(codec *storage.Codec, p *model.PickupRow) {
		codec.Word(&p.Name)
		storage.Uint(codec, &p.Count)
	})
}

// stats returns the sums in their public form. It presents them as a result with one player, to reuse Result.StatsOf.
func (c *career) stats() model.PlayerStats {
	e := model.Entry{Weapons: c.weapons.uses(), Stats: map[model.Stat]int{}, Pickups: map[string]int{}}
	var logged []model.Stat
	for kind, stat := range kinds {
		if c.logged&(1<<kind) != 0 {
			logged = append(logged, stat)
		}
		if kind < countKinds {
			e.Stats[stat] = int(c.counts[kind])
		}
	}
	for _, p := range c.pickups {
		e.Pickups[p.Name] = p.Count
	}
	return (&model.Result{Logged: logged, Players: []model.Entry{e}}).StatsOf(0)
}

type careerKey struct {
	player uint32
	scopeKey
}

func wholeCareer(v *standings.View, p *standings.Player) career {
	c, _ := standings.Get[career](v, careersTable, storage.Key32(p.Number))
	return c
}

// careerIn returns p's career in a scope. games are p's games in that scope.
func careerIn(v *standings.View, p *standings.Player, scope model.Scope, games standings.Games) career {
	if games.Len() == int(p.Total.Games) {
		return wholeCareer(v, p)
	}
	return standings.Cached(v, careerKey{p.Number, keyOf(scope)}, func(c career, since int) career {
		c.weapons, c.pickups = slices.Clone(c.weapons), slices.Clone(c.pickups) // other queries may be reading the old value
		var rd lineReader
		for number := range games.Since(uint32(since)).Matches {
			_, lines := rd.read(v, number, p.Number)
			for i := range lines {
				if l := &lines[i]; l.player == p.Number && l.Counts {
					c.add(l)
				}
			}
		}
		return c
	})
}

// Career returns the statistics of a listed player.
func Career(v *standings.View, p *standings.Player, scope model.Scope) model.Career {
	games := v.SelectGames(v.Games(p), standings.Filter{Scope: scope})
	c := careerIn(v, p, scope, games)
	answer := model.Career{PlayerStats: c.stats(), BestGames: []model.BestGame{}}
	for kind, m := range c.bests {
		if m.value > 0 {
			answer.BestGames = append(answer.BestGames, model.BestGame{Kind: kinds[kind], Value: valueOf(kind, m.value), Match: v.Match(m.match).MatchInfo})
		}
	}
	duels := recentDuels(v, p, games)
	answer.Nemeses = duels.top(v, func(d duel) int { return d.deaths })
	answer.Victims = duels.top(v, func(d duel) int { return d.kills })
	return answer
}
