package config

import (
	"bytes"
	"context"
	"os"
	"time"
)

const watchInterval = 500 * time.Millisecond

// Watch calls reload for each signal, and whenever the file at path has been saved with other content than loaded.
// It returns when ctx is done.
func Watch(ctx context.Context, path string, loaded []byte, signals <-chan os.Signal, reload func()) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	lastSeen := loaded
	for {
		signalled := false
		select {
		case <-ctx.Done():
			return
		case <-signals:
			signalled = true
		case <-ticker.C:
		}
		// An editor may remove or empty the file as it saves, so the content must be the same at two checks in a row.
		seen, _ := os.ReadFile(path)
		if signalled || (len(seen) > 0 && bytes.Equal(seen, lastSeen) && !bytes.Equal(seen, loaded)) {
			loaded = seen
			reload()
		}
		lastSeen = seen
	}
}
