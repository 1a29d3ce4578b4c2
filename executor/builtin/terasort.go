package builtin

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/executor"
)

const (
	sampleSplitsProperty = "mapreduce.terasort.num.partitions"
	sampleSizeProperty   = "mapreduce.terasort.partitions.sample"
	// maxSampleSize bounds the keys that are held in memory before the job.
	maxSampleSize = 10_000_000
)

func teraSort(ctx context.Context, input []string, output string, _ []string) error {
	job := &executor.Job{
		Name:   "TeraSort",
		Input:  input,
		Output: output,
		Properties: map[string]string{
			inputFormatProperty:  teraPackage + "TeraInputFormat",
			outputFormatProperty: teraPackage + "TeraOutputFormat",
		},
	}
	reducers, err := executor.IntProperty(ctx, reducersProperty, 1)
	simple, _ := executor.Property(ctx, "mapreduce.terasort.simplepartitioner")
	switch {
	case err != nil:
	case reducers <= 1:
		job.Partition = totalOrder(nil).partition
	case strings.EqualFold(strings.TrimSpace(simple), "true"):
		job.Partition = partitionByPrefix(int(reducers))
	default:
		var order totalOrder
		order, err = sampleOrder(ctx, job, int(reducers))
		job.Partition = order.partition
	}
	if err == nil {
		_, err = executor.Run(ctx, job)
	}
	return err
}

// A totalOrder holds the first key of each reducer but the first.
type totalOrder []uint128

func teraKeyNumber(key []byte) uint128 {
	return uint128{binary.BigEndian.Uint64(key), uint64(binary.BigEndian.Uint16(key[8:]))}
}

func sampleOrder(ctx context.Context, job *executor.Job, reducers int) (totalOrder, error) {
	splits, err := executor.IntProperty(ctx, sampleSplitsProperty, 10)
	size, sizeErr := executor.IntProperty(ctx, sampleSizeProperty, 100_000)
	if err := errors.Join(err, sizeErr); err != nil {
		return nil, err
	}
	if size > maxSampleSize {
		return nil, executor.Errorf(executor.ErrLimitExceeded, "%s is over the limit of %d", sampleSizeProperty, maxSampleSize)
	}
	keys, err := executor.Sample(ctx, job, int(splits), int(size))
	if err != nil {
		return nil, err
	}
	if len(keys) < reducers {
		return nil, executor.Errorf(executor.ErrInvalidJob, "a sample of %d keys cannot be divided among %d reducers", len(keys), reducers)
	}
	slices.SortFunc(keys, bytes.Compare)
	// Hadoop works in single precision, and a boundary one key off would move records.
	step := float32(len(keys)) / float32(reducers)
	order := make(totalOrder, reducers-1)
	for i := range order {
		order[i] = teraKeyNumber(keys[int(math.Round(float64(float32(step*float32(i+1)))))])
	}
	return order, nil
}

// partition counts the boundaries at or below the key.
func (order totalOrder) partition(key, _ []byte, _ int) int {
	number := teraKeyNumber(key)
	from := 0
	for left := len(order); left > 0; left /= 2 {
		// Arithmetic in place of a branch, which random keys would mispredict.
		from += (left - left/2) & (number.below(order[from+left/2]) - 1)
	}
	return from
}

// partitionByPrefix needs no sample, and suits keys that are evenly spread.
func partitionByPrefix(reducers int) func(key, value []byte, reducers int) int {
	share := int(math.Ceil(float64(float32(1<<24) / float32(reducers))))
	return func(key, _ []byte, _ int) int { return int(binary.BigEndian.Uint32(key)>>8) / share }
}
