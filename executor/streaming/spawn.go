package streaming

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// tempFolder is each task's TMPDIR, as on YARN.
const tempFolder = "tmp"

// spawn starts the command in the task's folder, on the given standard streams.
func (c *command) spawn(ctx context.Context, t *executor.Task, dir string, stdin, stdout, stderr *os.File) (*process.Process, error) {
	if err := os.Mkdir(filepath.Join(dir, tempFolder), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, failure.OfDisk(err)
	}
	program, env := c.words[0], c.environment(t, dir)
	if !filepath.IsAbs(program) {
		program = filepath.Join(dir, program)
	}
	start := func(words ...string) (*process.Process, error) {
		cmd := exec.Command(words[0], append(words[1:], c.words[1:]...)...)
		cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, env, stdin, stdout, stderr
		return process.Start(ctx, cmd)
	}
	running, err := start(program)
	if errors.Is(err, syscall.ENOEXEC) && !strings.HasPrefix(firstLine(program), "\x7fELF") {
		// Java, like a shell, takes a file without #! for a shell script.
		running, err = start("/bin/sh", program)
		if info, err := os.Stat(program); err == nil && info.Size() == 0 {
			c.Note("the script %s is empty, so it writes nothing", c.words[0])
		}
	}
	if err != nil {
		return nil, c.explainStart(program, err)
	}
	return running, nil
}

// explainStart tells a fault of the program from one of the machine, for which no
// task may be dropped and no record skipped.
func (c *command) explainStart(program string, err error) error {
	errno, _ := errors.AsType[syscall.Errno](err)
	cause := errno.Error()
	switch errno {
	case syscall.ENOENT:
		if interpreter, isScript := strings.CutPrefix(firstLine(program), "#!"); isScript {
			cause = fmt.Sprintf("its interpreter %.200q is not there", interpreter)
		} else if _, err := os.Stat(program); err == nil {
			cause = "the loader that it was linked for is not there"
		}
	case syscall.ENOEXEC:
		cause = "it was built for another kind of machine"
	case syscall.EACCES:
		cause = "it is not a file with its run bit set, on a volume that allows programs to run"
	case syscall.E2BIG, syscall.ENOTDIR:
	case syscall.ENOMEM, syscall.EAGAIN, syscall.ENFILE:
		return failure.New(failure.OutOfMemory, "the machine has no room to start %q: %w", c.text, err)
	case syscall.EMFILE:
		return failure.New(failure.LimitExceeded, "start %q: %w; raise ulimit -n", c.text, err)
	default:
		return fmt.Errorf("start %q: %w", c.text, err)
	}
	return failure.New(failure.InvalidJob, "cannot run %q: %s", c.words[0], cause)
}

func firstLine(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadSlice('\n')
	return strings.TrimSuffix(string(line), "\n")
}
