package shuffle

import "unsafe"

// Short keys are loaded as whole words and then masked, which avoids a loop whose
// length the CPU cannot guess. The load may pass the end of the slice, as the Go
// runtime's own hashing does, but never the end of its page, and the extra bytes
// are dropped. The compiler directives tell the race detector so.

// minPageSize divides the page size of every supported platform.
const minPageSize = 4096

// byteMasks keeps the first n of sixteen bytes, which every supported CPU stores
// lowest first.
var byteMasks = [16][2]uint64{
	{0}, {1<<8 - 1}, {1<<16 - 1}, {1<<24 - 1}, {1<<32 - 1}, {1<<40 - 1}, {1<<48 - 1}, {1<<56 - 1},
	{1<<64 - 1}, {1<<64 - 1, 1<<8 - 1}, {1<<64 - 1, 1<<16 - 1}, {1<<64 - 1, 1<<24 - 1},
	{1<<64 - 1, 1<<32 - 1}, {1<<64 - 1, 1<<40 - 1}, {1<<64 - 1, 1<<48 - 1}, {1<<64 - 1, 1<<56 - 1},
}

// loadable reports whether loadWords may be called on b.
func loadable(b []byte) bool {
	return len(b) > 0 && uintptr(unsafe.Pointer(unsafe.SliceData(b)))%minPageSize <= minPageSize-16
}

// loadWords returns up to 15 bytes as two numbers, padded with zeros.
//
//go:norace
//go:nocheckptr
func loadWords(b []byte) (low, high uint64) {
	words, mask := (*[2]uint64)(unsafe.Pointer(unsafe.SliceData(b))), &byteMasks[len(b)&15]
	return words[0] & mask[0], words[1] & mask[1]
}

// words is loadWords for any b of up to 15 bytes.
func words(b []byte) (low, high uint64) {
	if loadable(b) {
		return loadWords(b)
	}
	var padded [2]uint64
	copy((*[16]byte)(unsafe.Pointer(&padded))[:], b)
	return padded[0], padded[1]
}
