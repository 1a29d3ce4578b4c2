// Package shipping brings a job's -files and -archives to its tasks, as Hadoop's
// distributed cache does: one copy for the job, and links to it from each task.
package shipping

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A Set is a job's shipped files, staged on the local disk.
type Set struct {
	dir    string
	names  []string
	digest string
}

// An Item is one entry of -files or -archives.
type Item struct {
	URI string
	// Name is what a task calls it: the #alias, or else the last part of URI.
	Name    string
	Archive bool
}

// Items lists what c ships. It refuses two different files of one name.
func Items(c *conf.Conf) ([]Item, error) {
	var items []Item
	byName := map[string]Item{}
	// The tmp lists are where Hadoop's own parser puts -files and -archives.
	for _, property := range []string{conf.CacheFiles, "tmpfiles", conf.CacheArchives, "tmparchives"} {
		for _, entry := range conf.SplitPaths(c.Get(property, "")) {
			item := Item{Archive: strings.HasSuffix(property, "archives")}
			item.URI, item.Name, _ = strings.Cut(strings.TrimSpace(entry), "#")
			if item.Name == "" {
				item.Name = path.Base(item.URI)
			}
			item.Name = path.Clean(item.Name)
			if !filepath.IsLocal(item.Name) || item.Name == "." {
				return nil, failure.New(failure.InvalidJob, "cannot ship %s: %q is not a name inside a task's folder", item.URI, item.Name)
			}
			if other, taken := byName[item.Name]; !taken {
				byName[item.Name] = item
				items = append(items, item)
			} else if other != item {
				return nil, failure.New(failure.InvalidJob, "%s and %s would both be %q in a task's folder: rename one with #NAME",
					other.URI, item.URI, item.Name)
			}
		}
	}
	for _, item := range items {
		for dir := path.Dir(item.Name); dir != "."; dir = path.Dir(dir) {
			if other, taken := byName[dir]; taken {
				return nil, failure.New(failure.InvalidJob, "cannot ship %s as %q, inside %s", item.URI, item.Name, other.URI)
			}
		}
	}
	return items, nil
}

// Stage copies what c ships into dir, mending scripts and unpacking archives.
func Stage(ctx context.Context, store storage.FS, job *settings.Settings, dir string) (*Set, error) {
	items, err := Items(job.Conf)
	if err != nil || len(items) == 0 {
		return &Set{}, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	files, err := newTree(ctx, job, dir)
	if err != nil {
		return nil, failure.OfDisk(err)
	}
	defer files.root.Close()
	s := stager{store: store, files: files, digest: sha256.New()}
	set := &Set{dir: dir}
	for _, item := range items {
		name, err := s.stage(ctx, item)
		if err != nil {
			return nil, failure.OfDisk(fmt.Errorf("ship %s: %w", item.URI, err))
		}
		set.names = append(set.names, name)
	}
	set.digest = hex.EncodeToString(s.digest.Sum(nil))
	return set, nil
}

// LinkInto makes every shipped name appear in a task's working folder.
func (s *Set) LinkInto(taskDir string) error {
	for _, name := range s.names {
		link := filepath.Join(taskDir, name)
		if err := os.MkdirAll(filepath.Dir(link), 0o755); err != nil {
			return failure.OfDisk(err)
		}
		if err := os.Symlink(filepath.Join(s.dir, name), link); err != nil {
			return failure.OfDisk(err)
		}
	}
	return nil
}

// Digest changes when the name or content of anything shipped does.
func (s *Set) Digest() string { return s.digest }

type stager struct {
	store  storage.FS
	files  *tree
	digest hash.Hash
}

func (s stager) stage(ctx context.Context, item Item) (name string, err error) {
	source, err := s.stat(ctx, item.URI)
	if errors.Is(err, fs.ErrNotExist) {
		// Hadoop reads these as URIs, so a space in a name had to be typed as %20.
		if decoded, bad := url.PathUnescape(item.URI); bad == nil && decoded != item.URI {
			if item.Name == path.Base(item.URI) {
				item.Name = path.Base(decoded)
			}
			source, err = s.stat(ctx, decoded)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", failure.Default(failure.InputMissing, err)
	} else if err != nil {
		return "", err
	}
	return item.Name, s.copy(ctx, source, item.Name, item.Archive)
}

func (s stager) stat(ctx context.Context, uri string) (storage.Info, error) {
	source, err := s.store.Resolve(uri)
	if err != nil {
		return storage.Info{}, err
	}
	return s.store.Stat(ctx, source)
}

func (s stager) copy(ctx context.Context, source storage.Info, name string, isArchive bool) error {
	fmt.Fprintf(s.digest, "%q %t %t\n", name, source.IsDir, isArchive)
	if source.IsDir {
		return s.copyFolder(ctx, source, name)
	}
	file, err := s.store.Open(ctx, source)
	if err != nil {
		return err
	}
	defer file.Close()
	fmt.Fprintln(s.digest, source.Size)
	content := io.TeeReader(file, s.digest)
	if isArchive {
		return s.files.unpack(name, source, content)
	}
	return s.files.addFile(name, source.Size, isRunnable(source.Path), content)
}

func (s stager) copyFolder(ctx context.Context, source storage.Info, name string) error {
	entries, err := s.store.List(ctx, source.Path)
	if err != nil {
		return err
	}
	if err := s.files.addFolder(name); err != nil {
		return err
	}
	for _, entry := range entries {
		if base := entry.Path.Base(); !conf.IsVolumeInternal(base) {
			if err := s.copy(ctx, entry, path.Join(name, base), false); err != nil {
				return err
			}
		}
	}
	return nil
}

// isRunnable is false for a local file without its run bit. Other stores keep none.
func isRunnable(source storage.Path) bool {
	if source.Scheme != "file" {
		return true
	}
	info, err := os.Stat(source.Name)
	return err != nil || info.Mode()&0o111 != 0
}
