package format

import (
	"errors"
	"math"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

const (
	minSplitProperty = "mapreduce.input.fileinputformat.split.minsize"
	maxSplitProperty = "mapreduce.input.fileinputformat.split.maxsize"
	mapsProperty     = "mapreduce.job.maps"

	// splitSlop lets a file's last split be a tenth larger rather than tiny.
	splitSlop = 1.1
)

// cut divides whole files into splits, in the files' order. No split is meant
// to be smaller than formatMin.
func (f *fileSet) cut(files []Piece, formatMin int64, splittable func(storage.Path) bool) ([]Split, error) {
	lower, err := f.conf.Int(minSplitProperty, 1)
	upper, upperErr := f.largestSplit(files)
	if err := errors.Join(err, upperErr); err != nil {
		return nil, err
	}
	lower = max(lower, formatMin, 1)

	// Count before cutting, so that too many splits are refused before they take memory.
	sizeOf := func(file Piece) (size, count int64) {
		size = max(lower, min(upper, file.File.BlockSize))
		if file.Length <= size || !splittable(file.File.Path) {
			return size, 1
		}
		count = file.Length / size
		if float64(size+file.Length%size)/float64(size) > splitSlop {
			count++
		}
		return size, count
	}
	var total int64
	for _, file := range files {
		_, count := sizeOf(file)
		if total += count; total > maxSplits {
			return nil, tooManySplits("raise " + minSplitProperty)
		}
	}

	splits := make([]Split, 0, total)
	for i, file := range files {
		size, count := sizeOf(file)
		pieces := files[i : i+1]
		if count > 1 {
			pieces = make([]Piece, count)
			for n := range count {
				pieces[n] = Piece{File: file.File, Start: n * size, Length: size}
			}
			pieces[count-1].Length = file.Length - (count-1)*size
		}
		for n := range pieces {
			splits = append(splits, pieces[n:n+1:n+1])
		}
	}
	return splits, nil
}

func alwaysSplittable(storage.Path) bool { return true }

// largestSplit is where Hadoop's two APIs differ: the new one is told a size,
// and the old one a number of map tasks.
func (f *fileSet) largestSplit(files []Piece) (int64, error) {
	if usesNewAPI(f.conf) {
		return f.conf.Int(maxSplitProperty, math.MaxInt64)
	}
	maps, err := f.conf.Int(mapsProperty, 1)
	return Split(files).Length() / max(maps, 1), err
}

func tooManySplits(remedy string) error {
	return failure.New(failure.LimitExceeded, "the input has more than the limit of %d splits; %s", maxSplits, remedy)
}
