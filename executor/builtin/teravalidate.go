package builtin

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"math/big"
	"path"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/executor"
)

// The keys of the report. Between map and reduce there are also each file's
// first and last key, under its name and ":begin" or ":end", which sort in turn.
const (
	errorKey    = "error"
	checksumKey = "checksum"
)

func teraValidate(ctx context.Context, input []string, output string, _ []string) error {
	_, err := executor.Run(ctx, &executor.Job{
		Name:       "TeraValidate",
		Input:      input,
		Output:     output,
		NewMapper:  func(*executor.Task) (executor.Mapper, error) { return &fileChecker{}, nil },
		NewReducer: func(*executor.Task) (executor.Reducer, error) { return &boundaryChecker{}, nil },
		Properties: map[string]string{
			reducersProperty:    "1",
			inputFormatProperty: teraPackage + "TeraInputFormat",
			"mapreduce.input.fileinputformat.split.minsize": strconv.Itoa(math.MaxInt64),
		},
	})
	return err
}

// A fileChecker reads one whole file.
type fileChecker struct {
	name     string // empty before the first record
	previous [teraRecordSize]byte
	checksum uint128
}

func (c *fileChecker) Map(t *executor.Task, key, value []byte) (err error) {
	if c.name == "" {
		c.name = path.Base(t.InputFile())
		err = t.Emit([]byte(c.name+":begin"), key)
	} else if previous := c.previous[:teraKeySize]; bytes.Compare(key, previous) < 0 {
		err = t.Emit([]byte(errorKey), fmt.Appendf(nil, "misorder in %s between % x and % x", c.name, previous, key))
	}
	copy(c.previous[copy(c.previous[:], key):], value)
	c.checksum = c.checksum.plus(uint128{low: uint64(crc32.ChecksumIEEE(c.previous[:]))})
	return err
}

func (c *fileChecker) Close(t *executor.Task) error {
	if c.name == "" {
		return nil
	}
	if err := t.Emit([]byte(c.name+":end"), c.previous[:teraKeySize]); err != nil {
		return err
	}
	return t.Emit([]byte(checksumKey), binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, c.checksum.high), c.checksum.low))
}

// A boundaryChecker sees that each file starts no lower than the one before it ends.
type boundaryChecker struct{ previousName, previousKey []byte }

func (c *boundaryChecker) Reduce(t *executor.Task, name []byte, values *executor.Values) (err error) {
	switch string(name) {
	case errorKey:
		for err == nil && values.Next() {
			err = t.Emit(name, values.Value())
		}
		return err
	case checksumKey:
		var sum, part big.Int
		for values.Next() {
			sum.Add(&sum, part.SetBytes(values.Value()))
		}
		return t.Emit(name, sum.Append(nil, 16))
	}
	if !values.Next() {
		return nil
	}
	key := values.Value()
	if bytes.Compare(key, c.previousKey) < 0 {
		err = t.Emit([]byte(errorKey), fmt.Appendf(nil, "bad key partitioning:\n  file %s key % x\n  file %s key % x",
			c.previousName, c.previousKey, name, key))
	}
	c.previousName, c.previousKey = bytes.Clone(name), bytes.Clone(key)
	return err
}
