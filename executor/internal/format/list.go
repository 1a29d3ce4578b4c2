package format

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
)

// The list of a job's files and splits stays in memory, at about 300 bytes for each.
const (
	maxFiles  = 1_000_000
	maxSplits = 1_000_000
)

const (
	recursiveProperty     = "mapreduce.input.fileinputformat.input.dir.recursive"
	ignoreFoldersProperty = "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs"
	pathFilterProperty    = "mapreduce.input.pathFilter.class"
)

// list returns a piece for the whole of each input file, in Hadoop's order. A
// file that is named twice is read twice. If standIn is set, a nested folder is
// read through the file of that name in it.
func (f *fileSet) list(ctx context.Context, standIn string) ([]Piece, error) {
	if class := f.conf.Get(pathFilterProperty, ""); class != "" {
		return nil, needsJava("path filter", class)
	}
	names := conf.SplitPaths(f.conf.Get(conf.InputPaths, ""))
	if len(names) == 0 {
		return nil, failure.New(failure.InvalidJob, "the job has no input path")
	}
	l := lister{
		fs:            f.fs,
		recursive:     f.conf.Bool(recursiveProperty, false),
		ignoreFolders: f.conf.Bool(ignoreFoldersProperty, false),
		standIn:       standIn,
	}
	var missing []error
	for _, name := range names {
		err := l.addPattern(ctx, name)
		if failure.ReasonOf(err) == failure.InputMissing {
			missing = append(missing, err)
		} else if err != nil {
			return nil, err
		}
	}
	f.limitCaching(l.files)
	allowGrowth(l.files)
	return l.files, errors.Join(missing...)
}

// limitCaching spares the page cache input that would only pass through it.
func (f *fileSet) limitCaching(files []Piece) {
	pastLimit := Split(files).Length() > f.CacheLimit
	for _, file := range files {
		file.File.ReadOnce = pastLimit
	}
}

func allowGrowth(files []Piece) {
	infos := make([]*storage.Info, len(files))
	for i, file := range files {
		infos[i] = file.File
	}
	local.AllowGrowth(infos)
}

type lister struct {
	fs                       storage.FS
	recursive, ignoreFolders bool
	standIn                  string
	files                    []Piece
}

func isHidden(entry storage.Info) bool {
	name := entry.Path.Base()
	return name[0] == '_' || name[0] == '.'
}

func (l *lister) addPattern(ctx context.Context, name string) error {
	pattern, err := l.fs.Resolve(name)
	if err != nil {
		return err
	}
	matches, err := storage.Glob(ctx, l.fs, pattern)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return failure.New(failure.InputMissing, "Input path does not exist: %s", pattern)
	case err != nil:
		return err
	case len(matches) == 0:
		return failure.New(failure.InputMissing, "Input Pattern %s matches 0 files", pattern)
	}
	if matches = slices.DeleteFunc(matches, isHidden); len(matches) == 0 {
		return failure.New(failure.InputMissing, "Input path %s is hidden: names that start with _ or . are never read", pattern)
	}
	return l.add(ctx, matches, l.addFolder)
}

func (l *lister) addFolder(ctx context.Context, folder storage.Path) error {
	entries, err := l.fs.List(ctx, folder)
	if err != nil {
		return err
	}
	return l.add(ctx, slices.DeleteFunc(entries, isHidden), l.addNestedFolder)
}

func (l *lister) addNestedFolder(ctx context.Context, folder storage.Path) error {
	if l.recursive {
		return l.addFolder(ctx, folder)
	}
	if l.standIn != "" {
		file, err := l.fs.Stat(ctx, folder.Join(l.standIn))
		if err == nil && !file.IsDir {
			return l.add(ctx, []storage.Info{file}, nil)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if l.ignoreFolders {
		return nil
	}
	return failure.New(failure.InvalidJob, "Not a file: %s (set %s=true to read nested folders)", folder, recursiveProperty)
}

func (l *lister) add(ctx context.Context, entries []storage.Info, onFolder func(context.Context, storage.Path) error) error {
	l.files = slices.Grow(l.files, min(len(entries), maxFiles))
	for i, entry := range entries {
		switch {
		case entry.IsDir:
			if err := onFolder(ctx, entry.Path); err != nil {
				return err
			}
		case entry.NeedsJava != nil:
			return entry.NeedsJava
		case len(l.files) == maxFiles:
			return failure.New(failure.LimitExceeded, "the input has more than the limit of %d files", maxFiles)
		default:
			l.files = append(l.files, Piece{File: &entries[i], Length: entry.Size})
		}
	}
	return ctx.Err()
}
