//go:build linux

// Package faults kills the real binary in the middle of its work.
package faults

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// A job is a command line in a folder of its own, with ten input files.
type job struct {
	t    *testing.T
	dir  string
	args []string
}

func newJob(t *testing.T, linesPerFile int, args ...string) *job {
	j, random := &job{t, t.TempDir(), args}, rand.New(rand.NewPCG(1, 1))
	for _, folder := range []string{"in", "tmp"} {
		j.must(os.Mkdir(j.path(folder), 0o777))
	}
	for file := range 10 {
		var text bytes.Buffer
		for range linesPerFile {
			fmt.Fprintf(&text, "%08d\t%08x\n", random.IntN(linesPerFile*5), random.Uint32())
		}
		j.write(fmt.Sprint("in/", file), text.String())
	}
	return j
}

func (j *job) must(err error) {
	j.t.Helper()
	if err != nil {
		j.t.Fatal(err)
	}
}

func (j *job) path(name string) string { return filepath.Join(j.dir, name) }

func (j *job) write(name, text string) { j.must(os.WriteFile(j.path(name), []byte(text), 0o777)) }

// command marks the process and all its descendants with a variable.
func (j *job) command(flags ...string) *exec.Cmd {
	cmd := lifeboat.Command(j.t, slices.Concat(j.args[:1], flags, j.args[1:])...)
	cmd.Dir, cmd.Env = j.dir, append(cmd.Env, "TMPDIR="+j.path("tmp"), "FAULTS_JOB="+j.dir)
	return cmd
}

// output returns the published files, or nil if there is no output folder.
func (j *job) output() map[string]string {
	entries, err := os.ReadDir(j.path("out"))
	if os.IsNotExist(err) {
		return nil
	}
	files := map[string]string{}
	for _, entry := range entries {
		if content, err := os.ReadFile(j.path("out/" + entry.Name())); err == nil && !strings.HasPrefix(entry.Name(), "_lifeboat.") {
			files[entry.Name()] = string(content)
		}
	}
	return files
}

func (j *job) wantOutput(when string, want map[string]string) {
	j.t.Helper()
	if got := j.output(); !maps.Equal(got, want) {
		j.t.Fatalf("%s: the output %v differs from a clean run's", when, slices.Sorted(maps.Keys(got)))
	}
}

func (j *job) wantNoLeftovers(when string) {
	j.t.Helper()
	for _, pattern := range []string{".lifeboat*", "tmp/*", "scratch/*"} {
		if left, _ := filepath.Glob(j.path(pattern)); len(left) > 0 {
			j.t.Fatalf("%s: left %v", when, left)
		}
	}
	j.waitFor(when+": every child to end", func() bool { return !j.hasProcesses() })
}

func (j *job) hasProcesses() bool {
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	return slices.ContainsFunc(environments, func(path string) bool {
		environment, _ := os.ReadFile(path)
		return bytes.Contains(environment, []byte("FAULTS_JOB="+j.dir+"\x00"))
	})
}

func (j *job) waitFor(what string, done func() bool) {
	j.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			j.t.Fatal("gave up waiting for ", what)
		}
	}
}
