package daemon

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// limitGarbage keeps the process small until ctx is done, unless the admin has set GOMEMLIMIT.
// Go lets garbage grow as large as the live heap, which here is mostly history that never becomes garbage,
// on a machine whose memory is meant for the game servers.
func limitGarbage(ctx context.Context) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	for tick := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			metrics.Read(inUse)
			debug.SetMemoryLimit(memoryLimit(int64(inUse[0].Value.Uint64() + inUse[1].Value.Uint64())))
		}
	}
}

// memoryLimit is the budget while what is in use fits it with room to spare, which with the program's own code makes under 100 MB.
// Past that it gives way quickly, for a limit that cannot be kept only has the collector run without pause.
func memoryLimit(inUse int64) int64 {
	const budget, fits = 79e6, 62e6
	return budget + 3*max(inUse-fits, 0)
}
