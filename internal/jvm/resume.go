package jvm

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// checkpoints keeps a job's finished tasks for the run's next attempt. Each is two
// files: the task's batches or output files, and a savedTask that is written last.
type checkpoints struct {
	// prefix starts the path of each of the job's files.
	prefix string
	// fingerprint stands for everything that a task's result can depend on.
	fingerprint string
	// forgetReduces is called before any map runs. A map that runs again may send its
	// records elsewhere, so finished reduces are good only with the map output that they read.
	forgetReduces func() error
}

type savedTask struct {
	Fingerprint string  `json:"fingerprint"`
	Checksum    uint32  `json:"checksum"`
	Batches     []int64 `json:"batches"`
	Counters    []count `json:"counters"`
}

// openCheckpoints returns nil for a job that cannot resume. Without knowing its input
// files, there is no telling whether they have changed.
func (t *jobTasks) openCheckpoints() (*checkpoints, error) {
	if t.space.Checkpoints == "" || t.file.InputVersion == "" || !t.IsolateTasks {
		return nil, nil
	}
	digest := sha256.New()
	fmt.Fprintf(digest, "%q %q %x\n", t.RunID, t.file.InputVersion, sha256.Sum256(runnerJar))
	// These differ from attempt to attempt, or name files whose content counts instead.
	differs := regexp.MustCompile(`^(lifeboat\.|fs\.s3a\.|tmp(files|jars|archives)$|mapreduce\.(local\.|output\.fileoutputformat\.outputdir$|job\.(cache\.|classpath\.|submithost|dir$|jar$)))`)
	names := strings.NewReplacer(t.plan.Scratch, "", t.scratch, "")
	for _, name := range t.properties.Names() {
		if !differs.MatchString(name) {
			fmt.Fprintf(digest, "%q=%q\n", name, names.Replace(t.properties.Get(name, "")))
		}
	}
	files := slices.Clone(t.file.ClassPath) // The cache folder is one of these.
	if len(t.file.Splits) > 0 {
		files = append(files, filepath.Join(t.file.SubmitFolder, "job.split"))
	}
	for _, root := range files {
		if err := digestTree(digest, root); err != nil {
			return nil, failure.OfDisk(fmt.Errorf("read the job's files: %w", err))
		}
	}
	c := &checkpoints{prefix: filepath.Join(t.space.Checkpoints, fmt.Sprintf("java-job%d-", t.job.ID)), fingerprint: fmt.Sprintf("%x", digest.Sum(nil))}
	c.forgetReduces = sync.OnceValue(func() (err error) {
		for index := range t.job.start.Reduces {
			_, summary := c.paths(report.Reduce, index)
			err = errors.Join(err, os.RemoveAll(summary))
		}
		return failure.OfDisk(err)
	})
	return c, nil
}

// digestTree writes the names and contents of the files at or below root, which need not exist.
func digestTree(digest io.Writer, root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if info, broken := os.Stat(path); err != nil || broken != nil || !info.Mode().IsRegular() {
			return err
		}
		content := sha256.New()
		err = copyFile(content, path)
		fmt.Fprintf(digest, "%q %x\n", strings.TrimPrefix(path, root), content.Sum(nil))
		return err
	})
}

func copyFile(to io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

func (c *checkpoints) paths(kind report.TaskKind, index int) (data, summary string) {
	base := fmt.Sprintf("%s%c_%06d", c.prefix, kind[0], index)
	return base + ".data", base + ".json"
}

// checksum covers a task's data, and the rest of its summary.
func (s savedTask) checksum(data string) (uint32, error) {
	sum := crc32.NewIEEE()
	fmt.Fprintln(sum, s.Batches, s.Counters)
	err := copyFile(sum, data)
	return sum.Sum32(), err
}

// save moves a finished task's data file among the checkpoints, and returns its new path.
func (c *checkpoints) save(kind report.TaskKind, index int, file string, result taskResult) (string, error) {
	data, summary := c.paths(kind, index)
	saved := savedTask{Fingerprint: c.fingerprint, Batches: result.Batches, Counters: result.Counters}
	var err error
	if saved.Checksum, err = saved.checksum(file); err == nil {
		err = os.Rename(file, data)
	}
	if err == nil {
		text, _ := json.Marshal(saved) // Its fields are all plain.
		err = os.WriteFile(summary, text, 0o600)
	}
	if err != nil {
		return "", failure.OfDisk(fmt.Errorf("save a checkpoint: %w", err))
	}
	return data, nil
}

// load reports whether a task's checkpoint is whole and current.
func (c *checkpoints) load(kind report.TaskKind, index int) (saved savedTask, data string, ok bool) {
	data, summary := c.paths(kind, index)
	if text, err := os.ReadFile(summary); err != nil || json.Unmarshal(text, &saved) != nil || saved.Fingerprint != c.fingerprint {
		return saved, "", false
	}
	sum, err := saved.checksum(data)
	return saved, data, err == nil && sum == saved.Checksum
}

// restore takes a task's result from its checkpoint, if it has one.
func (p *taskPhase) restore(ctx context.Context, index int) (restored bool, err error) {
	t := p.tasks
	if t.checkpoints == nil {
		return false, nil
	}
	saved, data, ok := t.checkpoints.load(p.Kind, index)
	switch {
	case !ok && p.Kind == report.Map:
		return false, t.checkpoints.forgetReduces()
	case !ok:
		return false, nil
	case p.feedsReduces():
		t.mapOutput[index] = mapOutput{data, saved.Batches}
	default:
		err = t.channel.call(ctx, "local.restoreTask", taskOrder{ID: p.tryID(index, 0), SavedFiles: data}, nil, tasksGrace)
	}
	resumed := fmt.Sprintf("Resumed %s tasks", p.Kind)
	t.addCounters(append(saved.Counters, count{"Lifeboat", "Lifeboat", resumed, resumed, 1})...)
	return true, err
}
