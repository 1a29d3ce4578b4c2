package engine

import (
	"bytes"
	"context"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lifeboat-mr/lifeboat/executor/internal/format"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Sample returns the first keys of evenly spaced splits, taken in Hadoop's
// order: records in all, from at most splits of them.
func Sample(ctx context.Context, fs storage.FS, a *attempt.Attempt, splits, records int) ([][]byte, error) {
	b, err := budget.Of(a.Settings)
	if err != nil {
		return nil, err
	}
	input, err := format.NewInput(fs, a.Conf, readOptions(b))
	if err != nil {
		return nil, err
	}
	all, err := input.Splits(ctx)
	if splits = min(splits, len(all)); err != nil || splits < 1 {
		return nil, err
	}
	format.SortForSampling(input, all)
	// No map runs yet, so their memory is free for as many readers.
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.MapParallelism)
	keys := make([][][]byte, splits)
	for i := range splits {
		group.Go(func() (err error) {
			keys[i], err = firstKeys(ctx, input, all[i*(len(all)/splits)], max(1, records/splits))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(keys...), nil
}

func firstKeys(ctx context.Context, input format.Input, split format.Split, count int) (keys [][]byte, err error) {
	reader, err := input.Open(ctx, split)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	for range count {
		key, value, err := reader.Next()
		if err == io.EOF {
			break
		}
		if err != nil {
			return nil, err
		}
		if key == nil {
			key = value
		}
		keys = append(keys, bytes.Clone(key))
	}
	return keys, nil
}
