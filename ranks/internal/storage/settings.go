package storage

import (
	"bytes"
	"iter"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

const (
	settingsKey  = "settings"
	decisionsKey = "decisions"
	linksBucket  = "links"

	// GuestPrefix starts the names of the buckets that other packages keep in the file.
	GuestPrefix = "guest/"
)

// Settings are the parts of the configuration that the file keeps, so that it can be read without one.
type Settings struct {
	Rules   model.Rules
	Clans   []model.ClanRule
	Seasons []model.Season
}

// Settings returns the stored settings and true, or the defaults and false.
func (tx *Tx) Settings() (s Settings, stored bool) {
	if tx.db.format == 1 {
		stored = tx.Bucket(MetaBucket).Load("rules", (*format1Rules)(&s.Rules))
	} else {
		stored = tx.Bucket(MetaBucket).Load(settingsKey, &s)
	}
	if !stored {
		s.Rules = model.DefaultRules()
	}
	return s, stored
}

// PutSettings stores s.
func (tx *Tx) PutSettings(s Settings) { tx.Bucket(MetaBucket).Save(settingsKey, &s) }

// Decisions returns what the admin has decided.
func (tx *Tx) Decisions() *identity.Decisions {
	d := identity.NewDecisions()
	if tx.db.format == 1 {
		tx.format1Decisions(d)
	} else {
		tx.Bucket(MetaBucket).Load(decisionsKey, d)
	}
	return d
}

// PutDecisions stores d.
func (tx *Tx) PutDecisions(d *identity.Decisions) { tx.Bucket(MetaBucket).Save(decisionsKey, d) }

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
