package s3

import (
	"bytes"
	"context"
	"crypto/md5"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awss3 "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/outage"
)

// tagName is the user metadata that holds an upload's Tag.
const tagName = "lifeboat-upload"

// abandonTimeout bounds the one call that is still made after a job is cancelled.
const abandonTimeout = 5 * time.Second

func digest(content []byte) *string {
	sum := md5.Sum(content)
	return aws.String(base64.StdEncoding.EncodeToString(sum[:]))
}

// UploadBuffer implements storage.Bucket.
func (s *Store) UploadBuffer(memory int) int { return s.piecesIn(memory) * int(s.partSize) }

func (s *Store) piecesIn(memory int) int {
	return max(1, min(storage.MaxRequests, memory/int(s.partSize)))
}

// StartUpload implements storage.Bucket.
func (s *Store) StartUpload(ctx context.Context, path storage.Path, memory int) (storage.Uploader, error) {
	tag := rand.Text()
	started, err := send(ctx, s, "write", path, (*awss3.Client).CreateMultipartUpload, &awss3.CreateMultipartUploadInput{
		Bucket: s.bucket, Key: keyOf(path), Metadata: map[string]string{tagName: tag},
		ACL: s.acl, StorageClass: s.storageClass, ServerSideEncryption: s.encryption, SSEKMSKeyId: s.encryptionKey,
	})
	if err != nil {
		return nil, err
	}
	u := &uploader{
		store: s, path: path, upload: storage.Upload{ID: aws.ToString(started.UploadId), Tag: tag},
		held: make(chan struct{}, s.piecesIn(memory)),
	}
	u.ctx, u.fail = context.WithCancelCause(ctx)
	return u, nil
}

// An uploader fills one piece while it sends those that are full.
type uploader struct {
	// ctx ends with the first error, and so stops the other pieces.
	ctx    context.Context
	fail   context.CancelCauseFunc
	store  *Store
	path   storage.Path
	upload storage.Upload
	// held has a token for each piece that is being filled or sent.
	held    chan struct{}
	filling *bytes.Buffer
	sending sync.WaitGroup
	// etags has one for each piece, which is set when that has been sent.
	etags []*string
}

func (u *uploader) Write(p []byte) (n int, err error) {
	for n < len(p) {
		if err := u.takePiece(); err != nil {
			return n, err
		}
		taken, _ := u.filling.Write(p[n:min(len(p), n+int(u.store.partSize)-u.filling.Len())])
		if n += taken; u.filling.Len() == int(u.store.partSize) {
			u.startSending()
		}
	}
	return n, nil
}

// takePiece waits for a piece to fill, unless there is one.
func (u *uploader) takePiece() error {
	if u.filling == nil {
		if len(u.etags) == maxParts {
			u.fail(failure.New(failure.LimitExceeded, "%s is larger than the limit of %d pieces of %d MiB; raise %s",
				u.path, maxParts, u.store.partSize>>20, "lifeboat.s3.part.size"))
		}
		select {
		case u.held <- struct{}{}:
			u.filling = u.store.buffers.Get().(*bytes.Buffer)
			u.filling.Reset()
		case <-u.ctx.Done():
		}
	}
	return context.Cause(u.ctx)
}

func (u *uploader) startSending() {
	piece, etag := u.filling, new(string)
	u.filling, u.etags = nil, append(u.etags, etag)
	number := int32(len(u.etags))
	u.sending.Go(func() {
		var err error
		if *etag, err = u.send(number, piece.Bytes()); err != nil {
			u.fail(err)
		}
		u.store.buffers.Put(piece)
		<-u.held
	})
}

func (u *uploader) send(number int32, content []byte) (etag string, err error) {
	sum := digest(content)
	part, err := request(u.ctx, u.store, "write", u.path, func(client *awss3.Client) (*awss3.UploadPartOutput, error) {
		return client.UploadPart(u.ctx, &awss3.UploadPartInput{
			Bucket: u.store.bucket, Key: keyOf(u.path), UploadId: &u.upload.ID,
			PartNumber: &number, Body: bytes.NewReader(content), ContentMD5: sum,
		})
	})
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("its upload was aborted, as happens when another run publishes first: %w", err)
	}
	if err != nil {
		return "", err
	}
	return aws.ToString(part.ETag), nil
}

func (u *uploader) Finish() (storage.Upload, error) {
	defer u.fail(fs.ErrClosed)
	// An empty object needs a piece too.
	if (u.filling != nil || len(u.etags) == 0) && u.takePiece() == nil {
		u.startSending()
	}
	u.sending.Wait()
	u.upload.ETags = aws.ToStringSlice(u.etags)
	return u.upload, context.Cause(u.ctx)
}

func (u *uploader) Abandon() {
	u.fail(fs.ErrClosed)
	u.sending.Wait()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(u.ctx), abandonTimeout)
	defer cancel()
	// Whoever publishes sweeps up an upload that this leaves.
	_ = u.store.Cancel(ctx, u.path, u.upload)
}

// Create implements storage.Store. The object appears on Close.
func (s *Store) Create(ctx context.Context, path storage.Path) (io.WriteCloser, error) {
	if _, err := s.head(ctx, path); err == nil {
		return nil, fmt.Errorf("create %s: %w", path, fs.ErrExist)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	u, err := s.StartUpload(ctx, path, 0)
	if err != nil {
		return nil, err
	}
	return file{u.(*uploader), ctx}, nil
}

type file struct {
	*uploader
	// ctx outlasts that of the uploader.
	ctx context.Context
}

func (f file) Close() error {
	upload, err := f.Finish()
	if err == nil {
		err = f.store.Complete(f.ctx, f.path, upload)
	}
	if err != nil {
		f.Abandon()
	}
	return err
}

// Complete implements storage.Bucket.
func (s *Store) Complete(ctx context.Context, dir storage.Path, upload storage.Upload) error {
	path, parts := dir.Join(upload.Name), make([]types.CompletedPart, len(upload.ETags))
	for i := range parts {
		parts[i] = types.CompletedPart{PartNumber: aws.Int32(int32(i + 1)), ETag: &upload.ETags[i]}
	}
	_, err := send(ctx, s, "complete", path, (*awss3.Client).CompleteMultipartUpload, &awss3.CompleteMultipartUploadInput{
		Bucket: s.bucket, Key: keyOf(path), UploadId: &upload.ID, MultipartUpload: &types.CompletedMultipartUpload{Parts: parts},
	})
	// An earlier try, or another process, may have completed it.
	if err != nil && !outage.Is(err) {
		if done, headErr := s.Completed(ctx, dir, upload); done || headErr != nil {
			return headErr
		}
	}
	return err
}

// Completed implements storage.Bucket.
func (s *Store) Completed(ctx context.Context, dir storage.Path, upload storage.Upload) (bool, error) {
	head, err := s.head(ctx, dir.Join(upload.Name))
	return err == nil && head.Metadata[tagName] == upload.Tag, storage.UnlessMissing(err)
}

// Cancel implements storage.Bucket.
func (s *Store) Cancel(ctx context.Context, dir storage.Path, upload storage.Upload) error {
	path := dir.Join(upload.Name)
	_, err := send(ctx, s, "abort the upload of", path, (*awss3.Client).AbortMultipartUpload, &awss3.AbortMultipartUploadInput{Bucket: s.bucket, Key: keyOf(path), UploadId: &upload.ID})
	return storage.UnlessMissing(err)
}

// OpenUploads implements storage.Bucket.
func (s *Store) OpenUploads(ctx context.Context, dir storage.Path) ([]storage.Upload, error) {
	var uploads []storage.Upload
	query := &awss3.ListMultipartUploadsInput{Bucket: s.bucket, Prefix: aws.String(folderKey(dir))}
	for {
		page, err := send(ctx, s, "list the uploads in", dir, (*awss3.Client).ListMultipartUploads, query)
		if err != nil {
			return nil, err
		}
		for _, upload := range page.Uploads {
			if name, below := strings.CutPrefix(aws.ToString(upload.Key), *query.Prefix); below {
				uploads = append(uploads, storage.Upload{Name: name, ID: aws.ToString(upload.UploadId)})
			}
		}
		if !aws.ToBool(page.IsTruncated) || aws.ToString(page.NextUploadIdMarker) == aws.ToString(query.UploadIdMarker) {
			return uploads, nil
		}
		query.KeyMarker, query.UploadIdMarker = page.NextKeyMarker, page.NextUploadIdMarker
	}
}
