package storage

import (
	"fmt"
	"io"
)

// A Cursor is the position of a reader that fetches nothing until it is read.
type Cursor struct {
	Offset, Size int64
}

// Seek implements io.Seeker.
func (c *Cursor) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += c.Offset
	case io.SeekEnd:
		offset += c.Size
	}
	if offset < 0 {
		return c.Offset, fmt.Errorf("seek to offset %d, before the start", offset)
	}
	c.Offset = offset
	return offset, nil
}
