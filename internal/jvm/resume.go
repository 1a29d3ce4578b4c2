package jvm

import (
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

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// checkpoints keeps a job's finished maps for the run's next attempt. Each is two
// files: the map's sorted runs, and a savedMap that is written last.
type checkpoints struct {
	// prefix starts the path of each of the job's files.
	prefix string
	// fingerprint stands for everything that a map's result can depend on.
	fingerprint string
}

type savedMap struct {
	Fingerprint string  `json:"fingerprint"`
	Checksum    uint32  `json:"checksum"`
	Runs        []int64 `json:"runs"`
	Counters    []count `json:"counters"`
}

// openCheckpoints returns nil for a job that cannot resume. Without knowing its input
// files, there is no telling whether they have changed.
func (t *jobTasks) openCheckpoints() (*checkpoints, error) {
	if t.checkpointFolder == "" || t.file.InputVersion == "" || t.job.start.Reduces == 0 || !t.IsolateTasks {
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
	return &checkpoints{filepath.Join(t.checkpointFolder, fmt.Sprintf("java-job%d-m_", t.job.ID)), fmt.Sprintf("%x", digest.Sum(nil))}, nil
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

func (c *checkpoints) paths(index int) (runs, summary string) {
	base := fmt.Sprintf("%s%06d", c.prefix, index)
	return base + ".runs", base + ".json"
}

// checksum covers a map's sorted runs, and the rest of its summary.
func (s savedMap) checksum(runs string) (uint32, error) {
	sum := crc32.NewIEEE()
	fmt.Fprintln(sum, s.Runs, s.Counters)
	err := copyFile(sum, runs)
	return sum.Sum32(), err
}

// saveMap moves a map's output among the checkpoints. A map that also wrote other
// files is not saved, since those do not outlive the attempt.
func (t *jobTasks) saveMap(index int, result taskResult) error {
	if t.checkpoints == nil || result.WroteFiles {
		return nil
	}
	output := &t.mapOutput[index]
	runs, summary := t.checkpoints.paths(index)
	saved := savedMap{Fingerprint: t.checkpoints.fingerprint, Runs: result.Runs, Counters: result.Counters}
	var err error
	if saved.Checksum, err = saved.checksum(output.File); err == nil {
		err = os.Rename(output.File, runs)
	}
	if err == nil {
		output.File = runs
		text, _ := json.Marshal(saved) // Its fields are all plain.
		err = os.WriteFile(summary, text, 0o600)
	}
	if err != nil {
		return failure.OfDisk(fmt.Errorf("save a checkpoint: %w", err))
	}
	return nil
}

// restoreMap takes a map's result from its checkpoint, if that is whole and current.
func (t *jobTasks) restoreMap(index int) bool {
	if t.checkpoints == nil {
		return false
	}
	runs, summary := t.checkpoints.paths(index)
	var saved savedMap
	if text, err := os.ReadFile(summary); err != nil || json.Unmarshal(text, &saved) != nil || saved.Fingerprint != t.checkpoints.fingerprint {
		return false
	}
	if sum, err := saved.checksum(runs); err != nil || sum != saved.Checksum {
		return false
	}
	t.mapOutput[index] = mapOutput{runs, saved.Runs}
	t.addCounters(append(saved.Counters, count{"Lifeboat", "Lifeboat", "Resumed map tasks", "Resumed map tasks", 1})...)
	return true
}
