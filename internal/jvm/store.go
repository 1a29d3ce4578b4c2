package jvm

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A javaStore changes files through Hadoop's own client, so that the same commit
// serves outputs that Go's clients cannot reach. It is only for committing,
// which reads no file and writes none but empty or tiny ones.
type javaStore struct {
	storage.FS
	job *Job
}

type storeRequest struct {
	ID      int    `json:"id"`
	Path    string `json:"path"`
	To      string `json:"to,omitempty"`
	Content string `json:"content"`
}

type storeEntry struct {
	Name           string
	IsDir          bool
	Size           int64
	ModifiedMillis int64
}

func (e storeEntry) at(path storage.Path) storage.Info {
	return storage.Info{Path: path, IsDir: e.IsDir, Size: e.Size, ModTime: time.UnixMilli(e.ModifiedMillis)}
}

func (s javaStore) call(ctx context.Context, operation string, path storage.Path, request storeRequest, reply any) error {
	request.ID, request.Path = s.job.ID, path.String()
	if err := s.job.Call(ctx, "store."+operation, request, reply); err != nil {
		return fmt.Errorf("%s %s: %w", operation, path, err)
	}
	return nil
}

func (s javaStore) Stat(ctx context.Context, path storage.Path) (storage.Info, error) {
	var entry storeEntry
	err := s.call(ctx, "stat", path, storeRequest{}, &entry)
	return entry.at(path), err
}

func (s javaStore) List(ctx context.Context, dir storage.Path) ([]storage.Info, error) {
	var entries []storeEntry
	err := s.call(ctx, "list", dir, storeRequest{}, &entries)
	slices.SortFunc(entries, func(a, b storeEntry) int { return strings.Compare(a.Name, b.Name) })
	var infos []storage.Info
	for _, entry := range entries {
		infos = append(infos, entry.at(dir.Join(entry.Name)))
	}
	return infos, err
}

func (s javaStore) Create(ctx context.Context, path storage.Path) (io.WriteCloser, error) {
	return &smallFile{write: func(content []byte) error {
		return s.call(ctx, "write", path, storeRequest{Content: base64.StdEncoding.EncodeToString(content)}, nil)
	}}, nil
}

func (s javaStore) Mkdir(ctx context.Context, dir storage.Path) error {
	return s.call(ctx, "mkdir", dir, storeRequest{}, nil)
}

func (s javaStore) Rename(ctx context.Context, from, to storage.Path) error {
	return s.call(ctx, "rename", from, storeRequest{To: to.String()}, nil)
}

func (s javaStore) RemoveAll(ctx context.Context, path storage.Path) error {
	return s.call(ctx, "remove", path, storeRequest{}, nil)
}

func (s javaStore) Anchor(ctx context.Context, dir storage.Path) (anchor string, err error) {
	err = s.call(ctx, "anchor", dir, storeRequest{}, &anchor)
	return anchor, err
}

// Sync has nothing to do: Hadoop's stores are as durable as they get once a file is closed.
func (javaStore) Sync(context.Context, storage.Path) error { return nil }

func (javaStore) Real(_ context.Context, path storage.Path) (storage.Path, error) { return path, nil }

func (javaStore) Bucket(storage.Path) storage.Bucket { return nil }

// A smallFile is written in one call, when it is closed.
type smallFile struct {
	bytes.Buffer
	write func(content []byte) error
}

func (f *smallFile) Close() error { return f.write(f.Bytes()) }
