package socket

import (
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// writeTimeout is how long a client may take to accept one message.
const writeTimeout = 15 * time.Second

// Conn is one client's WebSocket. Sending never blocks: messages are queued, and written by a goroutine that runs only
// while the queue is not empty.
type Conn struct {
	backlogLimit int
	pingEvery    time.Duration

	mu         sync.Mutex
	conn       *websocket.Conn // nil until the upgrade is done
	pinger     *time.Timer
	queue      [][]byte
	backlog    int    // bytes queued or being written
	writing    bool   // flush is running
	closeFrame []byte // the close frame to write after the queue
	dropped    bool
}

func (c *Conn) attach(conn *websocket.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn = conn
	c.pinger = time.AfterFunc(c.pingEvery, c.ping)
	if c.dropped {
		c.dropLocked()
	}
}

// Read calls handle with each message from the client, in order, and returns when the connection is gone.
func (c *Conn) Read(handle func(message []byte)) {
	alive := func(string) error { return c.conn.SetReadDeadline(time.Now().Add(c.pingEvery * 5 / 2)) }
	c.conn.SetPongHandler(alive)
	for alive("") == nil {
		_, message, err := c.conn.ReadMessage()
		if err != nil {
			return
		}
		handle(message)
	}
}

// Send queues a text message, which may be shared between sockets and must not be changed afterwards.
func (c *Conn) Send(message []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.dropped || c.closeFrame != nil:
	case c.backlog > c.backlogLimit:
		c.dropLocked()
	default:
		c.queue = append(c.queue, message)
		c.backlog += len(message)
		c.startFlush()
	}
}

// Close writes the queued messages and a close frame with one of the websocket.Close… codes, and then closes the
// connection. It does not block.
func (c *Conn) Close(code int, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closeFrame == nil {
		c.closeFrame = websocket.FormatCloseMessage(code, reason)
		c.startFlush()
	}
}

func (c *Conn) startFlush() {
	if !c.writing {
		c.writing = true
		go c.flush()
	}
}

func (c *Conn) flush() {
	for written := 0; ; {
		c.mu.Lock()
		batch, closeFrame := c.queue, c.closeFrame
		c.queue = nil
		c.backlog -= written
		c.writing = len(batch) > 0
		c.mu.Unlock()

		if len(batch) == 0 {
			if closeFrame != nil {
				c.sendCloseFrame(closeFrame)
			}
			return
		}
		written = 0
		for _, message := range batch {
			_ = c.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // only stores the time
			if c.conn.WriteMessage(websocket.TextMessage, message) != nil {
				c.drop()
				return
			}
			written += len(message)
		}
	}
}

// sendCloseFrame gives the client a moment to answer the close frame, which ends Read. Closing the socket at once, with
// unread input, would reset the connection and lose our last messages.
func (c *Conn) sendCloseFrame(closeFrame []byte) {
	_ = c.conn.WriteControl(websocket.CloseMessage, closeFrame, time.Now().Add(writeTimeout)) // dropped either way
	time.AfterFunc(2*time.Second, c.drop)
}

func (c *Conn) ping() {
	if c.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTimeout)) != nil {
		c.drop()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.dropped {
		c.pinger.Reset(c.pingEvery)
	}
}

// drop cuts the connection at once, which ends Read.
func (c *Conn) drop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dropLocked()
}

func (c *Conn) dropLocked() {
	c.dropped, c.queue = true, nil
	if c.conn != nil {
		c.pinger.Stop()
		_ = c.conn.Close() // nothing can be done about an error
	}
}
