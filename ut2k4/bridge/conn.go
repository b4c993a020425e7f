package bridge

import (
	"crypto/subtle"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"
)

const (
	helloTimeout = 5 * time.Second
	// The mutator reports every 4 s, but not while the server loads a map.
	silenceTimeout = 30 * time.Second
	writeTimeout   = 5 * time.Second
)

// These errors say why Greet refused a mutator.
var (
	ErrWrongSecret  = errors.New("the secret in System/FairFrag.ini is not this server's bridge_secret")
	ErrWrongVersion = errors.New("the mutator is from another version of fairfrag: run `fairfrag bridge` and compile it again")
)

// Conn is the link to the mutator of one map. One goroutine may Read while another sends.
type Conn struct {
	conn     net.Conn
	revision int
	reader   reader
	synced   atomic.Int64 // the number of the last SYNC sent
}

// Greet checks a new connection's secret and tells the mutator which commands to forward.
// It closes the connection if that fails.
func Greet(conn net.Conn, secret string, commands []string) (*Conn, error) {
	c := &Conn{conn: conn, reader: newReader(conn)}
	err := c.checkHello(secret)
	if err == nil {
		err = c.Send(order("WELCOME", strings.Join(commands, " ")))
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return c, nil
}

func (c *Conn) checkHello(secret string) error {
	_ = c.conn.SetReadDeadline(time.Now().Add(helloTimeout)) // fails only on a closed connection, as the read will
	h, err := c.reader.hello()
	switch {
	case err != nil:
		return err
	case subtle.ConstantTimeCompare([]byte(h.secret), []byte(secret)) != 1:
		err = ErrWrongSecret
	case h.version != protocolVersion:
		err = ErrWrongVersion
	default:
		c.revision = h.revision
		return nil
	}
	_ = c.Send(order("DENIED", err)) // only so that the game's log shows the reason
	return err
}

// Outdated reports whether the mutator is older than [Revision]. It then works without the newer orders and fields.
func (c *Conn) Outdated() bool { return c.revision < Revision }

// Read returns the next whole message. After an error the connection must be closed.
func (c *Conn) Read() (Message, error) {
	_ = c.conn.SetReadDeadline(time.Now().Add(silenceTimeout)) // as in checkHello
	m, err := c.reader.message()
	if err != nil {
		return Message{}, err
	}
	return m, c.Send("OK")
}

// Send sends orders that change nothing in a State, such as Tell and Hold.
func (c *Conn) Send(orders ...Order) error {
	if len(orders) == 0 {
		return nil
	}
	var batch strings.Builder
	for _, order := range orders {
		batch.WriteString(string(order))
		batch.WriteByte('\n')
	}
	_ = c.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // as in checkHello
	_, err := io.WriteString(c.conn, batch.String())
	return err
}

// Change sends orders that move players or bots, and asks for a State that shows their effect.
// Every State that arrives before that one is Stale.
func (c *Conn) Change(orders ...Order) error {
	return c.Send(append(orders[:len(orders):len(orders)], order("SYNC", c.synced.Add(1)))...)
}

// Stale reports whether m is a State from before the last Change. Acting on it would do things twice.
func (c *Conn) Stale(m Message) bool {
	return m.State != nil && int64(m.synced) != c.synced.Load()
}

// Close closes the connection. The mutator then leaves teams and bots to the game until it has connected again.
func (c *Conn) Close() error { return c.conn.Close() }
