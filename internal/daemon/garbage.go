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

// garbagePercent allows 10 MB, but no more than the live heap and no less than a quarter of it.
func garbagePercent(live uint64) int {
	const allowance = 10 << 20
	return int(min(max(100*allowance/(live+1), 25), 100))
}
