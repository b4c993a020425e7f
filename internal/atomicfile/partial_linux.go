package atomicfile

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// createPartial creates a file that is in no folder until giveName is called, so that a kill leaves nothing behind.
func createPartial(dir string) (file *os.File, giveName func() (string, error), err error) {
	fd, err := unix.Open(dir, unix.O_TMPFILE|unix.O_RDWR|unix.O_CLOEXEC, 0o600)
	if err != nil {
		return createNamed(dir)
	}
	file = os.NewFile(uintptr(fd), fmt.Sprint("/proc/self/fd/", fd))
	if _, err := os.Stat(file.Name()); err != nil { // /proc is not mounted
		file.Close()
		return createNamed(dir)
	}
	return file, func() (string, error) {
		name := filepath.Join(dir, partialPrefix+rand.Text())
		return name, unix.Linkat(unix.AT_FDCWD, file.Name(), unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
	}, nil
}
