package s3

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	awss3 "github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// Open implements storage.Store. Reading fails with failure.InputChanged unless
// the object is still the one that was listed.
func (s *Store) Open(ctx context.Context, file storage.Info) (io.ReadSeekCloser, error) {
	whole := &reader{Cursor: storage.Cursor{Size: file.Size}, ctx: ctx, store: s, file: file}
	if storage.RangesIn(min(file.Ahead.Memory, int(file.Ahead.To-file.Ahead.From))) == 0 {
		return whole, nil
	}
	return &aheadReader{reader: whole}, nil
}

// A reader requests the object from its offset to its Size, and again if the connection breaks.
type reader struct {
	storage.Cursor
	ctx   context.Context
	store *Store
	file  storage.Info

	body   io.ReadCloser
	bodyAt int64
}

func (r *reader) Read(p []byte) (int, error) {
	if r.Offset >= r.Size {
		return 0, io.EOF
	}
	if r.bodyAt != r.Offset {
		r.Close()
	}
	p = p[:min(int64(len(p)), r.Size-r.Offset)]
	if r.body != nil {
		if n, err := r.readBody(p); err == nil {
			return n, nil
		}
	}
	return request(r.ctx, r.store, "read", r.file.Path, func(client *awss3.Client) (int, error) {
		if err := r.get(client); err != nil {
			return 0, err
		}
		return r.readBody(p)
	})
}

func (r *reader) get(client *awss3.Client) error {
	query := &awss3.GetObjectInput{Bucket: r.store.bucket, Key: keyOf(r.file.Path), Range: aws.String(fmt.Sprintf("bytes=%d-%d", r.Offset, r.Size-1))}
	if r.file.Version != "" {
		query.IfMatch = aws.String(`"` + r.file.Version + `"`)
	}
	changed := failure.New(failure.InputChanged, "it was replaced or removed after it was listed")
	object, err := client.GetObject(r.ctx, query)
	if err != nil {
		if cause := classify(err); errors.Is(cause, fs.ErrExist) || errors.Is(cause, fs.ErrNotExist) {
			return changed
		}
		return err
	}
	// Not every store heeds If-Match, or even Range.
	switch {
	case r.file.Version != "" && strings.Trim(aws.ToString(object.ETag), `"`) != r.file.Version:
		err = changed
	case r.Offset > 0 && !strings.HasPrefix(aws.ToString(object.ContentRange), fmt.Sprintf("bytes %d-", r.Offset)):
		err = failure.New(failure.Unsupported, "the store does not serve ranges")
	default:
		r.body, r.bodyAt = object.Body, r.Offset
		return nil
	}
	object.Body.Close()
	return err
}

func (r *reader) readBody(p []byte) (int, error) {
	n, err := r.body.Read(p)
	r.Offset += int64(n)
	r.bodyAt = r.Offset
	if err != nil {
		r.Close()
		if n == 0 {
			return 0, failure.New(failure.StoreUnavailable, "cut off at offset %d: %v", r.Offset, err)
		}
	}
	return n, nil
}

func (r *reader) Close() error {
	if r.body != nil {
		r.body.Close()
		r.body = nil
	}
	return nil
}
