package arena

import "golang.org/x/sys/unix"

// preferHugePages spares sorting and hashing most of their TLB misses and page
// faults. It is advice, which a kernel may refuse.
func preferHugePages(block []byte) { _ = unix.Madvise(block, unix.MADV_HUGEPAGE) }
