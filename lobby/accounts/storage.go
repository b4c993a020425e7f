package accounts

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/fairfrag/fairfrag/lobby"
)

// Storage maps each account's ID to its record. A ranks.Bucket is one.
type Storage interface {
	Each(visit func(key string, value []byte) error) error
	// Write stores all of the changes or none. A nil value deletes its key.
	Write(changes map[string][]byte) error
}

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

	Created  int64            `json:"created,omitempty"` // Unix seconds; zero in format 1, whose guests thus count as having come back
	Together []lobby.PlayerID `json:"together,omitempty"`
}

// Open reads the stored accounts. A write that fails in the background is passed to failed, and tried again.
// Close the Book before its storage.
func Open(storage Storage, failed func(error)) (*Book, error) {
	b := &Book{
		storage: storage, capacity: MaxAccounts, wake: make(chan struct{}, 1),
		byID: map[lobby.PlayerID]*account{}, byToken: map[tokenHash]*account{}, byClaim: map[uint64]*account{},
		byCode: map[string]*account{}, unsaved: map[lobby.PlayerID]bool{},
	}
	if err := b.load(); err != nil {
		return nil, fmt.Errorf("read the lobby's accounts: %w; restore a backup, or switch the lobby off", err)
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

func (b *Book) load() error {
	err := b.storage.Each(func(id string, value []byte) error {
		var r record
		if json.Unmarshal(value, &r) != nil || len(r.Token) != len(tokenHash{}) {
			return fmt.Errorf("account %q is damaged", id)
		}
		a := &account{
			Account: Account{ID: lobby.PlayerID(id), Name: r.Name, Claim: r.Claim}, token: tokenHash(r.Token),
			created: time.Unix(r.Created, 0), seen: time.Unix(r.Seen, 0), asked: r.Asked, together: r.Together,
		}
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
	err := b.write(records)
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
			records[id] = &record{
				Name: a.Name, Token: a.token[:], Seen: a.seen.Unix(), Claim: a.Claim, Asked: slices.Clone(a.asked),
				Created: a.created.Unix(), Together: slices.Clone(a.together),
			}
		}
	}
	clear(b.unsaved)
	return records
}

func (b *Book) write(records map[lobby.PlayerID]*record) (err error) {
	changes := make(map[string][]byte, len(records))
	for id, r := range records {
		if r == nil {
			changes[string(id)] = nil
		} else if changes[string(id)], err = json.Marshal(r); err != nil {
			return err
		}
	}
	return b.storage.Write(changes)
}
