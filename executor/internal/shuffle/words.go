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

// word returns up to 8 bytes as a number, padded with zeros.
//
//go:norace
//go:nocheckptr
func word(b []byte) (w uint64) {
	start := unsafe.Pointer(unsafe.SliceData(b))
	if len(b) > 0 && uintptr(start)%minPageSize <= minPageSize-8 {
		return *(*uint64)(start) & byteMasks[len(b)%16][0]
	}
	copy((*[8]byte)(unsafe.Pointer(&w))[:], b)
	return w
}

// twoWords is word for up to 15 bytes.
//
//go:norace
//go:nocheckptr
func twoWords(b []byte) (low, high uint64) {
	start := unsafe.Pointer(unsafe.SliceData(b))
	var padded [2]uint64
	if len(b) == 0 || uintptr(start)%minPageSize > minPageSize-16 {
		start = unsafe.Pointer(&padded)
		copy((*[16]byte)(start)[:], b)
	}
	words, mask := (*[2]uint64)(start), &byteMasks[len(b)%16]
	return words[0] & mask[0], words[1] & mask[1]
}
