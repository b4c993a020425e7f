// Package logsource reads stats logs from a folder on this machine, an archive, or,
// through package remote, a folder on an FTP or SFTP server. Nothing in it writes, renames or deletes a file.
package logsource

import (
	"errors"
	"fmt"
	"io"
	"time"
)

// Source is a folder that can be read. Only Close may be called while another method is running.
type Source interface {
	// List returns the entries of dir whose names pass want. Use "" for the source's own folder, and slashes for others.
	List(dir string, want func(name string) bool) ([]File, error)
	// Open reads a listed file from offset on, up to its listed size or beyond. Close the reader before the next call.
	Open(file File, offset int64) (io.ReadCloser, error)
	// Path names a file in messages. It never holds a password.
	Path(name string) string
	// Close interrupts a call that is waiting for the network. The Source must not be used afterwards.
	Close() error
}

// File is an entry of a folder, as it was when listed.
type File struct {
	Name     string // relative to the source's own folder
	Size     int64
	Modified time.Time // by the source's clock, and only to the day where its listing is not exact
	IsDir    bool
}

// The errors of the connection to a Source, as opposed to those of a single file. Test for them with errors.Is.
var (
	ErrConnection = errors.New("the connection failed")
	// ErrLogin is an ErrConnection that only the admin can fix, such as a wrong password or a changed host key.
	ErrLogin = fmt.Errorf("%w at the login", ErrConnection)
)

// All is the filter for List that passes every name.
func All(string) bool { return true }
