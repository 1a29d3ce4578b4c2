package faulty

import (
	"context"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Bucket implements storage.FS.
func (f *FS) Bucket(path storage.Path) storage.Bucket {
	if inner := f.FS.Bucket(path); inner != nil {
		return bucket{f, inner}
	}
	return nil
}

type bucket struct {
	*FS
	inner storage.Bucket
}

func (b bucket) UploadBuffer(memory int) int { return b.inner.UploadBuffer(memory) }

func (b bucket) ListPrefix(ctx context.Context, prefix storage.Path) ([]storage.Info, error) {
	return get(b.FS, "list", prefix, func() ([]storage.Info, error) { return b.inner.ListPrefix(ctx, prefix) })
}

func (b bucket) PutNew(ctx context.Context, path storage.Path, content []byte) error {
	return b.do("create", path, func() error { return b.inner.PutNew(ctx, path, content) })
}

func (b bucket) Remove(ctx context.Context, path storage.Path) error {
	return b.do("remove", path, func() error { return b.inner.Remove(ctx, path) })
}

func (b bucket) Complete(ctx context.Context, dir storage.Path, upload storage.Upload) error {
	return b.do("complete", dir.Join(upload.Name), func() error { return b.inner.Complete(ctx, dir, upload) })
}

func (b bucket) Completed(ctx context.Context, dir storage.Path, upload storage.Upload) (bool, error) {
	return get(b.FS, "stat", dir.Join(upload.Name), func() (bool, error) { return b.inner.Completed(ctx, dir, upload) })
}

func (b bucket) Cancel(ctx context.Context, dir storage.Path, upload storage.Upload) error {
	return b.do("cancel", dir.Join(upload.Name), func() error { return b.inner.Cancel(ctx, dir, upload) })
}

func (b bucket) OpenUploads(ctx context.Context, dir storage.Path) ([]storage.Upload, error) {
	return get(b.FS, "list", dir, func() ([]storage.Upload, error) { return b.inner.OpenUploads(ctx, dir) })
}

func (b bucket) StartUpload(ctx context.Context, path storage.Path, memory int) (storage.Uploader, error) {
	inner, err := get(b.FS, "create", path, func() (storage.Uploader, error) { return b.inner.StartUpload(ctx, path, memory) })
	if err != nil {
		return nil, err
	}
	return uploader{faultyWriter{inner, b.FS, path}, inner}, nil
}

type uploader struct {
	faultyWriter
	inner storage.Uploader
}

func (u uploader) Finish() (storage.Upload, error) { return get(u.fs, "close", u.path, u.inner.Finish) }

func (u uploader) Abandon() {
	_ = u.fs.do("cancel", u.path, func() error {
		u.inner.Abandon()
		return nil
	})
}
