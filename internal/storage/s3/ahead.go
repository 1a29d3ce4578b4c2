package s3

import (
	"context"
	"io"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// lastRecord is fetched past a stretch, since the record that ends it mostly reaches a little further.
const lastRecord = 64 << 10

// An aheadReader fetches the file's Ahead in several ranges at once. Its reader serves the rest.
type aheadReader struct {
	*reader
	// fetches follow each other with no gap.
	fetches []*fetch
}

type fetch struct {
	from, to int64
	stop     context.CancelFunc
	// done is closed once content or err is set.
	done    chan struct{}
	content *[storage.RangeSize]byte
	err     error
}

func (r *aheadReader) Read(p []byte) (int, error) {
	for len(r.fetches) > 0 && (r.Offset < r.fetches[0].from || r.Offset >= r.fetches[0].to) {
		r.dropFirst()
	}
	r.fetchMore()
	if len(r.fetches) == 0 {
		return r.reader.Read(p)
	}
	// A stream that was opened for a file's header would otherwise hold its connection.
	r.reader.Close()
	first := r.fetches[0]
	if <-first.done; first.err != nil {
		return 0, first.err
	}
	n := copy(p, first.content[r.Offset-first.from:first.to-first.from])
	r.Offset += int64(n)
	return n, nil
}

func (r *aheadReader) fetchMore() {
	ahead, next := r.file.Ahead, r.Offset
	if len(r.fetches) > 0 {
		next = r.fetches[len(r.fetches)-1].to
	}
	end := min(r.Size, ahead.To+lastRecord)
	for ahead.From <= next && next < end && len(r.fetches) < storage.RangesIn(ahead.Memory) {
		to := min(end, next-next%storage.RangeSize+storage.RangeSize)
		r.fetches, next = append(r.fetches, r.startFetch(next, to)), to
	}
}

func (r *aheadReader) startFetch(from, to int64) *fetch {
	ctx, stop := context.WithCancel(r.ctx)
	f := &fetch{from: from, to: to, stop: stop, done: make(chan struct{}), content: r.store.ranges.Get().(*[storage.RangeSize]byte)}
	one := &reader{Cursor: storage.Cursor{Offset: from, Size: to}, ctx: ctx, store: r.store, file: r.file}
	go func() {
		defer close(f.done)
		defer one.Close()
		_, f.err = io.ReadFull(one, f.content[:to-from])
	}()
	return f
}

func (r *aheadReader) dropFirst() {
	first := r.fetches[0]
	first.stop()
	<-first.done
	r.store.ranges.Put(first.content)
	r.fetches = r.fetches[1:]
}

func (r *aheadReader) Close() error {
	for len(r.fetches) > 0 {
		r.dropFirst()
	}
	return r.reader.Close()
}
