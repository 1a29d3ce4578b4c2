package outage

import (
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"time"
)

// A Dialer makes connections on which silence is an error, so that a frozen
// server counts as an outage and not as a slow job.
type Dialer struct {
	// Connect bounds dialling, and Silence each read and write.
	Connect, Silence time.Duration

	mu     sync.Mutex
	open   map[*conn]struct{}
	closed bool
}

// DialContext connects to address.
func (d *Dialer) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	raw, err := (&net.Dialer{Timeout: d.Connect}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		raw.Close()
		return nil, net.ErrClosed
	}
	if d.open == nil {
		d.open = map[*conn]struct{}{}
	}
	c := &conn{Conn: raw, dialer: d}
	d.open[c] = struct{}{}
	return c, nil
}

// Close ends all connections, and with them any call that waits on one.
func (d *Dialer) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	for c := range d.open {
		c.Conn.Close()
	}
	clear(d.open)
}

type conn struct {
	net.Conn
	dialer *Dialer
}

// extend moves both deadlines: a reply is not late while its request is being sent.
func (c *conn) extend() {
	_ = c.SetDeadline(time.Now().Add(c.dialer.Silence)) // A closed connection fails by itself.
}

func (c *conn) Read(p []byte) (int, error) {
	c.extend()
	n, err := c.Conn.Read(p)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		// Some callers drop a failed connection without closing it.
		c.Close()
	}
	return n, err
}

func (c *conn) Write(p []byte) (int, error) {
	c.extend()
	return c.Conn.Write(p)
}

func (c *conn) Close() error {
	c.dialer.mu.Lock()
	delete(c.dialer.open, c)
	c.dialer.mu.Unlock()
	return c.Conn.Close()
}
