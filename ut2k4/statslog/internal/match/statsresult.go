package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
	"github.com/fairfrag/fairfrag/ut2k4/statslog/internal/weapons"
)

// fillStatistics adds the counts, weapons, victims and events to a result whose players are those on the board.
func (p *play) fillStatistics(r *ranks.Result, board scoreboard, all []*connection, hidesBots bool) {
	entryOf := slices.Repeat([]int{ranks.NoPlayer}, len(all)) // by connection.index
	order := p.weaponOrder()
	var seen [len(statNames)]bool
	for i := range board {
		e, person := &r.Players[i], board[i].person
		for stat, n := range person.counts(hidesBots) {
			e.Stats, seen[stat] = withCount(e.Stats, statNames[stat], n), seen[stat] || n > 0
		}
		e.Weapons = person.weapons(p.weapons.names, order)
		for _, c := range person {
			entryOf[c.index] = i
			for pickup, n := range c.pickups {
				if n > 0 {
					e.Pickups = withCount(e.Pickups, p.pickups.names[pickup], int(n))
				}
			}
		}
	}
	r.Logged = p.logged(r.GameType, seen)
	for _, k := range p.kills {
		if killer, victim := entryOf[k.killer], entryOf[k.victim]; killer != ranks.NoPlayer && victim != ranks.NoPlayer {
			e := &r.Players[killer]
			if e.Victims == nil {
				e.Victims = make([]int, len(r.Players))
			}
			e.Victims[victim]++
		}
	}
	for _, e := range p.events {
		if e.Seconds, e.Player = hundredths(e.Seconds-p.from), ranks.NoPlayer; e.player != nil {
			e.Player = entryOf[e.player.index]
		}
		if !r.TeamGame {
			e.Team = balancer.NoTeam
		}
		r.Events = append(r.Events, e.Event)
	}
}

// logged lists the statistics that this log records, so that a count of zero can be told from one that is unknown.
func (s *statistics) logged(gameType string, seen [len(statNames)]bool) []ranks.Stat {
	logged := []ranks.Stat{ranks.WeaponKills}
	if s.hasAccuracy {
		logged = append(logged, ranks.Accuracy)
	}
	if len(s.pickups.names) > 0 {
		logged = append(logged, ranks.Pickups)
	}
	for stat, name := range statNames {
		if stat < captures || seen[stat] || slices.Contains(objectiveStats[gameType], stat) {
			logged = append(logged, name)
		}
	}
	return logged
}

// weapons sums up a person's use of each weapon. Kills and deaths belong to a fire mode, and shots to the weapon as a whole.
func (p person) weapons(names []weapons.Weapon, order []int) []ranks.WeaponUse {
	used := make([]ranks.WeaponUse, 0, 32) // on the stack; the result gets a copy without spare capacity
	for _, weapon := range order {
		var sum ranks.WeaponUse
		for _, c := range p {
			if weapon < len(c.frags) {
				sum.Kills, sum.Deaths = sum.Kills+int(c.frags[weapon].kills), sum.Deaths+int(c.frags[weapon].deaths)
			}
			for _, a := range c.accuracy {
				if a.weapon == weapon {
					sum.Shots, sum.Hits, sum.Damage = sum.Shots+a.shots, sum.Hits+a.hits, sum.Damage+a.damage
				}
			}
		}
		if sum != (ranks.WeaponUse{}) {
			sum.Name, sum.Mode = names[weapon].Name, names[weapon].Mode
			used = append(used, sum)
		}
	}
	return append([]ranks.WeaponUse(nil), used...)
}

// counts adds up the counts of a person's connections. Where bots are not logged, a death by one ends a spree unseen.
// The game announces every fifth kill of a spree, so the best spree is then capped at four above the last announcement.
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

// weaponOrder returns the indexes of the weapons, sorted by name.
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

// withCount adds n to a count, and makes the map only when it is needed.
func withCount[Key comparable](counts map[Key]int, key Key, n int) map[Key]int {
	if n != 0 {
		if counts == nil {
			counts = map[Key]int{}
		}
		counts[key] += n
	}
	return counts
}
