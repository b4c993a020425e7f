package storage

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"iter"
	"maps"
	"slices"

	"go.etcd.io/bbolt"
)

// GuestPrefix starts the names of the buckets that other packages keep in the file.
const GuestPrefix = "guest/"

// A Bucket is a sorted set of keys and values within a transaction. It is created when its first value is stored.
// Every value is stored with a checksum over it and its key, because bbolt checks only its two meta pages.
type Bucket struct {
	tx   *Tx
	name string
	bolt *bbolt.Bucket // nil if there is none yet
	// pending holds changes until they can be made in the order of their keys; nil is a deletion.
	// bbolt splits pages only at the commit, so many keys out of order would take quadratic time.
	pending map[string][]byte
}

// Key32 returns a key that sorts as n does.
func Key32(n uint32) string { return string(binary.BigEndian.AppendUint32(nil, n)) }

// Key64 returns a key that sorts as n does.
func Key64(n uint64) string { return string(binary.BigEndian.AppendUint64(nil, n)) }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(key, value []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, value)
}

// verify returns a stored value without its checksum. If the checksum is wrong, it fails the transaction and returns nil.
func (b *Bucket) verify(key, stored []byte) []byte {
	n := len(stored) - crc32.Size
	if n < 0 || checksum(key, stored[:n]) != binary.BigEndian.Uint32(stored[n:]) {
		b.tx.Damaged()
		return nil
	}
	return stored[:n:n]
}

// Get returns the value of key, which is valid until the transaction ends, or nil if there is none.
func (b *Bucket) Get(key string) []byte {
	if value, changed := b.pending[key]; changed || b.bolt == nil {
		return value
	}
	raw := []byte(key)
	if stored := b.bolt.Get(raw); stored != nil {
		return b.verify(raw, stored)
	}
	return nil
}

// Load decodes the value of key, and reports whether there is one.
func (b *Bucket) Load(key string, value any) bool {
	data := b.Get(key)
	if data != nil {
		b.tx.Decode(data, value)
	}
	return data != nil
}

// MustLoad is like Load, but fails the transaction as damaged if there is no value.
func (b *Bucket) MustLoad(key string, value any) {
	if !b.Load(key, value) {
		b.tx.Damaged()
	}
}

// Put stores value, which the caller must not change afterwards. A nil value deletes the key.
func (b *Bucket) Put(key string, value []byte) {
	if b.pending == nil {
		b.pending = map[string][]byte{}
	}
	b.pending[key] = value
	b.tx.written += len(key) + len(value)
}

// Save encodes and stores value, unless the same is stored already.
func (b *Bucket) Save(key string, value any) {
	if data := b.tx.Encode(value); !bytes.Equal(data, b.Get(key)) {
		b.Put(key, data)
	}
}

// From yields keys and values in order, beginning at start. It ends early at a value that is damaged.
func (b *Bucket) From(start string) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		b.flush()
		if b.bolt == nil {
			return
		}
		c := b.bolt.Cursor()
		var previous []byte
		for key, stored := c.Seek([]byte(start)); key != nil; key, stored = c.Next() {
			if bytes.Compare(previous, key) >= 0 { // A damaged page can make the cursor loop.
				b.tx.Damaged()
				return
			}
			previous = key
			if value := b.verify(key, stored); value == nil || !yield(key, value) {
				return
			}
		}
	}
}

func (b *Bucket) lastKey() []byte {
	b.flush()
	if b.bolt == nil {
		return nil
	}
	key, stored := b.bolt.Cursor().Last()
	if key == nil || b.verify(key, stored) == nil {
		return nil
	}
	return key
}

func (b *Bucket) create() bool {
	if b.bolt == nil {
		var err error
		b.bolt, err = b.tx.bolt.CreateBucket([]byte(b.name))
		b.tx.Fail(err)
	}
	return b.bolt != nil
}

func (b *Bucket) flush() {
	if len(b.pending) == 0 || !b.create() {
		return
	}
	keys := slices.Sorted(maps.Keys(b.pending))
	// Pages are filled completely only where the bucket grows at its end. Elsewhere they need room for values to grow.
	if last, _ := b.bolt.Cursor().Last(); string(last) < keys[0] {
		b.bolt.FillPercent = 1
	}
	for _, text := range keys {
		key, value := []byte(text), b.pending[text]
		if value == nil {
			b.tx.Fail(b.bolt.Delete(key))
			continue
		}
		stored := append(make([]byte, 0, len(value)+crc32.Size), value...)
		b.tx.Fail(b.bolt.Put(key, binary.BigEndian.AppendUint32(stored, checksum(key, value))))
	}
	clear(b.pending)
}
