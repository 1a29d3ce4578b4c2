package shuffle

import (
	"context"
	"io"
)

// A slice is a stretch of a partition's records, and what a lane makes of them.
// Its records stay where they are until the lane cuts the next.
type slice struct {
	ctx context.Context
	// before is the key of the record that precedes the slice, or nil.
	before []byte
	// size is the bytes of its records.
	size int
	// pieces holds the records from each of the partition's inputs.
	pieces []pieces
	// copies holds those that came from files, whose windows move on.
	copies []byte
	tree   loserTree

	// output comes from empty, and goes to chunks.
	output []byte
	empty  chan []byte
	chunks chan chunk
}

// pieces is a source of whole records.
type pieces struct {
	list [][]byte
	next int
}

func (p *pieces) refill([]byte) ([]byte, error) {
	if p.next == len(p.list) {
		return nil, io.EOF
	}
	p.next++
	return p.list[p.next-1], nil
}

// clear waits until the lane has room for another slice.
func (s *slice) clear() error {
	for i := range s.pieces {
		s.pieces[i] = pieces{list: s.pieces[i].list[:0]}
	}
	s.copies, s.size = s.copies[:0], 0
	return s.takeBuffer()
}

func (s *slice) add(from *offer, records []byte) {
	if from.cursor.source != nil {
		s.copies = append(s.copies, records...)
		records = s.copies[len(s.copies)-len(records):]
	}
	s.size += len(records)
	to := &s.pieces[from.sequence]
	to.list = append(to.list, records)
}

func (s *slice) startMerge() {
	cursors := s.tree.cursors[:0]
	for i := range s.pieces {
		if len(s.pieces[i].list) > 0 {
			cursors = append(cursors, cursor{source: &s.pieces[i]})
		}
	}
	s.tree.cursors, s.tree.started = cursors, false
}

func (s *slice) send() { s.chunks <- chunk{s.output, s.empty} }

func (s *slice) takeBuffer() (err error) {
	s.output, err = receive(s.ctx, s.empty)
	return err
}

// copyRecords merges the slice as it is encoded in batches.
func (s *slice) copyRecords() error {
	c, err := s.tree.next()
	for ; err == nil; c, err = s.tree.next() {
		s.output = append(s.output, c.unread[:c.end]...)
	}
	if err == io.EOF {
		return nil
	}
	return err
}
