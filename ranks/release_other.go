//go:build !linux

package ranks

import "go.etcd.io/bbolt"

// releasePages has nothing to do on systems that report a mapped file apart from a process's own memory.
func releasePages(*bbolt.Tx) {}
