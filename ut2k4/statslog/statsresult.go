package statslog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/weapons"
)

func withCount[Key comparable](counts map[Key]int, key Key, n int) map[Key]int {
	if n != 0 {
		if counts == nil {
			counts = map[Key]int{}
		}
		counts[key] += n
	}
	return counts
}

// addStatistics fills in a result whose players are the people on the board.
func (m *match) addStatistics(r *ranks.Result, board []boardLine) {
	for _, c := range m.all {
		c.entry = ranks.NoPlayer
	}
	var seen [len(statNames)]bool
	hidesBots := m.hidesBots()
	for i, line := range board {
		e := &r.Players[i]
		for stat, n := range line.person.counts(hidesBots) {
			e.Stats, seen[stat] = withCount(e.Stats, statNames[stat], n), seen[stat] || n > 0
		}
		for _, c := range line.person {
			c.entry = i
			for pickup, n := range c.pickups {
				e.Pickups = withCount(e.Pickups, m.play.pickups.names[pickup], n)
			}
		}
	}
	r.Logged = []ranks.Stat{ranks.WeaponKills}
	if m.play.hasAccuracy {
		r.Logged = append(r.Logged, ranks.Accuracy)
	}
	if len(m.play.pickups.names) > 0 {
		r.Logged = append(r.Logged, ranks.Pickups)
	}
	for stat, name := range statNames {
		if stat < captures || seen[stat] || slices.Contains(objectiveStats[r.GameType], stat) {
			r.Logged = append(r.Logged, name)
		}
	}
	order := m.play.weaponOrder()
	for i, line := range board {
		r.Players[i].Weapons = line.person.weapons(m.play.weapons.names, order)
		r.Players[i].Victims = line.person.victims(len(r.Players))
	}
	for _, e := range m.play.events {
		if e.Seconds, e.Player = hundredths(e.Seconds-m.play.from), ranks.NoPlayer; e.player != nil {
			e.Player = e.player.entry
		}
		if !r.TeamGame {
			e.Team = balancer.NoTeam
		}
		r.Events = append(r.Events, e.Event)
	}
}

// counts adds up a person's connections. Deaths by unlogged bots end sprees unseen, but the game announces every fifth kill of one.
func (p person) counts(hidesBots bool) (sum [len(statNames)]int) {
	for _, c := range p {
		for stat, n := range c.counts {
			if stat == bestSpree || stat == bestMultiKill {
				sum[stat] = max(sum[stat], n)
			} else {
				sum[stat] += n
			}
		}
		spree := c.longestSpree
		if hidesBots {
			spree = min(spree, c.counts[bestSpree]+4)
		}
		sum[bestSpree] = max(sum[bestSpree], spree)
	}
	return sum
}

// weaponOrder lists the indexes of the weapons by name.
func (s *statistics) weaponOrder() []int {
	names := s.weapons.names
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(strings.Compare(names[a].Name, names[b].Name), strings.Compare(names[a].Mode, names[b].Mode))
	})
	return order
}

// weapons gives kills to a fire mode, and shots to the weapon as a whole.
func (p person) weapons(names []weapons.Weapon, order []int) []ranks.WeaponUse {
	used := make([]ranks.WeaponUse, 0, 32) // on the stack, so that a result holds no spare room
	for _, weapon := range order {
		var sum weaponUse
		for _, c := range p {
			if weapon < len(c.weapons) {
				use := c.weapons[weapon]
				sum = weaponUse{sum.kills + use.kills, sum.deaths + use.deaths, sum.shots + use.shots, sum.hits + use.hits, sum.damage + use.damage}
			}
		}
		if sum == (weaponUse{}) {
			continue
		}
		used = append(used, ranks.WeaponUse{
			Name: names[weapon].Name, Mode: names[weapon].Mode,
			Kills: sum.kills, Deaths: sum.deaths, Shots: sum.shots, Hits: sum.hits, Damage: sum.damage,
		})
	}
	return append([]ranks.WeaponUse(nil), used...)
}

func (p person) victims(players int) (counts []int) {
	for _, c := range p {
		for _, victim := range c.victims {
			if victim.entry == ranks.NoPlayer {
				continue
			}
			if counts == nil {
				counts = make([]int, players)
			}
			counts[victim.entry]++
		}
	}
	return counts
}
