package local

import "os"

// dropStep is a multiple of the largest page, since the kernel drops only whole ones.
const dropStep = 4 << 20

// A onceReader drops from the page cache what it has read. The kernel then reuses a
// few warm pages, where it would otherwise find a new one for each. RWF_DONTCACHE
// is no substitute: a read that ends inside a page makes it stop reading ahead.
type onceReader struct {
	file *os.File
	// The bytes from kept to offset were read and are still cached.
	kept, offset int64
}

func (r *onceReader) Read(data []byte) (int, error) {
	n, err := r.file.Read(data)
	r.offset += int64(n)
	r.dropUpTo(r.offset / dropStep * dropStep)
	return n, err
}

func (r *onceReader) Seek(offset int64, whence int) (int64, error) {
	offset, err := r.file.Seek(offset, whence)
	if err == nil {
		r.kept, r.offset = offset, offset
	}
	return offset, err
}

func (r *onceReader) Close() error {
	r.dropUpTo(r.offset)
	return r.file.Close()
}

func (r *onceReader) dropUpTo(end int64) {
	if end > r.kept {
		dropFromCache(r.file, r.kept, end-r.kept)
		r.kept = end
	}
}
