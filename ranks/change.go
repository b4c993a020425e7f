package ranks

import (
	"slices"
	"sync"
)

// A change tells the ledger what one write touched. The ledger reads the new state from the file.
type change struct {
	tx      int
	rebuild bool
	from    *matchKey // the earliest result added or removed
	alias   string    // whose link was set
}

// changes are the writes that the ledger has not seen yet.
type changes struct {
	mu   sync.Mutex
	list []change
}

func (c *changes) add(next change) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A transaction number comes again only after a failed commit, which changed nothing.
	if n := len(c.list); n > 0 && c.list[n-1].tx == next.tx {
		c.list = c.list[:n-1]
	}
	c.list = append(c.list, next)
}

func (c *changes) all() []change {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.list)
}

// take removes and returns the changes that transaction tx sees.
func (c *changes) take(tx int) []change {
	c.mu.Lock()
	defer c.mu.Unlock()
	n := slices.IndexFunc(c.list, func(ch change) bool { return ch.tx > tx })
	if n < 0 {
		n = len(c.list)
	}
	taken := c.list[:n]
	c.list = slices.Clone(c.list[n:])
	return taken
}
