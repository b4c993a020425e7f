package daemon

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// limitGarbage keeps the process close to the size of its data until ctx is done, unless the admin has set GOGC.
// Go lets garbage grow as large as the live heap, which here is mostly history that never becomes garbage,
// on a machine whose memory is meant for the game servers.
func limitGarbage(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	defer debug.SetGCPercent(100)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for tick := time.Tick(2 * time.Second); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			metrics.Read(live)
			debug.SetGCPercent(garbagePercent(live[0].Value.Uint64()))
		}
	}
}

// garbagePercent allows 8 MB beside a heap of up to 64 MB. A larger one is slow to collect, and so gets more, up to Go's usual share.
func garbagePercent(live uint64) int {
	const least, small = 8 << 20, 64 << 20
	allowed := least + max(live, small) - small
	return int(min(100*allowed/(live+1), 100))
}
