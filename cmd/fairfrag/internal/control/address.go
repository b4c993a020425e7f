package control

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	socketName = "socket"
	// If the socket's usual path would be too long, it goes in a temporary folder, whose path is kept in this file.
	addressFile = "address"
	// longestSocketPath is that of macOS; Linux and Windows allow 107 bytes.
	longestSocketPath = 103
)

// folderOf returns the folder of a database's socket, which is the same for every spelling of the database's path.
// The file need not exist, since run may still hold one that has been deleted.
func folderOf(database string) (string, error) {
	path, err := filepath.Abs(database)
	if err != nil {
		return "", err
	}
	path, err = filepath.EvalSymlinks(path)
	if missing, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, fs.ErrNotExist) {
		path, err = missing.Path, nil // This is where the links led.
	}
	return path + ".control", err
}

func socketIn(folder string) string {
	if elsewhere, err := os.ReadFile(filepath.Join(folder, addressFile)); err == nil {
		return filepath.Join(string(elsewhere), socketName)
	}
	return filepath.Join(folder, socketName)
}

// makeFolder creates the folder and returns the path for a socket in it. The caller has the database locked,
// so any folder that is there already was left by a crash.
func makeFolder(folder string) (socket string, err error) {
	removeFolder(folder)
	if err := os.Mkdir(folder, 0o700); err != nil {
		return "", err
	}
	if len(socketIn(folder)) > longestSocketPath {
		elsewhere, err := os.MkdirTemp("", "fairfrag")
		if err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(folder, addressFile), []byte(elsewhere), 0o600); err != nil {
			_ = os.Remove(elsewhere)
			return "", err
		}
	}
	return socketIn(folder), nil
}

// removeFolder removes what makeFolder made, and nothing else. If that fails, the next makeFolder reports it.
func removeFolder(folder string) {
	socket := socketIn(folder)
	for _, path := range []string{socket, filepath.Dir(socket), filepath.Join(folder, addressFile), folder} {
		_ = os.Remove(path)
	}
}
