package control

import (
	"os"
	"path/filepath"
)

const (
	socketName = "socket"
	// pointerName is a file that names a temporary folder for the socket, where its usual path would be too long.
	pointerName = "address"
	// longestSocketPath is that of macOS; Linux and Windows allow 107 bytes.
	longestSocketPath = 103
)

// folderOf gives the same folder for every spelling of a database's path.
func folderOf(database string) (string, error) {
	path, err := filepath.Abs(database)
	if err != nil {
		return "", err
	}
	path, err = filepath.EvalSymlinks(path)
	return path + ".control", err
}

func socketIn(folder string) string {
	if elsewhere, err := os.ReadFile(filepath.Join(folder, pointerName)); err == nil {
		return filepath.Join(string(elsewhere), socketName)
	}
	return filepath.Join(folder, socketName)
}

// makeFolder returns the path for a new socket. The caller holds the database, so whatever is there was left by a crash.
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
		if err := os.WriteFile(filepath.Join(folder, pointerName), []byte(elsewhere), 0o600); err != nil {
			_ = os.Remove(elsewhere)
			return "", err
		}
	}
	return socketIn(folder), nil
}

// removeFolder removes what makeFolder made, and nothing else. Anything that stays shows as an error in the next makeFolder.
func removeFolder(folder string) {
	socket := socketIn(folder)
	for _, path := range []string{socket, filepath.Dir(socket), filepath.Join(folder, pointerName), folder} {
		_ = os.Remove(path)
	}
}
