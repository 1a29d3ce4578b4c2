package builtin

import (
	"context"
	"encoding/binary"
	"math/bits"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/executor"
)

// A count is eight bytes, little-endian, which Fold adds in place.
const countSize = 8

func wordCount(ctx context.Context, input []string, output string, _ []string) error {
	_, err := executor.Run(ctx, &executor.Job{
		Name:       "word count",
		Input:      input,
		Output:     output,
		NewMapper:  func(*executor.Task) (executor.Mapper, error) { return &wordMapper{one: [countSize]byte{1}}, nil },
		Fold:       addCounts,
		NewReducer: func(*executor.Task) (executor.Reducer, error) { return &countReducer{}, nil },
	})
	return err
}

// wordBatch is how much text is cut into words at once. Lines are gathered
// because the end of each short line would cause a mispredicted branch.
const wordBatch = 8 << 10

type wordMapper struct {
	one  [countSize]byte
	text []byte
}

func (m *wordMapper) Map(t *executor.Task, _, line []byte) error {
	if m.text = append(append(m.text, line...), ' '); len(m.text) < wordBatch {
		return nil
	}
	return m.Close(t)
}

// Close emits the gathered words as they come out of a Java String, where bytes
// that are not UTF-8 have become U+FFFD.
func (m *wordMapper) Close(t *executor.Task) error {
	text := padded(executor.DecodeText(m.text))
	m.text = m.text[:0]
	start, inWord := 0, uint64(0)
	for at := 0; at < len(text); at += windowSize {
		mask := wordMask((*[windowSize]byte)(text[at:]))
		before := mask<<1 | inWord
		starts, ends := mask&^before, before&^mask
		for ; ends != 0; ends &= ends - 1 {
			if inWord == 0 {
				start, starts = at+bits.TrailingZeros64(starts), starts&(starts-1)
			}
			inWord = 0
			if err := t.Emit(text[start:at+bits.TrailingZeros64(ends)], m.one[:]); err != nil {
				return err
			}
		}
		if starts != 0 {
			start = at + bits.TrailingZeros64(starts)
		}
		inWord = mask >> (windowSize - 1)
	}
	return nil
}

func addCounts(_, total, count []byte) []byte {
	binary.LittleEndian.PutUint64(total, binary.LittleEndian.Uint64(total)+binary.LittleEndian.Uint64(count))
	return total
}

type countReducer struct{ digits []byte }

func (r *countReducer) Reduce(t *executor.Task, word []byte, counts *executor.Values) error {
	r.digits = strconv.AppendUint(r.digits[:0], sumCounts(counts), 10)
	return t.Emit(word, r.digits)
}

func sumCounts(counts *executor.Values) (sum uint64) {
	for counts.Next() {
		sum += binary.LittleEndian.Uint64(counts.Value())
	}
	return sum
}
