package jvm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/shipping"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A workingFolder is the current folder of the driver's JVM. Tasks that run there
// expect their cache files in it, and the driver expects the files of the folder in which the command was
// typed. That folder may be read-only or hold other files of the same names, so
// this one stands in for it, with a link to each of its entries.
type workingFolder struct {
	path, caller string
}

func newWorkingFolder(path, caller string) (_ workingFolder, err error) {
	if err := os.Mkdir(path, 0o700); err != nil {
		return workingFolder{}, err
	}
	// Java knows its folder by the name without links.
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return workingFolder{}, err
	}
	w := workingFolder{path, caller}
	return w, w.show("")
}

// show replaces the links with new ones: to the entries of cache, if it is not
// empty, and to the caller's other entries.
func (w workingFolder) show(cache string) error {
	targets := map[string]string{}
	for _, folder := range []string{w.caller, cache} {
		// A folder that cannot be listed has nothing to show.
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			targets[entry.Name()] = filepath.Join(folder, entry.Name())
		}
	}
	present, err := os.ReadDir(w.path)
	if err != nil {
		return err
	}
	for _, entry := range present {
		name := entry.Name()
		path := filepath.Join(w.path, name)
		current, notLink := os.Readlink(path)
		isCached := cache != "" && filepath.Dir(targets[name]) == cache
		switch {
		case notLink == nil && current == targets[name], notLink != nil && !isCached:
			delete(targets, name)
		case notLink != nil:
			// The driver made this file, often in order to cache it. Its copy takes its place.
			if err := os.Rename(path, filepath.Join(w.path, setAside+name)); err != nil {
				return err
			}
		default:
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	for name, target := range targets {
		if err := os.Symlink(target, filepath.Join(w.path, name)); err != nil {
			return err
		}
	}
	if cache == "" {
		return w.restore(present)
	}
	return nil
}

// setAside starts the name of a file that is hidden until the running job ends.
const setAside = ".lifeboat-aside-"

// setAsideNewFiles hides what a task has made here from the next task, until its job ends.
func (w workingFolder) setAsideNewFiles(before []fs.DirEntry) error {
	entries, err := os.ReadDir(w.path)
	for _, entry := range entries {
		if !slices.ContainsFunc(before, func(old fs.DirEntry) bool { return old.Name() == entry.Name() }) {
			aside := filepath.Join(w.path, setAside+entry.Name())
			err = errors.Join(err, os.RemoveAll(aside), os.Rename(filepath.Join(w.path, entry.Name()), aside))
		}
	}
	return err
}

func (w workingFolder) restore(entries []fs.DirEntry) error {
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.Name(), setAside); ok {
			path := filepath.Join(w.path, name)
			if err := errors.Join(os.RemoveAll(path), os.Rename(filepath.Join(w.path, entry.Name()), path)); err != nil {
				return err
			}
		}
	}
	return nil
}

// asCalled returns the caller's name for a path that the driver made absolute in
// this folder, and any other path as it is.
func (w workingFolder) asCalled(path string) string {
	if rest, ok := strings.CutPrefix(path, w.path+"/"); ok {
		return filepath.Join(w.caller, rest)
	}
	return path
}

// carryBack moves to the caller's folder the files that the program made here.
func (w workingFolder) carryBack() error {
	entries, err := os.ReadDir(w.path)
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink == 0 {
			err = errors.Join(err, move(filepath.Join(w.path, entry.Name()), filepath.Join(w.caller, entry.Name())))
		}
	}
	return err
}

// move never replaces anything. It copies, since scratch is often on another disk.
func move(from, to string) error {
	info, err := os.Stat(from)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return os.CopyFS(to, os.DirFS(from))
	case !info.Mode().IsRegular():
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// linkCache unpacks a job's archives beside its cache files, and shows them all
// in the working folder.
func (s *session) linkCache(ctx context.Context, cache cacheFolder) error {
	var archives []string
	for _, archive := range cache.Archives {
		archives = append(archives, "file://"+archive.File+"#"+archive.Name)
	}
	if _, err := shipping.Stage(ctx, s.fs, s.shippingOnly(conf.CacheArchives, archives...), cache.Folder); err != nil {
		return err
	}
	if err := s.folder.show(cache.Folder); err != nil {
		return failure.OfDisk(fmt.Errorf("link the job's cache files: %w", err))
	}
	return nil
}
