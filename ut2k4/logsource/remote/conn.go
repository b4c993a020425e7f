package remote

import (
	"context"
	"errors"
	"net"
	"time"
)

// maxListing is the most bytes in an FTP listing. One of 100,000 logs has about 10 MB.
const maxListing = 64 << 20

var errListingTooLarge = errors.New("the listing is over the limit of 64 MB: move old logs to another folder")

// dial opens a connection that closes when ctx is done.
func dial(ctx context.Context, address string, timeout time.Duration) (*deadlineConn, error) {
	dialer := net.Dialer{Timeout: timeout}
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	return &deadlineConn{Conn: conn, timeout: timeout, stop: context.AfterFunc(ctx, func() { conn.Close() })}, nil
}

// deadlineConn fails once no byte has been sent or received for timeout. A slow transfer may take as long as it needs.
type deadlineConn struct {
	net.Conn
	timeout time.Duration
	stop    func() bool
	limit   int64 // the most bytes that may be read; 0 for no limit
	read    int64
}

func (c *deadlineConn) Read(p []byte) (int, error) {
	if c.limit > 0 && c.read > c.limit {
		return 0, errListingTooLarge
	}
	_ = c.SetDeadline(time.Now().Add(c.timeout)) // it fails only on a closed connection, as the read then does
	n, err := c.Conn.Read(p)
	c.read += int64(n)
	return n, err
}

func (c *deadlineConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.timeout)) // also extends the read in which SSH waits for the answer
	return c.Conn.Write(p)
}

func (c *deadlineConn) Close() error {
	c.stop()
	return c.Conn.Close()
}
