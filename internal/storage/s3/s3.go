// Package s3 is the store behind s3a: and s3: paths. Like Hadoop's S3A, it
// treats a slash in a key as the end of a folder's name.
package s3

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	awss3 "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/outage"
)

// Store is one bucket. It implements storage.Bucket.
type Store struct {
	bucketSettings
	bucket *string
	waiter *outage.Waiter
	dialer outage.Dialer
	// buffers are the pieces of uploads, and ranges those of reads.
	buffers, ranges sync.Pool

	mu     sync.Mutex
	client *awss3.Client
}

var _ storage.Bucket = (*Store)(nil)

// New returns a bucket. It connects on first use.
func New(job *settings.Settings, bucket string, waiter *outage.Waiter) (*Store, error) {
	if bucket == "" {
		return nil, failure.New(failure.InvalidJob, "an S3 path names no bucket; write s3a://bucket/key")
	}
	if job.S3PartSize < minPartSize || job.S3PartSize > maxPartSize {
		return nil, failure.New(failure.InvalidJob, "lifeboat.s3.part.size must be between 5Mi and 5Gi")
	}
	own, err := readSettings(forBucket(job.Conf, bucket), bucket)
	if err != nil {
		return nil, err
	}
	own.partSize, own.instanceMetadata = job.S3PartSize, job.S3InstanceMetadata
	s := &Store{bucketSettings: own, bucket: &bucket, waiter: waiter}
	s.dialer.Connect, s.dialer.Silence = s.connectTimeout, s.silence
	s.buffers.New = func() any { return bytes.NewBuffer(make([]byte, 0, s.partSize)) }
	s.ranges.New = func() any { return new([storage.RangeSize]byte) }
	return s, nil
}

// Close drops all connections.
func (s *Store) Close() error {
	s.dialer.Close()
	return nil
}

func keyOf(path storage.Path) *string { return aws.String(path.Name[1:]) }

// folderKey starts the keys of everything in dir.
func folderKey(dir storage.Path) string { return strings.TrimPrefix(dir.Name[1:]+"/", "/") }

// Stat implements storage.Store.
func (s *Store) Stat(ctx context.Context, path storage.Path) (storage.Info, error) {
	var headErr error
	if !path.IsRoot() {
		var head *awss3.HeadObjectOutput
		head, headErr = s.head(ctx, path)
		// Stores that keep real folders describe those as empty objects.
		if headErr == nil && (aws.ToInt64(head.ContentLength) > 0 || !strings.HasSuffix(aws.ToString(head.ContentType), "directory")) {
			return s.describe(path, types.Object{Size: head.ContentLength, LastModified: head.LastModified, ETag: head.ETag}), nil
		}
		if outage.Is(headErr) {
			return storage.Info{}, headErr
		}
	}
	// The answer to HEAD has no body, so this also learns why it was refused.
	query := &awss3.ListObjectsV2Input{Prefix: aws.String(folderKey(path)), MaxKeys: aws.Int32(1)}
	// A page may be empty although more follow, as when many keys were just deleted.
	err := s.eachPage(ctx, path, query, func(page *awss3.ListObjectsV2Output) error {
		if len(page.Contents) > 0 {
			return fs.SkipAll
		}
		return nil
	})
	switch {
	case errors.Is(err, fs.SkipAll), err == nil && path.IsRoot():
		return storage.Info{Path: path, IsDir: true}, nil
	case err != nil:
		return storage.Info{}, err
	case headErr == nil:
		headErr = fmt.Errorf("stat %s: %w", path, fs.ErrNotExist)
	}
	return storage.Info{}, headErr
}

func (s *Store) head(ctx context.Context, path storage.Path) (*awss3.HeadObjectOutput, error) {
	return send(ctx, s, "stat", path, (*awss3.Client).HeadObject, &awss3.HeadObjectInput{Bucket: s.bucket, Key: keyOf(path)})
}

func (s *Store) describe(path storage.Path, object types.Object) storage.Info {
	return storage.Info{
		Path: path, Size: aws.ToInt64(object.Size), ModTime: aws.ToTime(object.LastModified),
		BlockSize: s.blockSize, Version: strings.Trim(aws.ToString(object.ETag), `"`),
	}
}

func (s *Store) eachPage(ctx context.Context, path storage.Path, query *awss3.ListObjectsV2Input,
	visit func(*awss3.ListObjectsV2Output) error,
) error {
	query.Bucket = s.bucket
	for {
		page, err := send(ctx, s, "list", path, (*awss3.Client).ListObjectsV2, query)
		if err != nil {
			return err
		}
		if err := visit(page); err != nil || !aws.ToBool(page.IsTruncated) {
			return err
		}
		if aws.ToString(page.NextContinuationToken) == "" {
			return failure.New(failure.Unsupported, "list %s: the store cannot page a listing with ListObjectsV2", path)
		}
		query.ContinuationToken = page.NextContinuationToken
	}
}

// listLevel returns the entries of dir whose names start with prefix, and
// whether any key does.
func (s *Store) listLevel(ctx context.Context, dir storage.Path, prefix string) (infos []storage.Info, found bool, err error) {
	folder := folderKey(dir)
	add := func(key *string, info storage.Info) {
		found = true
		// The rest are the markers that various tools leave for folders.
		name := strings.TrimSuffix(strings.TrimPrefix(*key, folder), "/")
		if name != "" && name != "." && name != ".." && !strings.HasSuffix(name, "_$folder$") {
			info.Path = dir.Join(name)
			infos = append(infos, info)
		}
	}
	query := &awss3.ListObjectsV2Input{Prefix: aws.String(folder + prefix), Delimiter: aws.String("/")}
	err = s.eachPage(ctx, dir, query, func(page *awss3.ListObjectsV2Output) error {
		for _, object := range page.Contents {
			add(object.Key, s.describe(dir, object))
		}
		for _, below := range page.CommonPrefixes {
			add(below.Prefix, storage.Info{IsDir: true})
		}
		return nil
	})
	slices.SortStableFunc(infos, func(a, b storage.Info) int { return strings.Compare(a.Path.Name, b.Path.Name) })
	return infos, found, err
}

// List implements storage.Store.
func (s *Store) List(ctx context.Context, dir storage.Path) ([]storage.Info, error) {
	infos, found, err := s.listLevel(ctx, dir, "")
	if err == nil && !found && !dir.IsRoot() {
		err = fmt.Errorf("list %s: %w", dir, fs.ErrNotExist)
	}
	return infos, err
}

// ListPrefix implements storage.Bucket.
func (s *Store) ListPrefix(ctx context.Context, prefix storage.Path) ([]storage.Info, error) {
	infos, _, err := s.listLevel(ctx, prefix.Dir(), prefix.Base())
	return infos, err
}

// PutNew implements storage.Bucket.
func (s *Store) PutNew(ctx context.Context, path storage.Path, content []byte) error {
	return s.put(ctx, path, keyOf(path), content, aws.String("*"))
}

func (s *Store) put(ctx context.Context, path storage.Path, key *string, content []byte, ifNoneMatch *string) error {
	_, err := request(ctx, s, "write", path, func(client *awss3.Client) (*awss3.PutObjectOutput, error) {
		return client.PutObject(ctx, &awss3.PutObjectInput{
			Bucket: s.bucket, Key: key, IfNoneMatch: ifNoneMatch, Body: bytes.NewReader(content), ContentMD5: digest(content),
			ACL: s.acl, ServerSideEncryption: s.encryption, SSEKMSKeyId: s.encryptionKey,
		})
	})
	return err
}

// Mkdir implements storage.Store, with the marker that S3A writes.
func (s *Store) Mkdir(ctx context.Context, dir storage.Path) error {
	if dir.IsRoot() {
		return nil
	}
	return s.put(ctx, dir, aws.String(folderKey(dir)), nil, nil)
}

// Rename implements storage.Store by refusing.
func (*Store) Rename(_ context.Context, from, _ storage.Path) error {
	return failure.New(failure.Unsupported, "rename %s: %w", from, errors.ErrUnsupported)
}

// Remove implements storage.Bucket.
func (s *Store) Remove(ctx context.Context, path storage.Path) error {
	return s.remove(ctx, path, keyOf(path))
}

func (s *Store) remove(ctx context.Context, path storage.Path, key *string) error {
	_, err := send(ctx, s, "remove", path, (*awss3.Client).DeleteObject, &awss3.DeleteObjectInput{Bucket: s.bucket, Key: key})
	return storage.UnlessMissing(err)
}

// RemoveAll implements storage.Store.
func (s *Store) RemoveAll(ctx context.Context, path storage.Path) error {
	if path.IsRoot() {
		return failure.New(failure.InvalidJob, "will not empty the bucket %s", path)
	}
	query := &awss3.ListObjectsV2Input{Prefix: aws.String(folderKey(path))}
	err := s.eachPage(ctx, path, query, func(page *awss3.ListObjectsV2Output) error {
		for _, object := range slices.Backward(page.Contents) {
			if err := s.remove(ctx, path, object.Key); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.Remove(ctx, path)
}

// Sync implements storage.Store. An object is durable once it is seen.
func (*Store) Sync(context.Context, storage.Path) error { return nil }

// Real implements storage.Store.
func (*Store) Real(_ context.Context, path storage.Path) (storage.Path, error) {
	path.Scheme = "s3a"
	return path, nil
}

// Anchor implements storage.Store.
func (*Store) Anchor(context.Context, storage.Path) (string, error) { return "", nil }
