package rankstest

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fairfrag/fairfrag/balancer"
	"github.com/fairfrag/fairfrag/ranks"
)

// weapons are the fire modes, the most used first. The last few are in Onslaught only.
var weapons = []ranks.WeaponUse{
	{Name: "Flak Cannon", Mode: "shards"}, {Name: "Rocket Launcher"}, {Name: "Shock Rifle", Mode: "combo"}, {Name: "Lightning Gun"},
	{Name: "Minigun"}, {Name: "Flak Cannon", Mode: "shell"}, {Name: "Link Gun", Mode: "shaft"}, {Name: "Shock Rifle", Mode: "beam"},
	{Name: "Link Gun", Mode: "plasma"}, {Name: "Bio Rifle"}, {Name: "Assault Rifle"}, {Name: "Goliath"}, {Name: "Manta"}, {Name: "Raptor"},
}

const vehicles = 3

var (
	pickups    = []string{"Health", "Shield", "Adrenaline", "Double Damage"}
	fighting   = []ranks.Stat{ranks.WeaponKills, ranks.FirstBlood, ranks.Headshots, ranks.Sprees, ranks.MultiKills, ranks.BestSpree, ranks.BestMultiKill}
	objectives = map[string][]ranks.Stat{
		"CTF": {ranks.Captures, ranks.Assists, ranks.Returns},
		"BR":  {ranks.Goals, ranks.Assists},
		"ONS": {ranks.Cores, ranks.NodesBuilt, ranks.NodesDestroyed},
	}
)

// A detailGenerator adds spells, weapons, counts and events to a result.
type detailGenerator struct {
	*rand.Rand
	*ranks.Result
}

// addDetails takes its random seed from the match's ID. One match in three has accuracy and pickups, as under OLStats.
func addDetails(r *ranks.Result) {
	if len(r.Players) == 0 {
		return
	}
	d := detailGenerator{rand.New(rand.NewPCG(uint64(r.ID), 1)), r}
	r.ClockSeconds, r.Logged = math.Round(r.Seconds/1.1), slices.Concat(fighting, objectives[r.GameType])
	for i := range r.Players {
		d.addSpell(&r.Players[i])
		r.Players[i].Stats = map[ranks.Stat]int{}
	}
	d.addKills()
	d.addObjectives()
	olstats := d.IntN(3) == 0
	if olstats {
		r.Logged = append(r.Logged, ranks.Accuracy, ranks.Pickups)
	}
	for i := range r.Players {
		e := &r.Players[i]
		if olstats && !e.Bot {
			d.addAccuracy(e)
		}
		if len(e.Stats) == 0 {
			e.Stats = nil
		}
	}
}

func (d detailGenerator) addSpell(e *ranks.Entry) {
	spell := ranks.Spell{Team: e.Team, From: d.Seconds - e.Seconds, To: d.Seconds}
	if e.Left {
		spell.From, spell.To = 0, e.Seconds
	}
	if e.Bot {
		spell.Difficulty, spell.Score = d.IntN(4), e.Score
	}
	e.Spells = []ranks.Spell{spell}
}

func count(e *ranks.Entry, stat ranks.Stat, n int) {
	if n > 0 {
		e.Stats[stat] += n
	}
}

// addKills gives each kill a victim and a weapon, and sets the deaths to match.
func (d detailGenerator) addKills() {
	inUse := weapons
	if d.GameType != "ONS" {
		inUse = weapons[:len(weapons)-vehicles]
	}
	for i := range d.Players {
		d.Players[i].Weapons, d.Players[i].Deaths = slices.Clone(inUse), d.Players[i].Suicides
	}
	for i := range d.Players {
		e := &d.Players[i]
		enemies := d.where(func(other *ranks.Entry) bool { return other != e && (!d.TeamGame || other.Team != e.Team) })
		if e.Kills <= 0 || len(enemies) == 0 {
			continue
		}
		e.Victims = make([]int, len(d.Players))
		for range e.Kills {
			victim, weapon := pick(d.Rand, enemies), int(float64(len(inUse))*math.Pow(d.Float64(), 2))
			e.Victims[victim]++
			e.Weapons[weapon].Kills++
			d.Players[victim].Weapons[weapon].Deaths++
			d.Players[victim].Deaths++
		}
		spree, multi := 1+d.IntN(1+e.Kills/2), min(e.Kills, int(1+d.ExpFloat64()))
		count(e, ranks.Headshots, e.Weapons[3].Kills/2)
		count(e, ranks.BestSpree, spree)
		count(e, ranks.Sprees, spree/5)
		if multi > 1 {
			count(e, ranks.BestMultiKill, multi)
			count(e, ranks.MultiKills, 1+e.Kills/15)
		}
	}
	for i := range d.Players {
		e := &d.Players[i]
		if e.Weapons = slices.DeleteFunc(e.Weapons, func(w ranks.WeaponUse) bool { return w.Kills+w.Deaths == 0 }); len(e.Weapons) == 0 {
			e.Weapons = nil
		}
	}
	if killers := d.where(func(e *ranks.Entry) bool { return e.Victims != nil }); len(killers) > 0 {
		first := pick(d.Rand, killers)
		count(&d.Players[first], ranks.FirstBlood, 1)
		d.Events = append(d.Events, ranks.Event{Seconds: 12, Kind: ranks.FirstKill, Team: d.Players[first].Team, Player: first})
	}
}

func (d detailGenerator) where(keep func(*ranks.Entry) bool) (indexes []int) {
	for i := range d.Players {
		if keep(&d.Players[i]) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// addObjectives names a scorer for each capture, goal or core in the teams' scores.
func (d detailGenerator) addObjectives() {
	stats := objectives[d.GameType]
	if stats == nil {
		return
	}
	kind, points := ranks.FlagCaptured, 1.0
	switch d.GameType {
	case "BR":
		kind, points = ranks.GoalScored, 7
	case "ONS":
		kind, points = ranks.RoundWon, 2
	}
	for side, score := range d.TeamScores {
		team := balancer.TeamAt(side)
		mates := d.where(func(e *ranks.Entry) bool { return e.Team == team })
		for n := math.Ceil(score / points); n > 0 && len(mates) > 0; n-- {
			scorer := pick(d.Rand, mates)
			count(&d.Players[scorer], stats[0], 1)
			for _, stat := range stats[1:] {
				count(&d.Players[pick(d.Rand, mates)], stat, d.IntN(4))
			}
			d.Events = append(d.Events, ranks.Event{Seconds: math.Floor(20 + d.Float64()*(d.Seconds-20)), Kind: kind, Team: team, Player: scorer})
			if kind == ranks.RoundWon {
				d.Rounds[side]++
			}
		}
	}
	slices.SortStableFunc(d.Events, func(a, b ranks.Event) int { return cmp.Compare(a.Seconds, b.Seconds) })
}

func (d detailGenerator) addAccuracy(e *ranks.Entry) {
	for i := range e.Weapons {
		if w := &e.Weapons[i]; w.Kills > 0 {
			w.Hits = w.Kills * (2 + d.IntN(4))
			w.Shots, w.Damage = w.Hits*(2+d.IntN(4)), w.Kills*110+d.IntN(100)
		}
	}
	e.Pickups = map[string]int{}
	for i, name := range pickups {
		e.Pickups[name] = 1 + d.IntN(30>>i)
	}
}
