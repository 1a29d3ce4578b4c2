// Package arena hands out large blocks of memory that the garbage collector
// does not see. A block costs nothing until it is touched and is returned the
// moment it is freed, so the engine's footprint is the sum of its blocks.
package arena

import (
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Alloc returns size zeroed bytes.
func Alloc(size int) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	block, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
	if err != nil {
		return nil, failure.New(failure.OutOfMemory, "reserve %d bytes: %w", size, err)
	}
	preferHugePages(block)
	return block, nil
}

// Touch is for a new block that will be read before it is written. Each page would
// otherwise fault twice, and the second fault interrupts every CPU that the process runs on.
func Touch(block []byte) {
	for at := 0; at < len(block); at += unix.Getpagesize() {
		block[at] = 0
	}
}

// Free returns a block from Alloc. Nothing may point into it afterwards.
func Free(block []byte) {
	if block != nil {
		// Munmap fails only for a block that Alloc did not return.
		_ = unix.Munmap(block)
	}
}

// View sees memory as a slice of T, which must hold no pointers.
func View[T any](memory []byte) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), uintptr(len(memory))/unsafe.Sizeof(element))
}
