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

// The writer pauses after each transaction, so that a flood of guests cannot block the ranking's writes to the same
// file.
const (
	pauseAfterWrite = 100 * time.Millisecond
	retryDelay      = 10 * time.Second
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
// Close the Store before its storage.
func Open(storage Storage, failed func(error)) (*Store, error) {
	s := &Store{
		storage: storage, capacity: MaxAccounts, wake: make(chan struct{}, 1),
		byID: map[lobby.PlayerID]*account{}, byToken: map[tokenHash]*account{}, byClaim: map[uint64]*account{},
		byCode: map[string]*account{}, unsaved: map[lobby.PlayerID]bool{},
	}
	if err := s.load(); err != nil {
		return nil, fmt.Errorf("read the lobby's accounts: %w; restore a backup, or switch the lobby off", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var writer sync.WaitGroup
	writer.Go(func() { s.saveLoop(ctx, failed) })
	s.stop = func() { cancel(); writer.Wait() }
	return s, nil
}

// Close writes what is unsaved. Later changes are not kept.
func (s *Store) Close() error {
	s.stop()
	return s.save()
}

func (s *Store) load() error {
	err := s.storage.Each(func(id string, value []byte) error {
		var r record
		if json.Unmarshal(value, &r) != nil || len(r.Token) != len(tokenHash{}) {
			return fmt.Errorf("account %q is damaged", id)
		}
		a := &account{
			Account: Account{ID: lobby.PlayerID(id), Name: r.Name, Claim: r.Claim}, token: tokenHash(r.Token),
			created: time.Unix(r.Created, 0), seen: time.Unix(r.Seen, 0), asked: r.Asked, together: r.Together,
		}
		s.byID[a.ID], s.byToken[a.token] = a, a
		if a.Claim != 0 {
			s.byClaim[a.Claim] = a
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, a := range s.byID {
		for _, id := range a.asked {
			other := s.byID[id]
			if other == nil {
				return fmt.Errorf("account %q has a friend who is missing", a.ID)
			}
			other.askedBy = append(other.askedBy, a.ID)
		}
	}
	return nil
}

func (s *Store) markUnsaved(id lobby.PlayerID) {
	s.unsaved[id] = true
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Store) saveLoop(ctx context.Context, failed func(error)) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		}
		rest := pauseAfterWrite
		if err := s.save(); err != nil {
			failed(err)
			rest = retryDelay
		}
		select {
		case <-ctx.Done():
		case <-time.After(rest):
		}
	}
}

func (s *Store) save() error {
	records := s.takeUnsaved()
	if len(records) == 0 {
		return nil
	}
	err := s.write(records)
	if err == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for id := range records {
		s.markUnsaved(id)
	}
	return fmt.Errorf("save the lobby's accounts: %w", err)
}

// takeUnsaved copies the changed accounts. One that was dropped is nil.
func (s *Store) takeUnsaved() map[lobby.PlayerID]*record {
	s.mu.Lock()
	defer s.mu.Unlock()
	records := make(map[lobby.PlayerID]*record, len(s.unsaved))
	for id := range s.unsaved {
		records[id] = nil
		if a := s.byID[id]; a != nil {
			records[id] = &record{
				Name: a.Name, Token: a.token[:], Seen: a.seen.Unix(), Claim: a.Claim, Asked: slices.Clone(a.asked),
				Created: a.created.Unix(), Together: slices.Clone(a.together),
			}
		}
	}
	clear(s.unsaved)
	return records
}

func (s *Store) write(records map[lobby.PlayerID]*record) (err error) {
	changes := make(map[string][]byte, len(records))
	for id, r := range records {
		if r == nil {
			changes[string(id)] = nil
		} else if changes[string(id)], err = json.Marshal(r); err != nil {
			return err
		}
	}
	return s.storage.Write(changes)
}
