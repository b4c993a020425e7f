package accounts

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"go.etcd.io/bbolt"

	"github.com/fairfrag/fairfrag/lobby"
)

// bucket maps an account's ID to its record.
var bucket = []byte("lobby-accounts")

// The writer rests after each transaction, so that a flood of guests cannot keep the ranking from the file.
const (
	restAfterWrite   = 100 * time.Millisecond
	restAfterFailure = 10 * time.Second
)

// record is an account in the file, as JSON. Later versions may add fields, but must read these.
type record struct {
	Name  string           `json:"name"`
	Token []byte           `json:"token_sha256"`
	Seen  int64            `json:"seen"` // Unix seconds
	Claim uint64           `json:"claim,omitempty"`
	Asked []lobby.PlayerID `json:"asked,omitempty"`
}

// Open reads the accounts in db. A write that fails in the background is passed to failed, and tried again.
// Close the Book before db.
func Open(db *bbolt.DB, failed func(error)) (*Book, error) {
	b := &Book{
		db: db, capacity: MaxAccounts, wake: make(chan struct{}, 1),
		byID: map[lobby.PlayerID]*account{}, byToken: map[tokenHash]*account{}, byClaim: map[uint64]*account{},
		byCode: map[string]*account{}, unsaved: map[lobby.PlayerID]bool{},
	}
	if err := db.View(b.load); err != nil {
		return nil, fmt.Errorf("read the lobby's accounts in %s: %w; restore a backup, or switch the lobby off", db.Path(), err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var writer sync.WaitGroup
	writer.Go(func() { b.keepSaving(ctx, failed) })
	b.stop = func() { cancel(); writer.Wait() }
	return b, nil
}

// Close writes what is unsaved. Later changes are not kept.
func (b *Book) Close() error {
	b.stop()
	return b.save()
}

func (b *Book) load(tx *bbolt.Tx) error {
	stored := tx.Bucket(bucket)
	if stored == nil {
		return nil
	}
	err := stored.ForEach(func(id, value []byte) error {
		var r record
		if json.Unmarshal(value, &r) != nil || len(r.Token) != len(tokenHash{}) {
			return fmt.Errorf("account %q is damaged", id)
		}
		a := &account{Account: Account{ID: lobby.PlayerID(id), Name: r.Name, Claim: r.Claim}, token: tokenHash(r.Token), seen: time.Unix(r.Seen, 0), asked: r.Asked}
		b.byID[a.ID], b.byToken[a.token] = a, a
		if a.Claim != 0 {
			b.byClaim[a.Claim] = a
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, a := range b.byID {
		for _, id := range a.asked {
			other := b.byID[id]
			if other == nil {
				return fmt.Errorf("account %q has a friend who is missing", a.ID)
			}
			other.askedBy = append(other.askedBy, a.ID)
		}
	}
	return nil
}

func (b *Book) changed(id lobby.PlayerID) {
	b.unsaved[id] = true
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

func (b *Book) keepSaving(ctx context.Context, failed func(error)) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
			return
		case <-b.wake:
		}
		rest := restAfterWrite
		if err := b.save(); err != nil {
			failed(err)
			rest = restAfterFailure
		}
		select {
		case <-ctx.Done():
		case <-time.After(rest):
		}
	}
}

func (b *Book) save() error {
	records := b.takeUnsaved()
	if len(records) == 0 {
		return nil
	}
	err := b.db.Update(func(tx *bbolt.Tx) error { return write(tx, records) })
	if err == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for id := range records {
		b.changed(id)
	}
	return fmt.Errorf("save the lobby's accounts: %w", err)
}

// takeUnsaved copies the changed accounts. One that was dropped is nil.
func (b *Book) takeUnsaved() map[lobby.PlayerID]*record {
	b.mu.Lock()
	defer b.mu.Unlock()
	records := make(map[lobby.PlayerID]*record, len(b.unsaved))
	for id := range b.unsaved {
		records[id] = nil
		if a := b.byID[id]; a != nil {
			records[id] = &record{Name: a.Name, Token: a.token[:], Seen: a.seen.Unix(), Claim: a.Claim, Asked: slices.Clone(a.asked)}
		}
	}
	clear(b.unsaved)
	return records
}

func write(tx *bbolt.Tx, records map[lobby.PlayerID]*record) error {
	stored, err := tx.CreateBucketIfNotExists(bucket)
	if err != nil {
		return err
	}
	// bbolt splits a page only at the commit, so many keys out of order take quadratic time.
	for _, id := range slices.Sorted(maps.Keys(records)) {
		if err := put(stored, []byte(id), records[id]); err != nil {
			return err
		}
	}
	return nil
}

func put(stored *bbolt.Bucket, id []byte, r *record) error {
	if r == nil {
		return stored.Delete(id)
	}
	value, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return stored.Put(id, value)
}
