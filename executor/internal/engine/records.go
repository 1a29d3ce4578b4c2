package engine

import (
	"io"

	"github.com/lifeboat-mr/lifeboat/executor/internal/format"
)

// Records is a map task's input.
type Records struct {
	// Key and Value are the current record, until the next call of Next.
	Key, Value []byte

	try    *try
	reader format.Reader
	length int64
	count  int64
	// err is io.EOF after the last record.
	err error
}

// Next moves to the next record. An error ends the input and fails the try.
func (r *Records) Next() bool {
	t := r.try
	for r.err == nil {
		if t.readDue.Load() {
			t.setProgress(float64(r.reader.Consumed()) / float64(max(1, r.length)))
			if r.err = t.checkIn(&t.readDue); r.err != nil {
				return false
			}
		}
		if r.Key, r.Value, r.err = r.reader.Next(); r.err != nil {
			break
		}
		if t.selection == nil || r.selected() {
			r.count++
			return true
		}
	}
	if r.err != io.EOF {
		r.err = t.abort(r.err)
	}
	return false
}

func (r *Records) selected() bool {
	s := r.try.selection
	switch s.decide() {
	case take:
		return true
	case skip:
		r.err = s.save(r.File(), r.Offset(), r.Key, r.Value)
	case stop:
		r.err = io.EOF
	case pass:
	}
	return false
}

// Err is why Next returned false, or nil at the end of the input.
func (r *Records) Err() error {
	if r.err == io.EOF {
		return nil
	}
	return r.err
}

// Offset is where the current record starts in its file.
func (r *Records) Offset() int64 { return r.reader.Offset() }

// File names the file that the current record came from.
func (r *Records) File() string {
	if path := r.reader.Piece().File.Path; path.Name != "" {
		return path.String()
	}
	return ""
}
