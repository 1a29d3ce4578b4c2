package shuffle

import (
	"io"
	"unsafe"
)

// A cursor steps through the records of one sorted sequence.
type cursor struct {
	// unread starts with the current record, which ends at end.
	unread              []byte
	keyAt, valueAt, end int
	// source is nil when unread is all there is.
	source source
	// sortKey is that of the current record, in a merge that uses them.
	sortKey []byte
}

// A source supplies a cursor's bytes piece by piece.
type source interface {
	// refill returns rest followed by more bytes, or io.EOF after the last.
	refill(rest []byte) ([]byte, error)
}

func (c *cursor) key() []byte   { return c.unread[c.keyAt:c.valueAt:c.valueAt] }
func (c *cursor) value() []byte { return c.unread[c.valueAt:c.end:c.end] }

// advance returns io.EOF after the last record.
func (c *cursor) advance() (err error) {
	c.unread = c.unread[c.end:]
	for {
		if isShort(c.unread) {
			c.keyAt, c.valueAt, c.end = shortRecordBounds(c.unread)
		} else {
			c.keyAt, c.valueAt, c.end = recordBounds(c.unread)
		}
		if c.end <= len(c.unread) {
			// A merge reads more sequences at once than the CPU's own prefetcher can track.
			prefetchRecord(unsafe.Add(unsafe.Pointer(unsafe.SliceData(c.unread)), c.end-1))
			return nil
		}
		if c.source == nil {
			return io.EOF
		}
		if c.unread, err = c.source.refill(c.unread); err != nil {
			return err
		}
	}
}

// walkAhead is how many bytes ahead advanceBy prefetches.
const walkAhead = 1024

// advanceBy passes as many records as lie together within size bytes, or else
// one, and returns them. The last of them is then the current record.
func (c *cursor) advanceBy(size int) ([]byte, error) {
	if err := c.advance(); err != nil {
		return nil, err
	}
	records, last, next := c.unread, 0, c.end
	for limit := min(size, len(records)); next < limit; {
		prefetch(unsafe.Pointer(&records[min(next+walkAhead, len(records)-1)]))
		length := 0
		if record := records[next:]; isShort(record) {
			_, _, length = shortRecordBounds(record)
		} else {
			_, _, length = recordBounds(record)
		}
		if next+length > limit {
			break
		}
		last, next = next, next+length
	}
	c.unread = records[last:]
	c.keyAt, c.valueAt, c.end = recordBounds(c.unread)
	return records[:next], nil
}
