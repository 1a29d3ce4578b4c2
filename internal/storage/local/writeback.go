package local

import (
	"context"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// The least time between two looks at a folder, while its files grow and while they do not.
const growingPause, idlePause = 40 * time.Millisecond, 200 * time.Millisecond

// WriteBack keeps the disk at work on the files that other processes write below
// dir, until ctx ends, so that little is left for a Sync to wait for. It is only a hint.
func WriteBack(ctx context.Context, dir storage.Path) {
	started, pause := map[string]int64{}, idlePause
	visit := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return ctx.Err()
		}
		if info, err := entry.Info(); err == nil && info.Size()-started[name] >= writebackStep {
			if file, err := openFile(storage.Path{Name: name}); err == nil {
				started[name] += startWholeSteps(file, started[name], info.Size())
				file.Close()
				pause = growingPause
			}
		}
		return ctx.Err()
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		began := time.Now()
		pause = idlePause
		_ = filepath.WalkDir(dir.Name, visit) // Its only error is that of ctx.
		// A folder of very many files is looked at less often.
		pause = max(pause, 10*time.Since(began))
	}
}
