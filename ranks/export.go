package ranks

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"go.etcd.io/bbolt"
)

// An exportLine is one line of an export. Exactly one field is set.
type exportLine struct {
	Format int          `json:"fairfrag,omitempty"` // the first line
	Rules  *Rules       `json:"rules,omitempty"`
	Merge  *exportMerge `json:"merge,omitempty"`
	Hide   PlayerID     `json:"hide,omitempty"`
	Link   *exportLink  `json:"link,omitempty"`
	Match  *Result      `json:"match,omitempty"`
	End    bool         `json:"end,omitempty"` // the last line, which tells a whole file from one cut short
}

type exportMerge struct {
	From PlayerID `json:"from"`
	Into PlayerID `json:"into"`
}

type exportLink struct {
	Alias string `json:"alias"`
	Key   string `json:"key"`
}

// Backup writes a copy of the file as it was at one moment, while the store stays in use.
// The file cannot grow much until it returns, so w should not stall.
func (s *Store) Backup(w io.Writer) error {
	var fault error
	err := s.transact(false, func(tx *bbolt.Tx) error {
		_, fault = tx.WriteTo(w)
		return nil
	})
	if fault != nil {
		return fmt.Errorf("copying database %s: %w", s.path, fault)
	}
	return err
}

// Export writes everything stored as JSON Lines, keys and aliases included.
// From a damaged file it writes whatever can still be read, and then returns ErrDamaged.
func (s *Store) Export(w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	out := json.NewEncoder(buffered)
	out.SetEscapeHTML(false)
	var fault error
	write := func(lines ...exportLine) {
		for i := 0; i < len(lines) && fault == nil; i++ {
			fault = out.Encode(&lines[i])
		}
	}

	// Hides come before matches, so that an import that stops half way shows nobody who was hidden.
	lines := []exportLine{{Format: format}}
	damage := s.transact(false, func(tx *bbolt.Tx) error { return appendDecisions(&lines, tx) })
	write(lines...)
	keys, err := s.resultKeys()
	damage = cmp.Or(damage, err)
	for i := 0; i < len(keys) && fault == nil; i++ {
		var r record
		err := s.transact(false, func(tx *bbolt.Tx) (err error) {
			key := keys[i]
			if tx.Bucket(resultsBucket).Get(key.bytes()) == nil { // a fuller reading has replaced it meanwhile
				if key, _, err = storedKey(tx.Bucket(startsBucket), key.id); err != nil {
					return err
				}
			}
			r, err = findResult(tx, key)
			return err
		})
		if damage = cmp.Or(damage, err); err == nil {
			write(exportLine{Match: &r.Result})
		}
	}
	write(exportLine{End: true})
	if fault = cmp.Or(fault, buffered.Flush()); fault != nil {
		return fmt.Errorf("writing the export: %w", fault)
	}
	return damage
}

// resultKeys lists the results in time order. If a bad page breaks the list, the index by ID fills in the rest.
func (s *Store) resultKeys() (keys []matchKey, err error) {
	err = s.transact(false, func(tx *bbolt.Tx) error {
		results := tx.Bucket(resultsBucket)
		err := results.ForEach(func(key, _ []byte) error {
			keys = append(keys, parseMatchKey(key))
			return nil
		})
		if err == nil && uint64(len(keys)) != results.Sequence() {
			err = errUnreadable
		}
		return err
	})
	if err == nil {
		return keys, nil
	}
	_ = s.transact(false, func(tx *bbolt.Tx) error { // err says enough
		return tx.Bucket(startsBucket).ForEach(func(id, value []byte) error {
			d := unseal(id, value)
			keys = append(keys, matchKey{d.int(), MatchID(binary.BigEndian.Uint64(id))})
			return nil
		})
	})
	slices.SortFunc(keys, matchKey.compare)
	return slices.Compact(keys), err
}

func appendDecisions(lines *[]exportLine, tx *bbolt.Tx) error {
	rules, stored, rulesErr := readRules(tx)
	if stored && rulesErr == nil {
		*lines = append(*lines, exportLine{Rules: &rules})
	}
	d, decisionsErr := readDecisions(tx)
	for _, id := range slices.Sorted(maps.Keys(d.hidden)) {
		*lines = append(*lines, exportLine{Hide: id})
	}
	for _, id := range slices.Sorted(maps.Keys(d.into)) {
		*lines = append(*lines, exportLine{Merge: &exportMerge{id, d.into[id]}})
	}
	links := tx.Bucket(linksBucket)
	return cmp.Or(rulesErr, decisionsErr, links.ForEach(func(alias, _ []byte) error {
		key, err := readLink(links, string(alias))
		if err == nil {
			*lines = append(*lines, exportLine{Link: &exportLink{string(alias), key}})
		}
		return err
	}))
}
