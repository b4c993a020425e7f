package ranks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/standings"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// The methods in this file are for the admin, so they see hidden players too. Those that change any figures
// return once the standings have been rebuilt. Until then, queries get the old answers.

// Find returns the player with this ID or else, most games first, those who go by this name, ignoring case.
// If there are none, it returns those who once did, or else those who have the name with a clan tag.
func (s *Reader) Find(nameOrID string) ([]Candidate, error) {
	return query(s, func(v *standings.View) ([]Candidate, error) {
		return standings.Finder{View: v}.Find(nameOrID), nil
	})
}

// Review returns the players who are hidden, merged, void or rated by hand, and those who probably have a second key.
func (s *Reader) Review() ([]Candidate, error) {
	return query(s, func(v *standings.View) ([]Candidate, error) {
		return standings.Finder{View: v}.Review(), nil
	})
}

// Together returns how many matches counted for both players. If any did, they are probably two people.
func (s *Reader) Together(a, b PlayerID) (int, error) {
	return query(s, func(v *standings.View) (int, error) {
		if err := cmp.Or(requirePlayer(v, a), requirePlayer(v, b)); err != nil || v.Player(a) == v.Player(b) {
			return 0, err
		}
		return len(v.Games(v.Player(a)).Shared(v.Games(v.Player(b)))), nil
	})
}

func requirePlayer(v *standings.View, id PlayerID) error {
	if v.Player(id) == nil {
		return standings.NoPlayer(id)
	}
	return nil
}

// Merge gives the games of the player from to the player into, for example after a reinstall gave someone a new key.
// Afterwards both IDs find the player into.
func (s *Store) Merge(from, into PlayerID) error {
	return s.decideOn(func(d *identity.Decisions) { d.Merge(from, d.Survivor(into)) }, from, into)
}

// Unmerge undoes the merge of id into another or, if others were merged into id, all of those merges.
// It returns the IDs that are players of their own again.
func (s *Store) Unmerge(id PlayerID) (freed []PlayerID, err error) {
	err = s.decide(func(_ *storage.Tx, d *identity.Decisions) error {
		if freed = []PlayerID{id}; d.MergedInto[id] == 0 {
			freed = d.Merged(id)
		}
		if len(freed) == 0 {
			return fmt.Errorf("merge of player %v: %w", id, ErrNotFound)
		}
		for _, id := range freed {
			delete(d.MergedInto, id)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return freed, s.Sync()
}

// Hide takes a player off every public list and scoreboard. Their games still count, and they are still balanced.
func (s *Store) Hide(id PlayerID) error {
	// All of a merged player's IDs are marked, so that Unmerge reveals nobody.
	return s.decideOn(func(d *identity.Decisions) { setAll(d.Hidden, d.AllIDs(id), true) }, id)
}

// Show undoes Hide.
func (s *Store) Show(id PlayerID) error {
	return s.decideOn(func(d *identity.Decisions) { setAll(d.Hidden, d.AllIDs(id), false) }, id)
}

// VoidPlayer hides a cheater, and keeps their matches from moving anyone's rating. With void false it undoes that.
func (s *Store) VoidPlayer(id PlayerID, void bool) error {
	return s.decideOn(func(d *identity.Decisions) { setAll(d.VoidPlayers, d.AllIDs(id), void) }, id)
}

// Rate makes a player start from this rating instead of a newcomer's. Their games move it as usual. Zero undoes it.
func (s *Store) Rate(id PlayerID, rating float64) error {
	if err := model.ValidateRating(rating); err != nil && rating != 0 {
		return err
	}
	return s.decideOn(func(d *identity.Decisions) {
		maps.DeleteFunc(d.Ratings, func(other PlayerID, _ float64) bool { return d.Survivor(other) == d.Survivor(id) })
		if rating != 0 {
			d.Ratings[d.Survivor(id)] = rating
		}
	}, id)
}

// VoidMatches takes matches out of every list and figure, or with void false puts them back. They stay stored,
// so reading their logs again does not bring them back. It changes nothing and returns ErrNotFound
// if a match to void is not stored, or one to put back is not void.
func (s *Store) VoidMatches(ids []MatchID, void bool) error {
	err := s.decide(func(tx *storage.Tx, d *identity.Decisions) error {
		for _, id := range ids {
			switch {
			case void && tx.Result(id) == nil:
				return noMatch(id)
			case !void && !d.VoidMatches[id]:
				return fmt.Errorf("%w among the void ones", noMatch(id))
			}
		}
		setAll(d.VoidMatches, ids, void)
		return nil
	})
	if err != nil {
		return err
	}
	return s.Sync()
}

// Voided returns the matches that are void, newest first.
func (s *Reader) Voided() (matches []MatchInfo, err error) {
	err = s.db.View(func(tx *storage.Tx) error {
		for id := range tx.Decisions().VoidMatches {
			if r := tx.Result(id); r != nil {
				matches = append(matches, r.Info())
			}
		}
		return nil
	})
	slices.SortFunc(matches, func(a, b MatchInfo) int { return cmp.Or(b.Start.Compare(a.Start), cmp.Compare(b.ID, a.ID)) })
	return matches, err
}

// setAll adds ids to a set, or removes them.
func setAll[ID comparable](set map[ID]bool, ids []ID, in bool) {
	for _, id := range ids {
		if in {
			set[id] = true
		} else {
			delete(set, id)
		}
	}
}

// decideOn changes the decisions if all the players exist, and rebuilds if that changes any figures.
func (s *Store) decideOn(change func(*identity.Decisions), players ...PlayerID) error {
	for _, id := range players {
		if _, err := query(&s.Reader, func(v *standings.View) (bool, error) { return true, requirePlayer(v, id) }); err != nil {
			return err
		}
	}
	stale := false
	err := s.decide(func(tx *storage.Tx, d *identity.Decisions) error {
		change(d)
		stale = !d.SameFigures(tx.Decisions()) || standings.LoadState(tx).Stale
		return nil
	})
	if err != nil || !stale {
		return err
	}
	return s.Sync()
}

// decide changes the stored decisions. It only schedules any rebuild that this needs.
func (s *Store) decide(change func(*storage.Tx, *identity.Decisions) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	err := s.update(func(tx *storage.Tx) error {
		d := tx.Decisions()
		if err := change(tx, d); err != nil {
			return err
		}
		old := tx.Decisions()
		tx.PutDecisions(d)
		if !d.SameFigures(old) {
			standings.MarkStale(tx)
		}
		if !d.SameHidden(old) {
			standings.StartEpoch(tx)
			s.prepareCache(tx)
		}
		return nil
	})
	if err != nil {
		s.cache.DropPrepared()
		return err
	}
	s.version.Add(1)
	s.scheduleRebuild(true)
	return nil
}

// Link records that alias belongs to key, for logs that hold no aliases. If a result gives the alias with another key,
// the result takes precedence. Link does not wait for a rebuild, and writes nothing if the link is already stored.
func (s *Store) Link(alias, key string) error {
	if err := model.ValidateLink(alias, key); err != nil {
		return err
	}
	return s.update(func(tx *storage.Tx) error {
		tx.PutLink(alias, key)
		return nil
	})
}
