package hdfs

import (
	"bufio"
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/storage/outage"
)

// maxLines bounds the connections to a NameNode. A client makes one call at a time, and opening a file takes three.
const maxLines = 8

// A line is one client of a cluster, made on first use. The client itself
// reconnects, and fails over between NameNodes.
type line struct {
	readers atomic.Int32
	// breaks counts the connections to DataNodes that failed while they were read.
	breaks atomic.Int64

	// The session's lock guards these.
	client *gohdfs.Client
	expiry time.Time // zero if the client lasts
}

// joinIdlestLine adds a reader to the first of the lines that have the fewest.
func (s *session) joinIdlestLine() (idlest *line, leave func()) {
	idlest = &s.lines[0]
	for i := range s.lines {
		if s.lines[i].readers.Load() < idlest.readers.Load() {
			idlest = &s.lines[i]
		}
	}
	idlest.readers.Add(1)
	return idlest, sync.OnceFunc(func() { idlest.readers.Add(-1) })
}

func (l *line) dialDataNode(dialer *outage.Dialer) func(context.Context, string, string) (net.Conn, error) {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return newWindowConn(dataConn{conn, bufio.NewReaderSize(conn, pieceSize), l}), nil
	}
}

// A dataConn has a buffer, since the client reads each packet in four small pieces.
type dataConn struct {
	net.Conn
	buffered *bufio.Reader
	line     *line
}

func (c dataConn) Read(p []byte) (int, error) {
	n, err := c.buffered.Read(p)
	if err != nil {
		c.line.breaks.Add(1)
	}
	return n, err
}
