package standings

import (
	"iter"
	"slices"
	"strings"
)

// A Table is a bucket of a generation that a Builder edits. Edited values stay in memory until they are written.
type Table[V any] struct {
	builder  *Builder
	name     string
	rows     map[string]*V
	keys     []string // of rows
	finished int      // how many of keys, from the first, a rebuild will not edit again
}

// NewTable returns the table of this name. V is a storage.Record, or else is stored as CBOR.
func NewTable[V any](b *Builder, name string) *Table[V] {
	t := &Table[V]{builder: b, name: name, rows: map[string]*V{}}
	b.tables = append(b.tables, t.flush)
	return t
}

// Edit returns the value of key, which must not be empty, or a zero value if there is none.
// Changes are stored if they are made before the next match is applied.
func (t *Table[V]) Edit(key string) *V {
	value := t.rows[key]
	if value == nil {
		value = new(V)
		if !t.builder.rebuilding {
			t.builder.bucket(t.name).Load(key, value)
		}
		t.rows[key], t.keys = value, append(t.keys, key)
	}
	return value
}

// Finish declares that no match that starts later will edit any of the values edited so far.
// A rebuild, which goes in time order, can then write them and free their memory.
func (t *Table[V]) Finish() { t.finished = len(t.keys) }

// flush writes the finished values, or all at the end, and reports whether none of those is left.
func (t *Table[V]) flush(end bool) (done bool) {
	if end {
		t.Finish()
	}
	slices.Sort(t.keys[:t.finished])
	for ; t.finished > 0 && !t.builder.full(); t.keys, t.finished = t.keys[1:], t.finished-1 {
		t.builder.bucket(t.name).Save(t.keys[0], t.rows[t.keys[0]])
		delete(t.rows, t.keys[0])
	}
	return t.finished == 0
}

// Get returns the value of key in a table, or a zero value and false.
func Get[V any](v *View, table, key string) (value V, found bool) {
	found = v.bucket(table).Load(key, &value)
	return value, found
}

// Each yields, in order, the keys of a table that start with prefix, and their values.
func Each[V any](v *View, table, prefix string) iter.Seq2[string, *V] {
	return func(yield func(string, *V) bool) {
		for key, data := range v.bucket(table).From(prefix) {
			if !strings.HasPrefix(string(key), prefix) {
				return
			}
			value := new(V)
			if v.tx.Decode(data, value); !yield(string(key), value) {
				return
			}
		}
	}
}
