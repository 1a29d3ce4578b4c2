package engine

import (
	"bytes"
	"context"
	"io"

	"github.com/lifeboat-mr/lifeboat/executor/internal/format"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Sample returns the first keys of evenly spaced splits, taken in Hadoop's
// order: records in all, from at most splits of them.
func Sample(ctx context.Context, fs storage.FS, a *attempt.Attempt, splits, records int) (keys [][]byte, err error) {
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
	for i := range splits {
		if keys, err = appendKeys(ctx, keys, input, all[i*(len(all)/splits)], max(1, records/splits)); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

func appendKeys(ctx context.Context, keys [][]byte, input format.Input, split format.Split, count int) ([][]byte, error) {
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
