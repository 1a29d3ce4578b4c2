// Package router joins the local, HDFS and S3 stores into one file system, set
// up from a job's properties.
package router

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/hdfs"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
	"github.com/lifeboat-mr/lifeboat/internal/storage/outage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/s3"
)

// Open returns every store that s describes. It connects to each on first use.
// A scheme that only Hadoop's own client knows fails then, with failure.NeedsJava.
func Open(s *settings.Settings) (storage.FS, error) {
	names, err := newResolver(s)
	if err != nil {
		return nil, err
	}
	return &router{resolver: names, waiter: outage.NewWaiter(s.StorageWait), stores: map[storage.Path]storage.Store{}}, nil
}

// A router hands each call to the store of its path.
type router struct {
	*resolver
	waiter *outage.Waiter

	mu     sync.Mutex
	stores map[storage.Path]storage.Store // by scheme and authority
}

func (r *router) storeOf(path storage.Path) (storage.Store, error) {
	key := storage.Path{Scheme: path.Scheme, Authority: path.Authority}
	r.mu.Lock()
	defer r.mu.Unlock()
	if store, ok := r.stores[key]; ok {
		return store, nil
	}
	store, err := r.newStore(path)
	if err != nil {
		return nil, err
	}
	r.stores[key] = store
	return store, nil
}

func (r *router) newStore(path storage.Path) (storage.Store, error) {
	switch path.Scheme {
	case local.Scheme:
		blockSize, err := r.settings.Int("fs.local.block.size", local.DefaultBlockSize)
		return local.Store{BlockSize: blockSize}, err
	case hdfs.Scheme:
		return hdfs.New(r.settings, path.Authority, r.waiter)
	case "s3a", "s3":
		return s3.New(r.settings, path.Authority, r.waiter)
	default:
		return nil, failure.New(failure.NeedsJava, "%s: only Hadoop's own client can reach %s: paths", path, path.Scheme)
	}
}

func (r *router) Bucket(path storage.Path) storage.Bucket {
	// A store that cannot be set up says so on the next call that needs it.
	store, _ := r.storeOf(path)
	bucket, _ := store.(storage.Bucket)
	return bucket
}

func (r *router) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	var errs []error
	for _, store := range r.stores {
		if closer, ok := store.(io.Closer); ok {
			errs = append(errs, closer.Close())
		}
	}
	clear(r.stores)
	return errors.Join(errs...)
}

// via calls a method of the store that holds path.
func via[R any](ctx context.Context, r *router, path storage.Path, method func(storage.Store, context.Context, storage.Path) (R, error)) (none R, err error) {
	store, err := r.storeOf(path)
	if err != nil {
		return none, err
	}
	return method(store, ctx, path)
}

// do is via for a method that returns only an error.
func (r *router) do(ctx context.Context, path storage.Path, method func(storage.Store, context.Context, storage.Path) error) error {
	store, err := r.storeOf(path)
	if err != nil {
		return err
	}
	return method(store, ctx, path)
}

func (r *router) Stat(ctx context.Context, path storage.Path) (storage.Info, error) {
	return via(ctx, r, path, storage.Store.Stat)
}

func (r *router) List(ctx context.Context, dir storage.Path) ([]storage.Info, error) {
	return via(ctx, r, dir, storage.Store.List)
}

func (r *router) Open(ctx context.Context, file storage.Info) (io.ReadSeekCloser, error) {
	store, err := r.storeOf(file.Path)
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, file)
}

func (r *router) Create(ctx context.Context, path storage.Path) (io.WriteCloser, error) {
	return via(ctx, r, path, storage.Store.Create)
}

func (r *router) Mkdir(ctx context.Context, dir storage.Path) error {
	return r.do(ctx, dir, storage.Store.Mkdir)
}

func (r *router) Rename(ctx context.Context, from, to storage.Path) error {
	if from.Scheme != to.Scheme || from.Authority != to.Authority {
		return failure.New(failure.InvalidJob, "cannot rename %s to %s, which is in another store", from, to)
	}
	return r.do(ctx, to, func(store storage.Store, _ context.Context, _ storage.Path) error { return store.Rename(ctx, from, to) })
}

func (r *router) RemoveAll(ctx context.Context, path storage.Path) error {
	return r.do(ctx, path, storage.Store.RemoveAll)
}

func (r *router) Sync(ctx context.Context, path storage.Path) error {
	return r.do(ctx, path, storage.Store.Sync)
}

func (r *router) Real(ctx context.Context, path storage.Path) (storage.Path, error) {
	return via(ctx, r, path, storage.Store.Real)
}

func (r *router) Anchor(ctx context.Context, dir storage.Path) (string, error) {
	return via(ctx, r, dir, storage.Store.Anchor)
}
