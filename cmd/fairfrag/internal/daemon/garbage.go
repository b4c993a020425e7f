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
	for tick := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			debug.SetMemoryLimit(memoryLimit(memoryInUse()))
		}
	}
}

// memoryInUse leaves out the holes in the heap's pages: they grow with the limit, which would then raise itself.
func memoryInUse() int64 {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}

// memoryLimit is a budget that, with the program's own code, makes 100 MB. Once what is in use no longer fits
// it gives way quickly, for a limit that cannot be kept only has the collector run without pause.
func memoryLimit(inUse int64) int64 {
	const budget, fits = 82e6, 62e6
	return budget + 3*max(inUse-fits, 0)
}
