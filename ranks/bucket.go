package ranks

import (
	"bytes"
	"maps"
	"slices"

	"go.etcd.io/bbolt"
)

// A Bucket is a named set of keys and values that another package keeps in the store's file.
// A backup holds it, and an export does not. Writing to it does not change Store.Version.
type Bucket struct {
	store *Store
	name  []byte
}

// Bucket returns the bucket of this name, which is empty until it is written to.
func (s *Store) Bucket(name string) Bucket { return Bucket{s, []byte(name)} }

// Get returns the value of key, or nil if there is none.
func (b Bucket) Get(key string) (value []byte, err error) {
	err = b.store.transact(false, func(tx *bbolt.Tx) error {
		if stored := tx.Bucket(b.name); stored != nil {
			value = bytes.Clone(stored.Get([]byte(key)))
		}
		return nil
	})
	return value, err
}

// Each visits every key in byte order. The value is valid only during the visit, which must not write to the store.
// An error from visit ends the walk and is returned as it is.
func (b Bucket) Each(visit func(key string, value []byte) error) error {
	var stopped error
	err := b.store.transact(false, func(tx *bbolt.Tx) error {
		if stored := tx.Bucket(b.name); stored != nil {
			stopped = stored.ForEach(func(key, value []byte) error { return visit(string(key), value) })
		}
		return nil
	})
	if stopped != nil {
		return stopped
	}
	return err
}

// Write stores all of the changes or none. A nil value deletes its key.
func (b Bucket) Write(changes map[string][]byte) error {
	return b.store.transact(true, func(tx *bbolt.Tx) error {
		stored, err := tx.CreateBucketIfNotExists(b.name)
		if err != nil {
			return err
		}
		for _, key := range slices.Sorted(maps.Keys(changes)) {
			if changes[key] == nil {
				err = stored.Delete([]byte(key))
			} else {
				err = stored.Put([]byte(key), changes[key])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Clear deletes every key.
func (b Bucket) Clear() error {
	return b.store.transact(true, func(tx *bbolt.Tx) error {
		if tx.Bucket(b.name) == nil {
			return errUnchanged
		}
		return tx.DeleteBucket(b.name)
	})
}
