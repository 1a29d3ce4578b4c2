//go:build amd64 || arm64

package shuffle

import "unsafe"

// prefetch starts to load the cache line at address and the next one, and does
// not wait for them, which no plain load can do. Any address is safe.
//
//go:noescape
func prefetch(address unsafe.Pointer)

// prefetchRecord is prefetch for four cache lines, which hold most records whole.
//
//go:noescape
func prefetchRecord(address unsafe.Pointer)
