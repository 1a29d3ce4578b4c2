package local_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"testing/iotest"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings/settingstest"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

func TestContract(t *testing.T) {
	fs, err := router.Open(settingstest.Read(t, conf.New()))
	storetest.Must(t, err)
	storetest.Contract(t, fs, local.Path(t.TempDir()))
}

func TestLinksAreFollowedAndDeadOnesLeftOut(t *testing.T) {
	dir := t.TempDir()
	storetest.Must(t, os.WriteFile(filepath.Join(dir, "file"), []byte("content"), 0o644))
	for name, target := range map[string]string{"link": "file", "dead": "none", "loop": "loop"} {
		storetest.Must(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	if got := storetest.Names(t, local.Store{}, local.Path(dir)); !slices.Equal(got, []string{"file", "link", "loop"}) {
		t.Errorf("listed %q", got)
	}
	if got := storetest.Read(t, local.Store{}, local.Path(dir).Join("link")); got != "content" {
		t.Errorf("read %q through the link", got)
	}
}

func TestNamedPipeIsRefusedWithoutWaiting(t *testing.T) {
	pipe := local.Path(t.TempDir()).Join("pipe")
	storetest.Must(t, syscall.Mkfifo(pipe.Name, 0o644))
	info, err := local.Store{}.Stat(t.Context(), pipe)
	storetest.Must(t, err)
	_, err = local.Store{}.Open(t.Context(), info)
	storetest.WantReason(t, err, failure.InvalidJob)
}

func TestMountPointIsAnAnchor(t *testing.T) {
	for dir, want := range map[string]string{"/dev": "a mount point", t.TempDir(): ""} {
		if got, err := (local.Store{}).Anchor(t.Context(), local.Path(dir)); got != want || err != nil {
			t.Errorf("%s: %q, %v; want %q", dir, got, err, want)
		}
	}
}

func TestReadingOnceGivesTheSameBytes(t *testing.T) {
	path, content := local.Path(t.TempDir()).Join("file"), bytes.Repeat([]byte("0123456"), 1000)
	storetest.Must(t, os.WriteFile(path.Name, content, 0o644))
	info, err := local.Store{}.Stat(t.Context(), path)
	storetest.Must(t, err)
	info.ReadOnce = true
	file, err := local.Store{}.Open(t.Context(), info)
	storetest.Must(t, err)
	storetest.Must(t, iotest.TestReader(file, content))
	storetest.Must(t, file.Close())
	if _, err := file.Read(content); !errors.Is(err, os.ErrClosed) {
		t.Errorf("read after Close: %v", err)
	}
}
