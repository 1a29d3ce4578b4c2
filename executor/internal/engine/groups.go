package engine

import (
	"bytes"
	"io"

	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
)

// Groups is the input of a reducer or combiner: sorted records, cut into groups.
type Groups struct {
	// First is the key of the group's first record. It lasts for the whole group.
	First []byte
	// Key and Value are the current record, until the next call of NextValue.
	Key, Value []byte

	try     *try
	stream  shuffle.Stream
	compare func(a, b []byte) int // nil when only identical keys group
	// progress and selection are nil for a combiner.
	progress  func() float64
	selection *selection

	// A group ends only when the next one's first record has been read. waiting is true
	// while Key and Value hold a record that was not handed out yet, and open while
	// more records may belong to the current group.
	waiting, open bool
	// previous is the last key handed out, which a custom grouping compares with
	// the next, as Hadoop does.
	previous        []byte
	groups, records int64
	// err is io.EOF after the last record.
	err error
}

func newGroups(t *try, stream shuffle.Stream, compare func(a, b []byte) int) *Groups {
	// An empty key must not be nil, which a part file would leave out.
	return &Groups{First: []byte{}, try: t, stream: stream, compare: compare}
}

// NextGroup moves to the next group, passing over any values left in this one.
func (g *Groups) NextGroup() bool {
	for {
		for g.NextValue() {
		}
		if !g.waiting && !g.read() {
			return false
		}
		g.First = append(g.First[:0], g.Key...)
		if g.compare != nil {
			g.previous = append(g.previous[:0], g.Key...)
		}
		g.waiting, g.open = true, true
		if g.selection == nil || g.selected() {
			g.groups++
			return true
		}
	}
}

// NextValue moves to the group's next record. An error ends the input and fails
// the try.
func (g *Groups) NextValue() bool {
	switch {
	case !g.open:
		return false
	case g.waiting:
		g.waiting = false
	case !g.read():
		g.open = false
		return false
	case !g.belongs():
		g.waiting, g.open = true, false
		return false
	}
	g.records++
	return true
}

func (g *Groups) belongs() bool {
	if g.compare == nil {
		return bytes.Equal(g.First, g.Key)
	}
	if g.compare(g.previous, g.Key) != 0 {
		return false
	}
	g.previous = append(g.previous[:0], g.Key...)
	return true
}

func (g *Groups) read() bool {
	t := g.try
	if g.err == nil && t.readDue.Load() {
		if g.progress != nil {
			t.setProgress(g.progress())
		}
		g.err = t.checkIn(&t.readDue)
	}
	if g.err == nil {
		if g.Key, g.Value, g.err = g.stream.Next(); g.err == nil {
			return true
		}
	}
	if g.err != io.EOF {
		g.err = t.abort(g.err)
	}
	return false
}

func (g *Groups) selected() bool {
	verdict := g.selection.decide()
	if verdict == take {
		return true
	}
	if verdict == stop {
		g.waiting, g.open, g.err = false, false, io.EOF
	}
	for before := g.records; g.NextValue(); g.records = before {
		if verdict == skip && g.err == nil {
			g.err = g.selection.save("", -1, g.Key, g.Value)
		}
	}
	return false
}

// Err is why the input ended early, or nil.
func (g *Groups) Err() error {
	if g.err == io.EOF {
		return nil
	}
	return g.err
}
