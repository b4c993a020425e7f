package model

import (
	"cmp"
	"slices"
)

// countedStats are the Stats of Counts, in the order of its fields.
var countedStats = [...]Stat{
	Captures, Assists, Returns, Goals, NodesBuilt, NodesDestroyed, Cores, Objectives, RoundsWon,
	FirstBlood, Headshots, Sprees, MultiKills, BestSpree, BestMultiKill,
}

func (c *Counts) fields() [len(countedStats)]**int {
	return [...]**int{
		&c.Captures, &c.Assists, &c.Returns, &c.Goals, &c.NodesBuilt, &c.NodesDestroyed, &c.Cores, &c.Objectives, &c.RoundsWon,
		&c.FirstBlood, &c.Headshots, &c.Sprees, &c.MultiKills, &c.BestSpree, &c.BestMultiKill,
	}
}

// Known returns the counts that are not nil, objectives first.
func (c Counts) Known() (known []Count) {
	for i, field := range c.fields() {
		if *field != nil {
			known = append(known, Count{countedStats[i], **field})
		}
	}
	return known
}

// Get returns one count, and whether it is known.
func (c Counts) Get(stat Stat) (n int, known bool) {
	if i := slices.Index(countedStats[:], stat); i >= 0 && *c.fields()[i] != nil {
		return **c.fields()[i], true
	}
	return 0, false
}

// StatsOf returns the statistics of r.Players[entry]. Those that the log does not record are nil.
func (r *Result) StatsOf(entry int) PlayerStats {
	e := &r.Players[entry]
	var s PlayerStats
	for i, field := range s.fields() {
		if slices.Contains(r.Logged, countedStats[i]) {
			*field = new(e.Stats[countedStats[i]])
		}
	}
	if slices.Contains(r.Logged, WeaponKills) || slices.Contains(r.Logged, Accuracy) {
		s.Weapons = WeaponRows(e.Weapons)
	}
	if slices.Contains(r.Logged, Pickups) {
		s.Pickups = make([]PickupRow, 0, len(e.Pickups))
		for name, count := range e.Pickups {
			s.Pickups = append(s.Pickups, PickupRow{name, count})
		}
		sortPickups(s.Pickups)
	}
	return s
}

func sortPickups(rows []PickupRow) {
	slices.SortFunc(rows, func(a, b PickupRow) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name)) })
}

// WeaponRows groups the fire modes under their weapons, most kills first.
func WeaponRows(uses []WeaponUse) []WeaponRow {
	rows := []WeaponRow{}
	for _, use := range uses {
		row := rowNamed(&rows, use.Name)
		row.add(use)
		if use.Mode != "" {
			rowNamed(&row.Modes, use.Mode).add(use)
		}
	}
	sortWeapons(rows)
	return rows
}

func rowNamed(rows *[]WeaponRow, name string) *WeaponRow {
	i := slices.IndexFunc(*rows, func(row WeaponRow) bool { return row.Name == name })
	if i < 0 {
		i, *rows = len(*rows), append(*rows, WeaponRow{Name: name})
	}
	return &(*rows)[i]
}

// add leaves Shots, Hits and Damage nil until a use has some. Even a log that has them for guns has none for a fall or a vehicle.
func (row *WeaponRow) add(use WeaponUse) {
	row.Kills += use.Kills
	row.Deaths += use.Deaths
	if use.Shots == 0 && use.Hits == 0 && use.Damage == 0 {
		return
	}
	if row.Shots == nil {
		row.Shots, row.Hits, row.Damage = new(int), new(int), new(int)
	}
	*row.Shots += use.Shots
	*row.Hits += use.Hits
	*row.Damage += use.Damage
}

func sortWeapons(rows []WeaponRow) {
	slices.SortFunc(rows, func(a, b WeaponRow) int {
		return cmp.Or(b.Kills-a.Kills, b.Deaths-a.Deaths, cmp.Compare(a.Name, b.Name))
	})
	for _, row := range rows {
		sortWeapons(row.Modes)
	}
}
