package statslog

import (
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/fairfrag/fairfrag/ranks"
)

// Read returns the result of one whole log. See [Log.Result].
func Read(r io.Reader, zone *time.Location, rules Rules) (ranks.Result, error) {
	l := NewLog(zone)
	if _, err := l.ReadFrom(r); err != nil {
		return ranks.Result{}, err
	}
	if err := l.Close(); err != nil {
		return ranks.Result{}, err
	}
	return l.Result(rules)
}

// Open opens a log for reading in a way that lets the game go on writing to it and rename it.
// On Windows, os.Open does not allow the rename; os.Root does. Errors do not repeat the path.
func Open(path string) (*os.File, error) {
	file, err := openShared(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return file, err
}

func openShared(path string) (*os.File, error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeSymlink != 0: // a root follows no link that leads out of it
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
		return openShared(path)
	case !info.Mode().IsRegular() && !info.IsDir(): // opening a pipe could block for ever; a folder gives its own error
		return nil, errors.New("not a regular file")
	}
	return os.OpenInRoot(filepath.Dir(path), filepath.Base(path))
}

// IsLogName tells the files in a log folder that may be logs, open or closed.
func IsLogName(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".log") || strings.HasSuffix(name, ".log.tmp") || hasStockName(name) && isOpenName(name)
}

// IsStranger tells, from the error of reading it, a file that is not meant to be a stats log. Chat logs and mods' logs share the folder.
func IsStranger(path string, err error) bool {
	return (errors.Is(err, ErrForeign) || errors.Is(err, ErrEmpty)) && !hasStockName(filepath.Base(path))
}

func isOpenName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".tmp") }

var stockName = regexp.MustCompile(`(?i)^Stats_(\d{1,5})_`)

func hasStockName(name string) bool { return stockName.MatchString(name) }

// AddressPort returns the game port in a server's host:port, or 0 if it has none. It tells the server's logs from others in their folder.
func AddressPort(address string) int {
	_, text, _ := net.SplitHostPort(address)
	port, _ := strconv.Atoi(text)
	return port
}

// Port returns the game port in a log's file name, or 0 if the admin has changed GameStats.LogFileName.
func Port(path string) int {
	found := stockName.FindStringSubmatch(filepath.Base(path))
	if found == nil {
		return 0
	}
	port, _ := strconv.Atoi(found[1])
	return port
}
