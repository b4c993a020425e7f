package truth

import (
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/model"
	"github.com/fairfrag/fairfrag/ut2k4/sim/internal/world"
)

func (r *row) add(counter model.Counter, n int) {
	if r != nil && n != 0 {
		r.Counters[counter] += n
	}
}

// Count adds one to a counter of p's, such as "captures".
func (s *Sheet) Count(p *world.Player, kind string) {
	(*s.byPlayer.Of(p)).add(model.Counter{Kind: kind}, 1)
}

// CountBest raises a record of p's, such as "best_spree", to n.
func (s *Sheet) CountBest(p *world.Player, kind string, n int) {
	if r, counter := *s.byPlayer.Of(p), (model.Counter{Kind: kind}); r != nil && n > r.Counters[counter] {
		r.Counters[counter] = n
	}
}

// CountPickup records that p has picked up an item.
func (s *Sheet) CountPickup(p *world.Player, class string) {
	(*s.byPlayer.Of(p)).add(model.Counter{Kind: "pickups", Of: class}, 1)
}

// CountGoal records a capture or a goal, and an assist for each other player who carried the flag or the ball.
func (s *Sheet) CountGoal(scorer *world.Player, kind string, carriers []*world.Player) {
	s.Count(scorer, kind)
	for _, p := range carriers {
		if p != scorer {
			s.Count(p, "assists")
		}
	}
}

// CountKill records a death and, if an enemy caused it, a kill. It leaves out those that the log does not show.
func (s *Sheet) CountKill(k world.Kill) {
	if !s.olStats && (k.Victim.IsBot() || k.Killer != nil && k.Killer.IsBot()) {
		return
	}
	(*s.byPlayer.Of(k.Victim)).add(model.Counter{Kind: "deaths", Of: k.DamageType}, 1)
	if !k.ByEnemy() {
		return
	}
	killer := *s.byPlayer.Of(k.Killer)
	killer.add(model.Counter{Kind: "kills", Of: k.DamageType}, 1)
	if !k.Victim.IsBot() {
		killer.add(model.Counter{Kind: "victims", Of: k.Victim.Person.Key}, 1)
	}
}

// CountShots records p's shots with one of world.Weapons, if the log shows accuracy.
func (s *Sheet) CountShots(p *world.Player, weapon int, shots world.Accuracy) {
	if r := *s.byPlayer.Of(p); r != nil && s.olStats {
		r.accuracy[weapon].Add(shots)
	}
}

// moveAccuracyToCounters runs once, at the end, because shots are too frequent to count in a map.
func (r *row) moveAccuracyToCounters() {
	for i, a := range r.accuracy {
		class := world.Weapons[i].Class
		r.add(model.Counter{Kind: "shots", Of: class}, a.Shots)
		r.add(model.Counter{Kind: "hits", Of: class}, a.Hits)
		r.add(model.Counter{Kind: "damage", Of: class}, a.Damage)
	}
}
