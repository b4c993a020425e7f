package ranks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.etcd.io/bbolt"
)

// Find returns the player with this ID or else, most games first, those who go by this name, ignoring case,
// or else those who once did. It finds hidden players too, and is for the admin.
func (s *Store) Find(nameOrID string) ([]Candidate, error) {
	return query(s, func(l *ledger, _ *bbolt.Tx) (found []Candidate, _ error) {
		for _, p := range l.find(nameOrID) {
			found = append(found, Candidate{l.overall().row(p), p.hidden, l.mergedInto(p.id)})
		}
		return found, nil
	})
}

func (l *ledger) find(nameOrID string) []*player {
	if id, err := ParsePlayerID(nameOrID); err == nil && l.player(id) != nil {
		return []*player{l.player(id)}
	}
	folded := fold(nameOrID)
	var now, once []*player
	for _, p := range l.players {
		switch slices.IndexFunc(p.names, func(n name) bool { return n.folded == folded }) {
		case -1:
		case 0:
			now = append(now, p)
		default:
			once = append(once, p)
		}
	}
	if now == nil {
		now = once
	}
	slices.SortFunc(now, mostGames)
	return now
}

// Merge makes from's games into's, as after a reinstall gave someone a new key. From's ID then leads to into.
func (s *Store) Merge(from, into PlayerID) error {
	if err := cmp.Or(s.exists(from), s.exists(into)); err != nil {
		return err
	}
	return s.decide(func(tx *bbolt.Tx, d decisions) error { return d.merge(tx, from, d.survivor(into)) })
}

// Unmerge undoes the merge of id into another or, if id is the survivor, every merge into it.
// It returns the IDs that are players of their own again.
func (s *Store) Unmerge(id PlayerID) (freed []PlayerID, err error) {
	err = s.decide(func(tx *bbolt.Tx, d decisions) error {
		if freed = []PlayerID{id}; d.into[id] == 0 {
			freed = d.mergedInto(id)
		}
		if len(freed) == 0 {
			return fmt.Errorf("merge of player %v: %w", id, ErrNotFound)
		}
		return deleteIDs(tx.Bucket(mergesBucket), freed)
	})
	return freed, err
}

// Hide takes a player off every public list and scoreboard. Their games still count, and they are still balanced.
func (s *Store) Hide(id PlayerID) error {
	return s.decideOnAll(id, func(hidden *bbolt.Bucket, ids []PlayerID) (err error) {
		for _, id := range ids {
			err = errors.Join(err, putID(hidden, id, 0))
		}
		return err
	})
}

// Show undoes Hide.
func (s *Store) Show(id PlayerID) error { return s.decideOnAll(id, deleteIDs) }

// decideOnAll covers all of a merged player's IDs, so that Unmerge reveals nobody.
func (s *Store) decideOnAll(id PlayerID, f func(hidden *bbolt.Bucket, ids []PlayerID) error) error {
	if err := s.exists(id); err != nil {
		return err
	}
	return s.decide(func(tx *bbolt.Tx, d decisions) error {
		id = d.survivor(id)
		return f(tx.Bucket(hiddenBucket), append(d.mergedInto(id), id))
	})
}

func (s *Store) decide(f func(*bbolt.Tx, decisions) error) error {
	return s.write(func(tx *bbolt.Tx) (change, error) {
		d, err := readDecisions(tx)
		if err != nil {
			return change{}, err
		}
		return change{rebuild: true}, f(tx, d)
	})
}

func (s *Store) exists(id PlayerID) error {
	return s.read(func(l *ledger, _ *bbolt.Tx) error {
		if l.player(id) == nil {
			return noPlayer(id)
		}
		return nil
	})
}

func noPlayer(id PlayerID) error { return fmt.Errorf("player %v: %w", id, ErrNotFound) }

func deleteIDs(b *bbolt.Bucket, ids []PlayerID) (err error) {
	for _, id := range ids {
		err = errors.Join(err, b.Delete(key64(uint64(id))))
	}
	return err
}

// Link notes that alias belongs to key, for sources whose results hold no aliases.
// It writes only if that is news, and what a result says of the alias comes first.
func (s *Store) Link(alias, key string) error {
	if err := checkLink(alias, key); err != nil {
		return err
	}
	return s.write(func(tx *bbolt.Tx) (change, error) {
		links := tx.Bucket(linksBucket)
		if known, err := readLink(links, alias); err != nil || known == key {
			return change{}, cmp.Or(err, errUnchanged)
		}
		return change{alias: alias}, putLink(links, alias, key)
	})
}

func checkLink(alias, key string) error {
	if alias == "" || key == "" {
		return errors.New("a link needs both an alias and a key")
	}
	var c checker
	c.text("alias", alias)
	c.text("key", key)
	return c.err
}
