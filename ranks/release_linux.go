package ranks

import (
	"syscall"

	"go.etcd.io/bbolt"
)

// releasePages lets go of the pages of the file that have been read. They stay in the system's cache,
// but no longer count as this process's memory, which would otherwise grow with the history.
// The mapping is read-only and shared, so nothing is lost, and it cannot move while tx is open.
func releasePages(tx *bbolt.Tx) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, tx.DB().Info().Data, uintptr(tx.Size()), syscall.MADV_DONTNEED) // only advice
}
