package shipping

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// fileMode is what YARN gives a shipped file: any may be run, and none may be
// changed, since all tasks share it.
const fileMode = 0o555

// A tree is a folder that nothing written to it can leave, by ".." or by links.
type tree struct {
	ctx  context.Context
	root *os.Root
	*quota
}

type quota struct{ bytes, maxBytes, entries, maxEntries int64 }

func (q *quota) take(entries, bytes int64) error {
	if bytes < 0 || bytes > q.maxBytes-q.bytes {
		return failure.New(failure.LimitExceeded, "the shipped files come to more than %d bytes unpacked (lifeboat.shipping.max.size)", q.maxBytes)
	}
	q.bytes += bytes
	if q.entries += entries; q.entries > q.maxEntries {
		return failure.New(failure.LimitExceeded, "the shipped files come to more than %d entries unpacked (lifeboat.shipping.max.entries)", q.maxEntries)
	}
	return nil
}

func newTree(ctx context.Context, s *settings.Settings, dir string) (*tree, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	return &tree{ctx, root, &quota{maxBytes: s.MaxShippedBytes, maxEntries: int64(s.MaxShippedEntries)}}, err
}

// below returns a new folder of t as a tree of its own, which the caller closes.
func (t *tree) below(name string) (*tree, error) {
	if err := t.addFolder(name); err != nil {
		return nil, err
	}
	root, err := t.root.OpenRoot(name)
	return &tree{t.ctx, root, t.quota}, err
}

func (t *tree) addFolder(name string) error {
	if err := t.take(1, 0); err != nil {
		return err
	}
	return t.root.MkdirAll(name, 0o755)
}

// makeRoom readies name for an entry. A later entry of an archive replaces an
// earlier one, as with tar.
func (t *tree) makeRoom(name string, size int64) error {
	if t.ctx.Err() != nil {
		return context.Cause(t.ctx)
	}
	if err := t.take(1, size); err != nil {
		return err
	}
	if err := t.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	if err := t.root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (t *tree) addFile(name string, size int64, runnable bool, content io.Reader) error {
	if err := t.makeRoom(name, size); err != nil {
		return err
	}
	// Copy no more than the quota was charged for, even from a device or a growing file.
	content, mends, err := mend(name, size, runnable, bufio.NewReader(io.LimitReader(content, size)))
	if err != nil {
		return err
	}
	if len(mends) > 0 {
		monitor.From(t.ctx).Note("the script %s had %s; its staged copy was mended", name, strings.Join(mends, " and "))
	}
	file, err := t.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

func (t *tree) addLink(name, target string, link func(target, name string) error) error {
	if err := t.makeRoom(name, 0); err != nil {
		return err
	}
	return link(target, name)
}
