package ranks

import (
	"encoding/binary"
	"slices"

	"go.etcd.io/bbolt"
)

// decisions are the admin's merges and hides.
type decisions struct {
	into   map[PlayerID]PlayerID // never holds a cycle
	hidden map[PlayerID]bool
}

func readDecisions(tx *bbolt.Tx) (decisions, error) {
	d := decisions{map[PlayerID]PlayerID{}, map[PlayerID]bool{}}
	err := eachID(tx.Bucket(mergesBucket), func(from, into PlayerID) { d.into[from] = into })
	if err != nil {
		return d, err
	}
	return d, eachID(tx.Bucket(hiddenBucket), func(id, _ PlayerID) { d.hidden[id] = true })
}

func eachID(b *bbolt.Bucket, visit func(key, value PlayerID)) error {
	return b.ForEach(func(key, value []byte) error {
		d := unseal(key, value)
		if id := d.uint(); d.err == nil {
			visit(PlayerID(binary.BigEndian.Uint64(key)), PlayerID(id))
		}
		return d.err
	})
}

func putID(b *bbolt.Bucket, id, value PlayerID) error {
	var e encoder
	e.uint(uint64(value))
	key := key64(uint64(id))
	return b.Put(key, e.sealed(key))
}

// survivor is the ID that id goes by after all merges.
func (d decisions) survivor(id PlayerID) PlayerID {
	for d.into[id] != 0 {
		id = d.into[id]
	}
	return id
}

// mergedInto lists the other IDs of a survivor.
func (d decisions) mergedInto(survivor PlayerID) []PlayerID {
	var ids []PlayerID
	for id := range d.into {
		if d.survivor(id) == survivor {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// merge does nothing if the two are one player already.
func (d decisions) merge(tx *bbolt.Tx, from, into PlayerID) error {
	if from = d.survivor(from); from == d.survivor(into) {
		return nil
	}
	d.into[from] = into
	return putID(tx.Bucket(mergesBucket), from, into)
}

func readLink(links *bbolt.Bucket, alias string) (key string, err error) {
	value := links.Get([]byte(alias))
	if value == nil {
		return "", nil
	}
	d := unseal([]byte(alias), value)
	return d.text(), d.err
}

func putLink(links *bbolt.Bucket, alias, key string) error {
	var e encoder
	e.text(key)
	return links.Put([]byte(alias), e.sealed([]byte(alias)))
}
