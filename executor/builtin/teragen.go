package builtin

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"math"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/executor"
)

const (
	teraPackage          = "org.apache.hadoop.examples.terasort."
	inputFormatProperty  = "mapreduce.job.inputformat.class"
	outputFormatProperty = "mapreduce.job.outputformat.class"

	teraKeySize    = 10
	teraRecordSize = 100
)

func teraGen(ctx context.Context, _ []string, output string, args []string) error {
	rows, err := parseRows(args[0])
	if err != nil {
		return err
	}
	_, err = executor.Run(ctx, &executor.Job{
		Name:      "TeraGen",
		Output:    output,
		NewMapper: newRowMapper,
		Properties: map[string]string{
			reducersProperty:              "0",
			inputFormatProperty:           teraPackage + "TeraGen$RangeInputFormat",
			outputFormatProperty:          teraPackage + "TeraOutputFormat",
			"mapreduce.terasort.num-rows": strconv.FormatInt(rows, 10),
		},
	})
	return err
}

// parseRows reads a count that may end in k, m, b or t.
func parseRows(text string) (int64, error) {
	digits, unit := text, int64(1)
	if last := len(text) - 1; last > 0 {
		if scale := map[byte]int64{'k': 1e3, 'm': 1e6, 'b': 1e9, 't': 1e12}[text[last]]; scale > 0 {
			digits, unit = text[:last], scale
		}
	}
	rows, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || rows < 0 || rows > math.MaxInt64/teraRecordSize/unit {
		return 0, executor.Errorf(executor.ErrInvalidJob, "%q is not a number of rows, such as 1000 or 10m", text)
	}
	return rows * unit, nil
}

// The sort benchmark's generator starts at 0, and each step multiplies and adds.
var (
	randomFactor = uint128{0x2360ed051fc65da4, 0x4385df649fccf645}
	randomAddend = uint128{0x4a696d4772617952, 0x4950202020202001}
)

// randomAfter is the generator's state after some steps. Two steps are again
// one multiplication and one addition, so it doubles its stride.
func randomAfter(steps uint64) (state uint128) {
	for factor, addend := randomFactor, randomAddend; steps > 0; steps >>= 1 {
		if steps&1 == 1 {
			state = state.times(factor).plus(addend)
		}
		factor, addend = factor.times(factor), addend.times(factor).plus(addend)
	}
	return state
}

// A rowMapper writes the record of each row: a random key, the row's number in
// 32 hex digits, and 12 more random digits, each four times, between fixed bytes.
type rowMapper struct {
	record   [teraRecordSize]byte
	random   uint128 // the state after nextRow steps
	nextRow  uint64
	checksum int64
}

func newRowMapper(*executor.Task) (executor.Mapper, error) {
	m := &rowMapper{}
	copy(m.record[10:], "\x00\x110000000000000000")
	copy(m.record[44:], "\x88\x99\xaa\xbb")
	copy(m.record[96:], "\xcc\xdd\xee\xff")
	return m, nil
}

func (m *rowMapper) Map(t *executor.Task, _, _ []byte) error {
	const hexDigits = "0123456789ABCDEF"
	row := uint64(t.Offset())
	if row != m.nextRow {
		m.random = randomAfter(row)
	}
	m.random, m.nextRow = m.random.times(randomFactor).plus(randomAddend), row+1

	binary.BigEndian.PutUint64(m.record[0:], m.random.high)
	binary.BigEndian.PutUint16(m.record[8:], uint16(m.random.low>>48))
	for i := range 16 {
		m.record[43-i] = hexDigits[row>>(4*i)&15]
	}
	for i := range 12 {
		binary.LittleEndian.PutUint32(m.record[92-4*i:], 0x01010101*uint32(hexDigits[m.random.low>>(4*i)&15]))
	}
	m.checksum += int64(crc32.ChecksumIEEE(m.record[:]))
	return t.Emit(m.record[:teraKeySize], m.record[teraKeySize:])
}

func (m *rowMapper) Close(t *executor.Task) error {
	t.Counter(teraPackage+"TeraGen$Counters", "CHECKSUM").Add(m.checksum)
	return nil
}
