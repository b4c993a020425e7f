package storage

import (
	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/model"
)

const (
	settingsKey  = "settings"
	decisionsKey = "decisions"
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
