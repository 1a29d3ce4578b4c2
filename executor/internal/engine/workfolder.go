package engine

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A workFolder is made when a try first asks for it. Beside the working folder
// lies one for side files, which join the job's output if the try succeeds.
type workFolder struct {
	once sync.Once
	made bool
	err  error
}

func (t *try) folderRoot() string {
	return t.phase.scratchPath(fmt.Sprintf("%s_%d", t.name(), t.number))
}

func (t *try) sideFolder() string { return filepath.Join(t.folderRoot(), "output") }

// Dir returns the try's working folder, which holds the shipped files.
func (t *try) Dir() (string, error) {
	dir := filepath.Join(t.folderRoot(), "work")
	t.folder.once.Do(func() {
		t.folder.made = true
		for _, path := range []string{t.folderRoot(), dir, t.sideFolder()} {
			if t.folder.err == nil {
				t.folder.err = os.Mkdir(path, 0o777)
			}
		}
		if t.folder.err == nil {
			t.folder.err = t.phase.shipped.LinkInto(dir)
		}
	})
	if err := t.folder.err; err != nil {
		return "", t.abort(failure.OfDisk(fmt.Errorf("make the working folder: %w", err)))
	}
	return dir, nil
}

// removeFolder frees space early. What it cannot remove goes with the scratch folder.
func (t *try) removeFolder() {
	if t.folder.made {
		_ = os.RemoveAll(t.folderRoot())
	}
}

// copySideFiles adds the side files to what the try will commit.
func (t *try) copySideFiles(to *results) error {
	if !t.folder.made {
		return nil
	}
	side := os.DirFS(t.sideFolder())
	return fs.WalkDir(side, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := side.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		part, err := to.createExtra(name)
		if err == nil {
			_, err = io.Copy(part, file)
		}
		return err
	})
}
