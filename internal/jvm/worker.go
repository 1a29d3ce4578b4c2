package jvm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// A worker is a JVM that runs one job's tasks, one at a time. Its counterpart is Worker.java.
type worker struct {
	*java
	pid     int
	options taskOptions
	// share is the memory that the worker may use, and heap the Java heap within it.
	share, heap int64
	// home holds the worker's current folder, its temporary folder and its task's local files.
	home string

	// ready receives once, when the JVM can take a job.
	ready chan error
	// exited is closed once exit says how the JVM ended.
	exited chan struct{}
	exit   error
	// exitCall says where a task called System.exit, if one did.
	exitCall atomic.Pointer[string]

	// These belong to whoever holds the worker.
	isReady, hasJob bool
	tries           int
}

func (w *worker) folder() string    { return filepath.Join(w.home, "work") }
func (w *worker) temporary() string { return filepath.Join(w.home, "tmp") }
func (w *worker) local() string     { return filepath.Join(w.home, "local") }

// startWorker starts a JVM, without waiting until it is ready.
func (p *workerPool) startWorker(options taskOptions, share int64) (_ *worker, err error) {
	w := &worker{
		options: options, share: share, heap: workerHeap(share, p.session.driver.isStreaming()),
		ready: make(chan error, 1), exited: make(chan struct{}),
	}
	if w.home, err = os.MkdirTemp(p.session.scratch, "worker"); err != nil {
		return nil, failure.OfDisk(err)
	}
	if err := errors.Join(os.Mkdir(w.folder(), 0o700), os.Mkdir(w.temporary(), 0o700), os.Mkdir(w.local(), 0o700)); err != nil {
		return nil, failure.OfDisk(err)
	}
	cmd := p.command(w)
	w.java, err = startJava(context.Background(), cmd, map[string]handler{
		"launch":       answer(func(context.Context, struct{}) (launch, error) { return p.orders, nil }),
		"worker.exits": obey(func(_ context.Context, where *string) error { w.exitCall.Store(where); return nil }),
		"worker.ready": obey(func(_ context.Context, problem *cause) error {
			if problem != nil {
				w.ready <- problem.err()
			} else {
				w.ready <- nil
			}
			return nil
		}),
	})
	if err != nil {
		return nil, err
	}
	w.pid = cmd.Process.Pid
	go func() {
		defer close(w.exited)
		w.exit = w.serve(context.Background())
	}()
	return w, nil
}

// inliningOptions keep the optimising compiler from compiling all of Hadoop that a task
// calls again and again, since each task has classes of its own. Two calls that most records
// make are each compiled once and whole, which also spares Text.set one of its buffers.
var inliningOptions = []string{
	"-XX:InlineSmallCode=1000", "-XX:FreqInlineSize=150", "-XX:CompileCommand=quiet",
	"-XX:CompileCommand=dontinline,dev.lifeboat.runner.shuffle.SortingCollector::collect",
	"-XX:CompileCommand=dontinline,org.apache.hadoop.io.Text::set,(Ljava/lang/String;)V",
	"-XX:CompileCommand=inline,org.apache.hadoop.io.Text::encode",
	"-XX:CompileCommand=inline,java.nio.charset.CharsetEncoder::encode",
	"-XX:CompileCommand=inline,sun.nio.cs.UTF_8$Encoder::encode*",
	"-XX:CompileCommand=inline,sun.nio.cs.UTF_8$Encoder::overflow",
	"-XX:CompileCommand=inline,sun.nio.cs.UTF_8::updatePositions",
}

// lockingOptions make cheap the dozen locks that Hadoop takes, on one thread, for each record. Java
// does this by itself up to 14, warns of the option from 15, and has dropped it since 18.
var lockingOptions = []string{"-XX:-PrintWarnings", "-XX:+UseBiasedLocking"}

func (p *workerPool) command(w *worker) *exec.Cmd {
	s := p.session
	// The runner stays first, since its classes must be its own.
	sharing, classPath := s.archive.Options(slices.Insert(slices.Clone(p.classPath), 1, w.options.firstOnClassPath...))
	cmd := exec.Command(p.java, slices.Concat(s.commonOptions(), workerHeapOptions(w.heap), inliningOptions, lockingOptions, []string{
		// The runner extends the class path, and looks for what a task has left behind.
		"--add-opens=java.base/jdk.internal.loader=ALL-UNNAMED", "--add-opens=java.base/java.lang=ALL-UNNAMED",
		"-XX:-CreateCoredumpOnCrash", "-Djava.io.tmpdir=" + w.temporary(),
	}, sharing, strings.Fields(s.JavaOptions), inFolder(w.options.java, w.folder()),
		[]string{"-cp", joinList(classPath...), "dev.lifeboat.runner.Worker"})...)
	cmd.Dir = w.folder()
	cmd.Env = slices.Concat(cmd.Environ(), commonEnvironment, w.options.environment(w.folder()))
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd
}

// awaitReady waits until the JVM has started.
func (w *worker) awaitReady(ctx context.Context) error {
	if w.isReady {
		return nil
	}
	select {
	case err := <-w.ready:
		w.isReady = err == nil
		return err
	case <-w.exited:
		return fmt.Errorf("a worker's JVM did not start (%w); it says why above", w.exit)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// prepare gives the worker its job if it has none, and folders that hold nothing but
// links to the job's files.
func (w *worker) prepare(ctx context.Context, jobFile string, links map[string]string) error {
	if err := w.awaitReady(ctx); err != nil {
		return err
	}
	if err := w.resetFolders(links); err != nil {
		return failure.OfDisk(fmt.Errorf("prepare a task's folder: %w", err))
	}
	if w.hasJob {
		return nil
	}
	w.hasJob = true
	return w.channel.call(ctx, "worker.join", jobFile, nil, 0)
}

func (w *worker) resetFolders(links map[string]string) error {
	missing := map[string]string{filepath.Join(w.folder(), "tmp"): w.temporary()}
	for name, target := range links {
		missing[filepath.Join(w.folder(), name)] = target
	}
	// The folders themselves stay, since the JVM is inside one and knows the others.
	for _, folder := range []string{w.folder(), w.temporary(), w.local()} {
		entries, err := os.ReadDir(folder)
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if target, notLink := os.Readlink(path); notLink == nil && target == missing[path] {
				delete(missing, path)
			} else {
				err = errors.Join(err, os.RemoveAll(path))
			}
		}
		if err != nil {
			return err
		}
	}
	for path, target := range missing {
		if err := os.Symlink(target, path); err != nil {
			return err
		}
	}
	return nil
}

// hasChildren reports whether a process that a task started is still there. Where
// there is no /proc to tell, it says that one is.
func (w *worker) hasChildren() bool {
	group, err := syscall.Getpgid(w.pid)
	entries, unlisted := os.ReadDir("/proc")
	return err != nil || unlisted != nil || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		pid, notProcess := strconv.Atoi(entry.Name())
		if notProcess != nil || pid == w.pid || pid == group {
			return false
		}
		other, gone := syscall.Getpgid(pid)
		return gone == nil && other == group
	})
}

// kill ends the JVM and whatever it started, and waits for that.
func (w *worker) kill() {
	w.Close()
	<-w.exited
}

// exitInOrder lets the shutdown hooks of the worker's tasks run.
func (w *worker) exitInOrder() {
	ctx, cancel := context.WithTimeout(context.Background(), exitGrace)
	defer cancel()
	_ = w.channel.call(ctx, "worker.exit", nil, nil, 0) // The JVM exits instead of replying.
	w.kill()
}

// explainDeath says why the JVM ended in the middle of a task.
func (w *worker) explainDeath(memory int64) error {
	select {
	case <-w.exited:
	case <-time.After(exitGrace):
		w.kill()
	}
	status, _ := errors.AsType[*exec.ExitError](w.exit)
	switch where := w.exitCall.Load(); {
	case where != nil:
		return failure.New(failure.TaskFailed, "%s", *where)
	case status == nil:
		return failure.New(failure.TaskFailed, "the task halted its JVM")
	case status.ExitCode() == outOfMemoryExit:
		return failure.New(failure.OutOfMemory, "the task's Java heap of %s ran out: raise --memory from %s", render.Bytes(w.heap), render.Bytes(memory))
	case wasStoppedFromOutside(status):
		return fmt.Errorf("something killed the task's JVM (%w), as the kernel does when memory runs out", status)
	}
	return failure.New(failure.TaskFailed, "the task's JVM crashed or was halted: %w", status)
}

// wasStoppedFromOutside tells a signal that the job's code is not to blame for. Java
// turns those that it can catch into an exit code.
func wasStoppedFromOutside(exit *exec.ExitError) bool {
	status, _ := exit.Sys().(syscall.WaitStatus)
	return slices.ContainsFunc([]syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}, func(signal syscall.Signal) bool {
		return status.Signal() == signal || status.ExitStatus() == 128+int(signal)
	})
}
