package commit

import (
	"cmp"
	"context"

	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A Notice tells a job's later attempts that a YARN application may be writing straight
// to the output, where nothing can fence it off. It is an empty folder beside the output,
// since a driver that starts again often removes the output itself.
type Notice struct {
	fs   storage.Store
	path storage.Path
}

// NoticeFor returns the notice that the attempts of s's resource, or else of its run, share.
func NoticeFor(store storage.Store, s *settings.Settings, output storage.Path) Notice {
	return Notice{store, output.Dir().Join(stagingPrefix(output) + shortHash(cmp.Or(s.ResourceID, s.RunID)) + "-unstaged")}
}

// Post puts the notice up.
func (n Notice) Post(ctx context.Context) error { return n.fs.Mkdir(ctx, n.path) }

// Remove takes it down.
func (n Notice) Remove(ctx context.Context) error { return n.fs.RemoveAll(ctx, n.path) }

// Stands reports whether it is up.
func (n Notice) Stands(ctx context.Context) (bool, error) {
	_, err := n.fs.Stat(ctx, n.path)
	return err == nil, storage.UnlessMissing(err)
}
