package builtin

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	sampleSplitsProperty = "mapreduce.terasort.num.partitions"
	sampleSizeProperty   = "mapreduce.terasort.partitions.sample"
	// maxSampleSize bounds the keys that are held in memory before the job.
	maxSampleSize = 10_000_000
)

func teraSort(ctx context.Context, args []string) error {
	if len(args) != 2 {
		return errUsage
	}
	job := &executor.Job{
		Name:   "TeraSort",
		Input:  args[:1],
		Output: args[1],
		Properties: map[string]string{
			inputFormatProperty:  teraPackage + "TeraInputFormat",
			outputFormatProperty: teraPackage + "TeraOutputFormat",
		},
	}
	c := attempt.From(ctx).Conf
	reducers, err := c.Int(conf.Reducers, 1)
	switch {
	case err != nil:
	case reducers <= 1:
		job.Partition = totalOrder(nil).partition
	case c.Bool("mapreduce.terasort.simplepartitioner", false):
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
	c := attempt.From(ctx).Conf
	splits, err := c.Int(sampleSplitsProperty, 10)
	size, sizeErr := c.Int(sampleSizeProperty, 100_000)
	if err := errors.Join(err, sizeErr); err != nil {
		return nil, err
	}
	if size > maxSampleSize {
		return nil, failure.New(failure.LimitExceeded, "%s is over the limit of %d", sampleSizeProperty, maxSampleSize)
	}
	keys, err := executor.Sample(ctx, job, int(splits), int(size))
	if err != nil {
		return nil, err
	}
	if len(keys) < reducers {
		return nil, failure.New(failure.InvalidJob, "a sample of %d keys cannot be divided among %d reducers", len(keys), reducers)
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
