// Package jvm runs Hadoop drivers unchanged, in a Java process that a small jar
// has hooked.
//
// The jar tells this package of each job that the driver submits, and then waits.
// This package has the output checked, gives the job a staging folder, runs it,
// and publishes it before the driver hears that it has succeeded.
package jvm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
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
	channel *channel
	// localTurn lets one job at a time run here, with all the memory and with the
	// working folder to itself.
	localTurn chan struct{}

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
	space, err := scratch.Open(a.Settings)
	if err != nil {
		return err
	}
	defer func() { _ = space.Remove() }() // A successor sweeps what is left.
	s.scratch = space.Path
	if s.folder, err = newWorkingFolder(filepath.Join(s.scratch, "work")); err != nil {
		return failure.OfDisk(err)
	}

	orders, err := s.prepare(ctx)
	if err != nil {
		return failure.OfDisk(err)
	}
	sharing, err := s.placeRunner(installed)
	if err != nil {
		return failure.OfDisk(err)
	}
	// Only a run that did a whole job has loaded the classes that are worth sharing.
	defer func() { sharing.finish(err == nil && len(s.jobs) > 0) }()
	cmd, err := s.command(installed, sharing)
	if err != nil {
		return failure.OfDisk(err)
	}
	exit := s.supervise(ctx, cmd, orders)
	if err := s.folder.carryBack(); err != nil {
		s.Log.Warn("files that the program left in its working folder were dropped: " + err.Error())
	}
	return s.verdict(ctx, exit)
}

// supervise serves the JVM until it has exited, and returns how it did.
func (s *session) supervise(ctx context.Context, cmd *exec.Cmd, orders launch) error {
	fromUs, toJava, err := os.Pipe()
	if err != nil {
		return err
	}
	defer toJava.Close()
	fromJava, toUs, err := os.Pipe()
	if err != nil {
		return errors.Join(err, fromUs.Close())
	}
	defer fromJava.Close()
	cmd.ExtraFiles, cmd.WaitDelay = []*os.File{fromUs, toUs}, exitGrace

	alive, terminate := context.WithCancel(context.WithoutCancel(ctx))
	defer terminate()
	java, err := process.Start(alive, cmd)
	fromUs.Close()
	toUs.Close()
	if err != nil {
		return failure.New(failure.NeedsJava, "start %s: %w", cmd.Path, err)
	}
	defer java.Close()

	s.channel = newChannel(toJava, s.handlers(orders))
	var serving sync.WaitGroup
	serving.Go(func() { s.channel.serve(ctx, fromJava) })
	defer context.AfterFunc(ctx, func() {
		s.channel.awaitAnswers(jobsGrace)
		terminate()
	})()
	exit := java.Wait()
	// A child of the driver's could hold the pipe open.
	java.Close()
	_ = fromJava.SetReadDeadline(time.Now().Add(exitGrace)) // Pipes always take one.
	serving.Wait()
	return exit
}

func (s *session) handlers(orders launch) map[string]handler {
	all := map[string]handler{
		"job.progress": obey(s.recordProgress),
		"task.start":   obey(s.startTask),
		"task.end":     obey(s.endTask),
		"cache.link":   obey(s.linkCache),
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
