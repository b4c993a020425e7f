//go:build unix

package atomicfile

import (
	"os"
	"syscall"
)

// keepOwner gives file to the owner of the one at path, so that root does not take a service's file away from it.
func keepOwner(file *os.File, path string) {
	if info, err := os.Stat(path); err == nil {
		old := info.Sys().(*syscall.Stat_t)
		_ = file.Chown(int(old.Uid), int(old.Gid)) // only root may
	}
}
