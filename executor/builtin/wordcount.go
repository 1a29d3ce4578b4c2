package builtin

import (
	"context"
	"encoding/binary"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/javatext"
)

// A count is eight bytes, little-endian, which Fold adds in place.
const countSize = 8

func wordCount(ctx context.Context, args []string) error {
	if len(args) < 2 {
		return errUsage
	}
	_, err := executor.Run(ctx, &executor.Job{
		Name:       "word count",
		Input:      args[:len(args)-1],
		Output:     args[len(args)-1],
		NewMapper:  func(*executor.Task) (executor.Mapper, error) { return &wordMapper{one: [countSize]byte{1}}, nil },
		Fold:       addCounts,
		NewReducer: func(*executor.Task) (executor.Reducer, error) { return &countReducer{}, nil },
	})
	return err
}

type wordMapper struct{ one [countSize]byte }

// Map emits each word as it comes out of a Java String, where bytes that are not
// UTF-8 have become U+FFFD.
func (m *wordMapper) Map(t *executor.Task, _, line []byte) error {
	for from := 0; from < len(line); {
		mask, ascii := wordMask(line, from)
		next := from + windowSize
		for mask != 0 {
			var start, end int
			start, end, mask = firstWord(mask)
			word := line[from+start : from+end]
			if end == windowSize {
				word = wordAt(line, from+start)
				next, ascii = from+start+len(word), false
			}
			if !ascii {
				word = javatext.Decode(word)
			}
			if err := t.Emit(word, m.one[:]); err != nil {
				return err
			}
		}
		from = next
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
