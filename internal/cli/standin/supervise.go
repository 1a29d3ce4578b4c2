package standin

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/harness"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/shipping"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

// stopGrace lets a script's jobs clean up within the time that the harness waits.
const stopGrace = 20 * time.Second

// descendantsFD is a descriptor that sh can name, and that few scripts use.
const descendantsFD = 7

// quietWait is how long a script's last processes are waited for without a word.
const quietWait = 5 * time.Second

// A supervisor stays beside a script that needs files fetched for it, a choice
// of the standby copy, or one report made of all its commands'.
type supervisor struct {
	script
	exitCode int
}

func supervise(c *conf.Conf, badOption error, s script, command []string) (exitCode int) {
	v := &supervisor{script: s}
	var log *slog.Logger
	exited := make(chan int, 1)
	_, err := harness.RunAs(harness.Voice{
		NewLog: func(console *render.Console, redact func(string) string) *slog.Logger {
			log = newLog4j(console, redact)
			return log
		},
		Show: func(r report.Report) {
			if r.Failure != nil { // Only the final report has one.
				log.Error(string(r.Failure.Reason) + ": " + r.Failure.Message)
			}
		},
	}, c, badOption, func(ctx context.Context, a *attempt.Attempt) error {
		defer func() { exited <- v.exitCode }()
		return v.run(ctx, a, command)
	})
	select {
	case exitCode = <-exited:
	default:
	}
	return cmp.Or(exitCode, harness.ExitCode(err))
}

func (v *supervisor) run(ctx context.Context, a *attempt.Attempt, command []string) error {
	if a.StandbyCause != "" {
		mapped, err := v.with(a.Settings)
		if err != nil {
			return err
		}
		v.Set, v.Pinned = mapped.Set, mapped.Pinned
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	dir, remove, err := fetchFiles(ctx, a)
	if err != nil {
		return err
	}
	defer remove()
	commands, err := listenToCommands(a, stop)
	if err != nil {
		return err
	}
	defer commands.listener.Close()
	v.Listener = commands.listener.Addr().String()

	// Whatever the script starts inherits this pipe, which so ends with the last of them.
	descendants, inherited, err := os.Pipe()
	if err != nil {
		return err
	}
	defer descendants.Close()
	cmd := v.command(command, dir)
	cmd.WaitDelay, cmd.ExtraFiles = stopGrace, []*os.File{descendantsFD - 3: inherited}
	running, err := process.Start(ctx, cmd)
	inherited.Close()
	if err != nil {
		v.exitCode = exitCodeOfStart(err)
		return explainStart(cmd.Path, err)
	}
	defer running.Close()
	a.Update(func(r *report.Report) { r.WorkBegun, r.MayHavePublished = true, true })
	err = running.Wait()
	if err == nil {
		awaitDescendants(ctx, a, descendants)
	}
	lastFailure := commands.await()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		return err
	}
	if v.exitCode = exit.ExitCode(); !exit.Exited() {
		v.exitCode = 128 + int(exit.Sys().(syscall.WaitStatus).Signal())
	}
	if lastFailure != nil {
		return failure.New(lastFailure.Reason, "%s ended with %w after its last job had failed: %s", command[0], err, lastFailure.Message)
	}
	return failure.New(failure.DriverFailed, "%s ended with %w", command[0], err)
}

// awaitDescendants waits for what a script left in the background. In a shell that
// would go on to finish, so stopping it would report success for half of the work.
func awaitDescendants(ctx context.Context, a *attempt.Attempt, pipe *os.File) {
	defer context.AfterFunc(ctx, func() { pipe.Close() })()
	defer time.AfterFunc(quietWait, func() {
		a.Note("the script has ended, and a process that it left in the background is being waited for")
	}).Stop()
	_, _ = io.Copy(io.Discard, pipe) // It ends with the processes, or with ctx.
}

// fetchFiles makes a working folder that holds -files and -archives. Without
// either, dir is empty and the script stays where it is.
func fetchFiles(ctx context.Context, a *attempt.Attempt) (dir string, remove func(), err error) {
	if items, err := shipping.Items(a.Conf); err != nil || len(items) == 0 {
		return "", func() {}, err
	}
	store, err := router.Open(a.Settings)
	if err != nil {
		return "", nil, err
	}
	defer store.Close()
	// Under its own name the folder is not taken for an earlier attempt's by the script's jobs.
	own := *a.Settings
	own.ResourceID, own.RunID, own.Resume = "", cmp.Or(a.ResourceID, a.RunID)+" files", false
	space, err := scratch.Open(&own)
	if err != nil {
		return "", nil, err
	}
	remove = func() { _ = space.Remove() } // A successor sweeps what is left.
	dir = filepath.Join(space.Path, "work")
	files, err := shipping.Stage(ctx, store, a.Settings, filepath.Join(space.Path, "files"))
	if err == nil {
		err = files.LinkInto(dir)
	}
	if err != nil {
		remove()
	}
	return dir, remove, err
}

// maxCommandReport bounds each report that a command sends. Its tasks are left out.
const maxCommandReport = 256 << 10

// A commandSet gathers the reports of a script's commands. Each command connects
// when it starts, and sends a line of JSON whenever its report has changed.
type commandSet struct {
	*attempt.Attempt
	listener net.Listener
	// stopScript ends the script and its other commands.
	stopScript func(cause error)

	mu      sync.Mutex
	ended   *sync.Cond
	running int
	reports []report.Report
	// lastFailure is that of the command that ended last.
	lastFailure *report.Cause
}

func listenToCommands(a *attempt.Attempt, stopScript func(error)) (*commandSet, error) {
	folder, err := privateFolder()
	if err != nil {
		return nil, err
	}
	set := &commandSet{Attempt: a, stopScript: stopScript}
	set.ended = sync.NewCond(&set.mu)
	if set.listener, err = net.Listen("unix", filepath.Join(folder, "script-"+rand.Text()[:12])); err != nil {
		return nil, err
	}
	go func() {
		for {
			conn, err := set.listener.Accept()
			if err != nil {
				return
			}
			go set.follow(conn)
		}
	}()
	return set, nil
}

func (s *commandSet) follow(conn net.Conn) {
	defer conn.Close()
	s.mu.Lock()
	index := len(s.reports)
	s.reports, s.running = append(s.reports, report.Report{}), s.running+1
	s.mu.Unlock()
	// The command waits for this, so none can start its work uncounted.
	_, _ = conn.Write([]byte{'\n'})

	latest := report.Report{Outcome: report.Running}
	lines := bufio.NewScanner(conn)
	lines.Buffer(nil, maxCommandReport+1)
	for lines.Scan() {
		if r, err := report.Decode(lines.Bytes()); err == nil {
			latest = r
			s.record(index, latest)
		}
		if cause := latest.Failure; cause != nil && cause.Reason == failure.NeedsLargerPod {
			// The script must not take this for a job's failure, and go on.
			s.stopScript(failure.New(cause.Reason, "%s", cause.Message))
			latest.Failure = nil
		}
	}
	if latest.Outcome == report.Running {
		latest = latest.Rewrite(func(text string) string { return text })
		latest.Waiting, latest.Failure = nil, &report.Cause{Reason: failure.Unknown, Message: "its process was killed"}
		for i := range latest.Jobs {
			if job := &latest.Jobs[i]; job.Outcome == report.Running {
				job.Outcome = report.Failed
			}
		}
		s.record(index, latest)
	}
	if latest.Failure != nil {
		s.Note("one of the script's jobs failed with %s: %s", latest.Failure.Reason, latest.Failure.Message)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running, s.lastFailure = s.running-1, latest.Failure
	s.ended.Broadcast()
}

// record puts the running jobs last, since readers take the last for the job in hand.
func (s *commandSet) record(index int, latest report.Report) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reports[index] = latest
	s.Update(func(r *report.Report) {
		var running []report.Job
		r.Jobs, r.Waiting, r.DroppedJobs = nil, nil, 0
		for _, command := range s.reports {
			r.Waiting, r.DroppedJobs = cmp.Or(command.Waiting, r.Waiting), r.DroppedJobs+command.DroppedJobs
			for _, job := range command.Jobs {
				if job.Outcome == report.Running {
					running = append(running, job)
				} else {
					r.Jobs = append(r.Jobs, job)
				}
			}
		}
		r.Jobs = append(r.Jobs, running...)
		for _, note := range latest.Notes {
			if len(r.Notes) < maxScriptNotes && !slices.Contains(r.Notes, note) {
				r.Notes = append(r.Notes, note)
			}
		}
	})
}

// maxScriptNotes leaves the report room for the notes of failed jobs.
const maxScriptNotes = 30

// await waits for the jobs that have begun, which a cluster would finish even if
// their script had failed.
func (s *commandSet) await() (lastFailure *report.Cause) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.running > 0 {
		s.ended.Wait()
	}
	return s.lastFailure
}

// reportTo returns the function through which a command tells its script's
// supervisor how it is going. A job goes on without one.
func reportTo(listener string) (send func(report.Report)) {
	conn, err := net.Dial("unix", listener)
	if err != nil {
		return func(report.Report) {}
	}
	_, _ = conn.Read(make([]byte, 1))
	var last []byte
	return func(r report.Report) {
		if line := report.Compact(r, maxCommandReport); !slices.Equal(line, last) {
			last = line
			_, _ = conn.Write(line)
		}
	}
}
