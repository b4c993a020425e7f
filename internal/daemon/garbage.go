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
			debug.SetMemoryLimit(memoryLimit(memoryNeeded()))
		}
	}
}

// memoryNeeded is what the runtime would hold with no garbage and no free pages.
func memoryNeeded() int64 {
	read := func(name string) int64 {
		sample := []metrics.Sample{{Name: name + ":bytes"}}
		metrics.Read(sample)
		return int64(sample[0].Value.Uint64())
	}
	const class = "/memory/classes/"
	garbage := read(class+"heap/objects") - read("/gc/heap/live")
	return read(class+"total") - read(class+"heap/released") - read(class+"heap/free") - garbage
}

// memoryLimit is a budget that, with the program's own code, makes under 100 MB. Once little of it is to spare
// it gives way quickly, for a limit that cannot be kept only has the collector run without pause.
func memoryLimit(needed int64) int64 {
	const budget, spare = 82e6, 5e6
	return budget + 3*max(needed+spare-budget, 0)
}
