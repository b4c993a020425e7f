package daemon

import (
	"runtime"
	"testing"
)

func TestTheMemoryLimitStaysAboveWhatIsLive(t *testing.T) {
	history := make([]byte, 150e6)
	runtime.GC()
	if limit := memoryLimit(memoryInUse()); limit < 2*int64(len(history)) {
		t.Errorf("a limit of %d bytes beside %d that are live", limit, len(history))
	}
	runtime.KeepAlive(history)
	runtime.GC()
	if limit := memoryLimit(memoryInUse()); limit > 100e6 {
		t.Errorf("a limit of %d bytes with almost nothing live", limit)
	}
}
