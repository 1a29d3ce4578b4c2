package shuffle

import (
	"bytes"
	"io"
	"math/bits"
	"slices"
)

// A loserTree merges cursors with one comparison for each level. Every inner
// node remembers the loser of the match played there, and node 0 the winner.
// When the winner's cursor advances, only the matches on its path are replayed.
// Nodes carry their key's prefix, so most matches touch no record.
//
// Of equal keys the earlier cursor wins, which makes the merge stable.
type loserTree struct {
	cursors []cursor
	nodes   []contender
	compare func(a, b []byte) int // nil for the order of bytes
	// sortKey takes the place of compare. It is set only if it accepts every key.
	sortKey func(to, key []byte) ([]byte, bool)
	started bool
}

type contender struct {
	prefix prefix
	cursor int
}

// next returns the cursor that holds the next record, or io.EOF.
func (t *loserTree) next() (*cursor, error) {
	if !t.started {
		return t.start()
	}
	winner := t.nodes[0]
	if winner.prefix == exhausted {
		return nil, io.EOF
	}
	winner, err := t.advance(winner.cursor)
	if err != nil {
		return nil, err
	}
	nodes := t.nodes
	// A key that repeats would only win the same matches again.
	if winner.prefix == nodes[0].prefix && !winner.prefix.partial() {
		return &t.cursors[winner.cursor], nil
	}
	for at := (winner.cursor + len(nodes)) >> 1; at > 0; at >>= 1 {
		rival := nodes[at]
		// Either side is as likely to win, so a branch here would be mispredicted half the time.
		_, loses := bits.Sub64(uint64(rival.prefix), uint64(winner.prefix), 0)
		if rival.prefix == winner.prefix && t.winsTie(rival, winner) {
			loses = 1
		}
		prefixes, cursors := (rival.prefix^winner.prefix)&prefix(-loses), (rival.cursor^winner.cursor)&int(-loses)
		nodes[at] = contender{rival.prefix ^ prefixes, rival.cursor ^ cursors}
		winner = contender{winner.prefix ^ prefixes, winner.cursor ^ cursors}
	}
	return t.crown(winner)
}

func (t *loserTree) crown(winner contender) (*cursor, error) {
	if t.nodes[0] = winner; winner.prefix == exhausted {
		return nil, io.EOF
	}
	return &t.cursors[winner.cursor], nil
}

func (t *loserTree) start() (*cursor, error) {
	if len(t.cursors) == 0 {
		return nil, io.EOF
	}
	t.nodes = slices.Grow(t.nodes[:0], len(t.cursors))[:len(t.cursors)]
	winner, err := t.play(1)
	if err != nil {
		return nil, err
	}
	t.started = true
	return t.crown(winner)
}

// play holds the first matches below a node and returns their winner.
func (t *loserTree) play(at int) (contender, error) {
	if at >= len(t.nodes) {
		return t.advance(at - len(t.nodes))
	}
	winner, err := t.play(2 * at)
	if err != nil {
		return winner, err
	}
	rival, err := t.play(2*at + 1)
	if err != nil {
		return winner, err
	}
	if rival.prefix < winner.prefix || rival.prefix == winner.prefix && t.winsTie(rival, winner) {
		winner, rival = rival, winner
	}
	t.nodes[at] = rival
	return winner, nil
}

func (t *loserTree) advance(index int) (contender, error) {
	c := &t.cursors[index]
	switch err := c.advance(); {
	case err == nil && t.compare == nil:
		return contender{prefixOf(c.key()), index}, nil
	case err == nil && t.sortKey != nil:
		c.sortKey, _ = t.sortKey(c.sortKey[:0], c.key())
		return contender{prefixOf(c.sortKey), index}, nil
	case err == nil:
		return contender{undecided, index}, nil
	case err == io.EOF:
		return contender{exhausted, index}, nil
	default:
		return contender{}, err
	}
}

// winsTie decides between contenders with one prefix.
func (t *loserTree) winsTie(a, b contender) bool {
	order := 0
	if a.prefix.partial() {
		switch x, y := &t.cursors[a.cursor], &t.cursors[b.cursor]; {
		case t.compare == nil:
			order = bytes.Compare(x.key(), y.key())
		case t.sortKey != nil:
			order = bytes.Compare(x.sortKey, y.sortKey)
		default:
			order = t.compare(x.key(), y.key())
		}
	}
	return order < 0 || order == 0 && a.cursor < b.cursor
}
