package remote_test

import (
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
	"github.com/fairfrag/fairfrag/ut2k4/logsource/remote"
	"github.com/fairfrag/fairfrag/ut2k4/sim/filehost"
)

// cutConn breaks once the server has written left bytes on all of its connections together.
type cutConn struct {
	net.Conn
	left *atomic.Int64
}

func (c cutConn) Write(p []byte) (int, error) {
	left := c.left.Add(-int64(len(p)))
	if left >= 0 {
		return c.Conn.Write(p)
	}
	n, _ := c.Conn.Write(p[:max(int64(len(p))+left, 0)])
	c.Close()
	return n, net.ErrClosed
}

// fetchAll returns the names and the contents of a folder's files.
func fetchAll(folder *remote.Folder) (string, error) {
	files, err := folder.List("", logsource.All)
	if err != nil {
		return "", err
	}
	var all strings.Builder
	for _, file := range files {
		content, err := folder.Open(file, 0)
		if err != nil {
			return "", err
		}
		all.WriteString(file.Name + ": ")
		_, err = io.Copy(&all, content)
		if err = errors.Join(err, content.Close()); err != nil {
			return "", err
		}
	}
	return all.String(), nil
}

func TestAnFTPConnectionMayBreakAfterAnyByte(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.log"), []byte("0123456789"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, noMLSD := range []bool{false, true} {
		for n, whole := int64(0), false; !whole; n++ {
			var left atomic.Int64
			left.Store(n)
			host := must(filehost.Start(filehost.Config{
				Dir: dir, Scheme: remote.FTP, User: "ut", Password: password, NoMLSD: noMLSD,
				Wrap: func(conn net.Conn) net.Conn { return cutConn{conn, &left} },
			}))
			got, err := fetchAll(open(t, host.URL(), remote.Options{Password: password}))
			whole = left.Load() >= 0
			host.Close()
			if err == nil && got != "a.log: 0123456789" || err != nil && (whole || !errors.Is(err, logsource.ErrConnection) || errors.Is(err, logsource.ErrLogin)) {
				t.Fatalf("cut after %d bytes: got %q, %v", n, got, err)
			}
		}
	}
}
