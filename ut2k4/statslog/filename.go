package statslog

import (
	"errors"
	"net"
	"path/filepath"
	"strconv"
	"strings"
)

// IsLogName reports whether a file's name may be that of a stats log, finished or still being written.
func IsLogName(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".log") || strings.HasSuffix(name, ".log.tmp") || hasStockName(name) && isOpenName(name)
}

// IsOtherFile reports whether err, from reading the file at path, shows that it is not meant to be a stats log.
// Chat logs and mods' logs share the folder.
func IsOtherFile(path string, err error) bool {
	return (errors.Is(err, ErrForeign) || errors.Is(err, ErrEmpty)) && !hasStockName(filepath.Base(path))
}

// isOpenName reports whether a name is that of a log which the game has not closed.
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

// AddressPort returns the game port in a server's host:port, or 0 if it has none. Compare it with [Port] to find that server's logs.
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
