package ranks

import (
	"bytes"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
)

// A Bucket is a named set of keys and values that another package keeps in the store's file.
// A backup holds it, and an export does not. Writing to it does not wait for a rebuild, and does not change Store.Version.
type Bucket struct {
	store *Store
	name  string
}

// Bucket returns the bucket of this name, which is empty until it is written to.
func (s *Store) Bucket(name string) Bucket { return Bucket{s, storage.GuestPrefix + name} }

// Get returns the value of key, or nil if there is none.
func (b Bucket) Get(key string) ([]byte, error) {
	return storage.Read(b.store.db, func(tx *storage.Tx) []byte { return bytes.Clone(tx.Bucket(b.name).Get(key)) })
}

// Each visits every key in byte order. The value is valid only during the visit, which must not write to the store.
// An error from visit ends the walk and is returned as it is.
func (b Bucket) Each(visit func(key string, value []byte) error) error {
	return b.store.db.View(func(tx *storage.Tx) error {
		for key, value := range tx.Bucket(b.name).From("") {
			if err := visit(string(key), value); err != nil {
				return err
			}
		}
		return nil
	})
}

// Write stores all of the changes or none. A nil value deletes its key.
func (b Bucket) Write(changes map[string][]byte) error {
	return b.store.update(func(tx *storage.Tx) error {
		for key, value := range changes {
			tx.Bucket(b.name).Put(key, value)
		}
		return nil
	})
}
