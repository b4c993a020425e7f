package standings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// Find returns the player with this ID or else, most games first, those who go by this name,
// or else those who once did, or else those who have it with a clan tag.
func (v Finder) Find(nameOrID string) (found []model.Candidate) {
	if id, err := model.ParsePlayerID(nameOrID); err == nil && v.Player(id) != nil {
		return []model.Candidate{v.candidate(v.Player(id), v.tx.Decisions())}
	}
	folded := identity.Fold(nameOrID)
	for _, matches := range []func(*Player) bool{
		func(p *Player) bool { return p.folded == folded },
		func(p *Player) bool {
			return slices.ContainsFunc(p.former, func(name string) bool { return strings.EqualFold(name, nameOrID) })
		},
		func(p *Player) bool { return p.untagged == folded && folded != "" },
	} {
		if found = v.candidates(matches); len(found) > 0 {
			break
		}
	}
	return found
}

// candidates returns the players for whom matches is true, most games first.
func (v Finder) candidates(matches func(*Player) bool) (found []model.Candidate) {
	players := slices.DeleteFunc(slices.Clone(v.Players()[1:]), func(p *Player) bool { return !matches(p) })
	slices.SortFunc(players, mostGames)
	decisions := v.tx.Decisions()
	for _, p := range players {
		found = append(found, v.candidate(p, decisions))
	}
	return found
}

func (v Finder) candidate(p *Player, d *identity.Decisions) model.Candidate {
	anyOf := func(set map[model.PlayerID]bool) bool {
		return slices.ContainsFunc(d.AllIDs(p.ID), func(id model.PlayerID) bool { return set[id] })
	}
	board := v.Board(model.Scope{})
	return model.Candidate{
		Row: board.row(p, &p.Total, board.Rank(p)), Merged: d.Merged(p.ID),
		Hidden: p.hidden, Void: anyOf(d.VoidPlayers), StartRating: d.Rating(p.ID),
	}
}

// Review returns, most games first, the players that the admin has decided on or may want to merge.
func (v Finder) Review() []model.Candidate {
	earlier, decisions := v.probablySame(), v.tx.Decisions()
	found := v.candidates(func(p *Player) bool { return earlier[p.ID] != 0 || decisions.Concern(p.ID) })
	for i := range found {
		found[i].SameAs = earlier[found[i].ID]
	}
	return found
}

// probablySame maps each player to one of the same name, clan tags aside, whose games ended before theirs began.
func (v Finder) probablySame() map[model.PlayerID]model.PlayerID {
	byName := map[string][]*Player{}
	for _, p := range v.Players()[1:] {
		if p.Total.Games > 0 && !identity.IsDefault(p.Name) {
			name := cmp.Or(p.untagged, p.folded)
			byName[name] = append(byName[name], p)
		}
	}
	earlier := map[model.PlayerID]model.PlayerID{}
	for _, players := range byName {
		slices.SortFunc(players, mostGames)
		for _, p := range players {
			if at := slices.IndexFunc(players, func(o *Player) bool { return o.Total.Last < p.first }); at >= 0 {
				earlier[p.ID] = players[at].ID
			}
		}
	}
	return earlier
}
