package storage

import (
	"bytes"
	"iter"
)

const linksBucket = "links" // alias to key

type linkRecord string

func (l *linkRecord) Fields(c *Codec) { c.Text((*string)(l)) }

// Link returns the key that alias was linked to, or "".
func (tx *Tx) Link(alias string) string {
	var key linkRecord
	tx.Bucket(linksBucket).Load(alias, &key)
	return string(key)
}

// PutLink links alias to key.
func (tx *Tx) PutLink(alias, key string) { tx.Bucket(linksBucket).Save(alias, (*linkRecord)(&key)) }

// IsLinked reports whether any alias is linked to key.
func (tx *Tx) IsLinked(key string) bool {
	want := tx.Encode((*linkRecord)(&key)) // Decoding each link instead would take several times as long.
	for _, value := range tx.Bucket(linksBucket).From("") {
		if bytes.Equal(value, want) {
			return true
		}
	}
	return false
}

// Links yields every alias with its key.
func (tx *Tx) Links() iter.Seq2[string, string] {
	return func(yield func(alias, key string) bool) {
		for alias, value := range tx.Bucket(linksBucket).From("") {
			var key linkRecord
			if tx.Decode(value, &key); !yield(string(alias), string(key)) {
				return
			}
		}
	}
}
