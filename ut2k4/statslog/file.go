package statslog

import (
	"errors"
	"io"
	"net"
	"path/filepath"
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

// stockPort reads the port in a name such as Stats_7777_2024_3_9.log.
func stockPort(name string) (port int, isStock bool) {
	prefix, rest, _ := strings.Cut(name, "_")
	digits, _, more := strings.Cut(rest, "_")
	n, err := strconv.ParseUint(digits, 10, 16)
	if err != nil || !more || !strings.EqualFold(prefix, "Stats") {
		return 0, false
	}
	return int(n), true
}

func hasStockName(name string) bool {
	_, isStock := stockPort(name)
	return isStock
}

// AddressPort returns the game port in a server's host:port, or 0 if it has none. It tells the server's logs from others in their folder.
func AddressPort(address string) int {
	_, text, _ := net.SplitHostPort(address)
	port, _ := strconv.Atoi(text)
	return port
}

// Port returns the game port in a log's file name, or 0 if the admin has changed GameStats.LogFileName.
func Port(path string) int {
	port, _ := stockPort(filepath.Base(path))
	return port
}
