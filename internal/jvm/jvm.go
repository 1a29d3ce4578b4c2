// Package jvm runs Hadoop drivers unchanged, in a Java process that a small jar
// has hooked.
//
// The jar tells this package of each job that the driver submits, and then waits.
// This package has the output checked, gives the job a staging folder, runs its
// tasks in worker JVMs, and publishes it before the driver hears that it has succeeded.
package jvm

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/jvm/classdata"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

const (
	// jobsGrace is how long interrupted jobs may use the JVM to clean up.
	jobsGrace = 15 * time.Second
	// exitGrace is how long the driver's own shutdown hooks then get.
	exitGrace = 3 * time.Second
)

// streamingMain is the driver of Hadoop Streaming.
const streamingMain = "org.apache.hadoop.streaming.HadoopStreaming"

// A Driver is a Java program that submits jobs.
type Driver struct {
	// Jar is a local path or a URI. With no Jar and no Class, the driver is Hadoop Streaming.
	Jar string
	// Class names a main class on Hadoop's class path, for a driver that has no jar.
	Class string
	// Args follow the jar as in `hadoop jar`, or are the arguments of the class or of Streaming.
	Args []string
}

func (d Driver) isStreaming() bool { return d.Jar == "" && d.Class == "" }

// A Road runs a submitted job to its end. A driver may submit several at once.
type Road func(ctx context.Context, job *Job) error

// A session is one run of a driver.
type session struct {
	*attempt.Attempt
	driver  Driver
	road    Road
	fs      storage.FS
	budget  budget.Budget
	heap    int64
	scratch string
	folder  workingFolder
	// space is the scratch folder, whose path is scratch.
	space *scratch.Folder
	// runner is the jar that hooks Hadoop, and archive holds its classes and Hadoop's, or is nil.
	runner  string
	archive *classdata.Archive
	// channel leads to the driver's JVM.
	channel *channel
	workers *workerPool
	// localTurn lets one job at a time run here, with all the memory and with the
	// working folder to itself.
	localTurn chan struct{}
	// tidying removes the scratch files of the job that last had that turn.
	tidying sync.WaitGroup
	// local is the job whose turn it is, or nil.
	local atomic.Pointer[localRun]
	// miscounted is a skipped job whose counters the driver has read, or nil.
	miscounted atomic.Pointer[Job]

	mu   sync.Mutex
	jobs []*Job
	// driverError is what the JVM itself reported, and saidGoodbye whether it
	// reached its shutdown hook.
	driverError error
	saidGoodbye bool
	mainClass   string
}

// Run runs a driver, and sends each job that it submits down road.
func Run(ctx context.Context, a *attempt.Attempt, driver Driver, road Road) (err error) {
	s := &session{Attempt: a, driver: driver, road: road, localTurn: make(chan struct{}, 1)}
	installed, err := findInstallation(ctx)
	if err != nil {
		return err
	}
	if driver.Jar == "" {
		installed.addTools()
	}
	if s.budget, err = budget.Of(a.Settings); err != nil {
		return err
	}
	if s.heap, err = heapFor(s.budget.MemoryBytes, driver.isStreaming()); err != nil {
		return err
	}
	if s.fs, err = router.Open(a.Settings); err != nil {
		return err
	}
	defer s.fs.Close()
	caller, err := os.Getwd()
	if err != nil {
		return err
	}
	space, err := scratch.Open(a.Settings, append([]string{caller, driver.Jar, driver.Class}, driver.Args...)...)
	if err != nil {
		return err
	}
	defer func() {
		s.tidying.Wait()
		// A successor sweeps whatever cannot be removed.
		if err == nil || failure.ReasonOf(err).Permanent() {
			_ = space.Remove()
		} else {
			_ = space.Leave()
		}
	}()
	s.scratch, s.space = space.Path, space
	if s.folder, err = newWorkingFolder(filepath.Join(s.scratch, "work"), caller); err != nil {
		return failure.OfDisk(err)
	}

	orders, err := s.prepare(ctx)
	if err != nil {
		return failure.OfDisk(err)
	}
	if err := s.placeRunner(installed); err != nil {
		return failure.OfDisk(err)
	}
	cmd, err := s.command(installed)
	if err != nil {
		return failure.OfDisk(err)
	}
	s.workers = s.newWorkerPool(installed, orders)
	exit := s.supervise(ctx, cmd, orders)
	lost := failure.OfDisk(s.folder.carryBack())
	if lost != nil {
		s.Log.Warn("files that the program left in its working folder were dropped: " + lost.Error())
	}
	err = s.verdict(ctx, exit)
	// In a pod the caller's folder is read-only, and nobody expects to find files there.
	if reason := failure.ReasonOf(lost); err == nil && lost != nil && reason != failure.ReadOnly && reason != failure.Forbidden {
		return fmt.Errorf("keep the files that the driver wrote in its working folder: %w", lost)
	}
	if err == nil {
		s.shareLoadedClasses(ctx)
	}
	return err
}

// supervise serves the JVM until it has exited, and returns how it did.
func (s *session) supervise(ctx context.Context, cmd *exec.Cmd, orders launch) error {
	alive, terminate := context.WithCancel(context.WithoutCancel(ctx))
	defer terminate()
	driver, err := startJava(alive, cmd, s.handlers(orders))
	if err != nil {
		return err
	}
	s.channel = driver.channel
	defer context.AfterFunc(ctx, func() {
		s.channel.awaitAnswers(jobsGrace)
		terminate()
	})()
	s.workers.startSpare(0)
	defer s.workers.endAll()
	return driver.serve(ctx)
}

func (s *session) handlers(orders launch) map[string]handler {
	all := map[string]handler{
		"job.progress":   obey(s.recordProgress),
		"local.schedule": obey(s.scheduleTasks),
		"local.stock":    answer(s.stockProperties),
		"cache.link":     obey(s.linkCache),
	}
	maps.Copy(all, s.driverHandlers(orders))
	return all
}

func (s *session) job(id int) (*Job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, job := range s.jobs {
		if job.ID == id {
			return job, nil
		}
	}
	return nil, fmt.Errorf("the Java runner speaks of job %d, which it never opened", id)
}
