package keyfield

import (
	"math"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/javatext"
)

// Partition returns the reducer that gets key.
func (spec *Spec) Partition(key []byte, reducers int) int {
	key = javatext.Decode(key)
	var hash int32
	if spec.spans == nil {
		hash = javatext.Hash(key)
	}
	for i := range spec.spans {
		if start, end, exists := spec.locate(key, &spec.spans[i]); exists && start < end {
			for _, b := range key[start:end] {
				hash = 31*hash + int32(int8(b))
			}
		}
	}
	return int(hash&math.MaxInt32) % reducers
}
