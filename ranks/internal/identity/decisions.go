package identity

import (
	"maps"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/model"
)

// Decisions are what the admin has decided about players and matches.
type Decisions struct {
	MergedInto  map[model.PlayerID]model.PlayerID // never holds a cycle
	Hidden      map[model.PlayerID]bool
	VoidPlayers map[model.PlayerID]bool
	Ratings     map[model.PlayerID]float64 // to start from
	VoidMatches map[model.MatchID]bool
}

// NewDecisions returns an empty set that is ready for use.
func NewDecisions() *Decisions {
	return &Decisions{
		map[model.PlayerID]model.PlayerID{}, map[model.PlayerID]bool{}, map[model.PlayerID]bool{},
		map[model.PlayerID]float64{}, map[model.MatchID]bool{},
	}
}

// SameFigures reports whether d and o give the same figures. Hiding a player changes none.
func (d *Decisions) SameFigures(o *Decisions) bool {
	return maps.Equal(d.MergedInto, o.MergedInto) && maps.Equal(d.VoidPlayers, o.VoidPlayers) &&
		maps.Equal(d.Ratings, o.Ratings) && maps.Equal(d.VoidMatches, o.VoidMatches)
}

// SameHidden reports whether d and o hide the same players. A void player is hidden too.
func (d *Decisions) SameHidden(o *Decisions) bool {
	return maps.Equal(d.Hidden, o.Hidden) && maps.Equal(d.VoidPlayers, o.VoidPlayers)
}

// Survivor returns the ID that id was finally merged into, or id itself if it was not merged.
func (d *Decisions) Survivor(id model.PlayerID) model.PlayerID {
	for d.MergedInto[id] != 0 {
		id = d.MergedInto[id]
	}
	return id
}

// Survivors returns the Survivor of each ID in the sets.
func (d *Decisions) Survivors(sets ...map[model.PlayerID]bool) map[model.PlayerID]bool {
	survivors := map[model.PlayerID]bool{}
	for _, set := range sets {
		for id := range set {
			survivors[d.Survivor(id)] = true
		}
	}
	return survivors
}

// Merged returns the IDs that were merged into survivor, sorted.
func (d *Decisions) Merged(survivor model.PlayerID) (ids []model.PlayerID) {
	for id := range d.MergedInto {
		if d.Survivor(id) == survivor {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// AllIDs returns the Survivor of id, followed by the IDs that were merged into it.
func (d *Decisions) AllIDs(id model.PlayerID) []model.PlayerID {
	id = d.Survivor(id)
	return append([]model.PlayerID{id}, d.Merged(id)...)
}

// Merge merges the player from into the player into. It does nothing if the two are one player already.
func (d *Decisions) Merge(from, into model.PlayerID) {
	if from = d.Survivor(from); from != d.Survivor(into) {
		d.MergedInto[from] = into
	}
}

// Rating returns the rating that the player with this ID was given to start from, or zero.
func (d *Decisions) Rating(id model.PlayerID) float64 {
	if len(d.Ratings) > 0 {
		for _, id := range d.AllIDs(id) {
			if value := d.Ratings[id]; value != 0 {
				return value
			}
		}
	}
	return 0
}

// Concern reports whether any decision concerns id.
func (d *Decisions) Concern(id model.PlayerID) bool {
	return d.Hidden[id] || d.VoidPlayers[id] || d.Ratings[id] != 0 || d.MergedInto[id] != 0 || len(d.Merged(id)) > 0
}
