package shuffle

import "math"

// HashPartition is Hadoop's HashPartitioner for a Text key. Java's bytes are
// signed, which matters for every key that is not ASCII.
func HashPartition(key, _ []byte, partitions int) int {
	if partitions == 1 {
		return 0
	}
	hash := int32(1)
	for _, b := range key {
		hash = 31*hash + int32(int8(b))
	}
	return int(uint32(hash&math.MaxInt32) % uint32(partitions))
}
