package discord

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/rs/zerolog"

	"github.com/fairfrag/fairfrag/ranks"
)

const stateKey = "state"

// savedState keeps the state in the database.
type savedState struct {
	bucket ranks.Bucket
	log    zerolog.Logger

	mu      sync.Mutex
	state   state
	saved   []byte
	failing bool
}

func loadState(bucket ranks.Bucket, log zerolog.Logger) (*savedState, error) {
	s := &savedState{bucket: bucket, log: log, state: newState()}
	var err error
	if s.saved, err = bucket.Get(stateKey); err == nil && s.saved != nil {
		err = json.Unmarshal(s.saved, &s.state)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read what is still to be posted to Discord: %w", err)
	}
	s.state.removePosts(func(p post) bool { return p.Sending })
	return s, nil
}

// update calls change, and saves the state if it has changed. A failed write is tried again at the next update.
func (s *savedState) update(change func(*state)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.state)
	encoded, err := json.Marshal(s.state)
	if err == nil && !bytes.Equal(encoded, s.saved) {
		err = s.bucket.Write(map[string][]byte{stateKey: encoded})
	}
	if err == nil {
		s.saved = encoded
	} else if !s.failing {
		s.log.Error().Err(err).Msg("cannot save what has been posted to Discord, so a restart now could repeat or lose a post")
	}
	s.failing = err != nil
}
