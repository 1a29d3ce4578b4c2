package jvm

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// checkDriverCanHost refuses by name what the job asks of its tasks' JVMs that the
// driver's cannot give.
func (p *taskPhase) checkDriverCanHost() error {
	t := p.tasks
	var unmet []string
	p.driverProperties, unmet = t.driverOptions(p.options)
	if t.file.ReplacesHadoopClasses {
		unmet = append(unmet, "classes that replace Hadoop's own")
	}
	switch list := strings.Join(unmet, ", "); {
	case list == "":
		return nil
	case !t.IsolateTasks:
		return failure.New(failure.Unsupported, "the job's %s tasks ask for %s, which cannot apply in the driver's JVM: remove lifeboat.java.isolate.tasks=false", p.Kind, list)
	default:
		return failure.New(failure.Unsupported, "the job's %s tasks ask for %s, which needs a JVM of their own: raise --memory from %s to at least %s",
			p.Kind, list, render.Bytes(t.budget.MemoryBytes), render.Bytes(max(minMemoryForWorkers, t.budget.MemoryBytes+minWorkerShare)))
	}
}

// driverOptions is forDriver, for a driver that may have been started with some of the options.
func (s *session) driverOptions(options taskOptions) (properties, unmet []string) {
	properties, all := options.forDriver()
	for _, option := range all {
		if !strings.Contains(" "+s.JavaOptions+" ", " "+option+" ") {
			unmet = append(unmet, option)
		}
	}
	return properties, unmet
}

// tryInDriver runs a try on a thread of the driver's JVM.
func (p *taskPhase) tryInDriver(ctx context.Context, try *runningTry) error {
	t := p.tasks
	try.order.Folder = filepath.Join(t.plan.Scratch, try.order.ID)
	defer os.RemoveAll(try.order.Folder)
	try.order.BufferBytes, try.order.Isolate = bufferFor(t.heap, p.Workers), t.IsolateTasks
	before, err := os.ReadDir(t.folder.path)
	if err != nil {
		return err
	}
	err = try.runOn(ctx, t.channel, tasksGrace)
	if errors.Is(err, errJVMGone) {
		return failure.Default(failure.DriverFailed, err)
	}
	err = t.blameFullDisk(err)
	if t.IsolateTasks {
		if left := t.folder.setAsideNewFiles(before); left != nil {
			return failure.OfDisk(left)
		}
	}
	if err != nil {
		return errors.Join(try.discardOutput(ctx), err)
	}
	return nil
}

// stockProperties returns the system properties for the tasks of Hadoop's
// LocalJobRunner. Without a property or a variable, a task would go on to another result,
// so those are refused. It fails by itself if it needs any other option.
func (s *session) stockProperties(_ context.Context, path string) (all []string, err error) {
	s.workers.endAll()
	_, c, err := readJobFile(path)
	if err != nil {
		return nil, err
	}
	for _, kind := range []report.TaskKind{report.Reduce, report.Map} {
		options, err := readTaskOptions(c, kind, nil)
		if err != nil {
			return nil, err
		}
		properties, unmet := s.driverOptions(options)
		all = append(all, properties...)
		for _, request := range unmet {
			if strings.HasPrefix(request, "-D") || !strings.HasPrefix(request, "-") {
				return nil, failure.New(failure.Unsupported, "the job's %s tasks ask for %s, which the stock runner cannot give them: "+
					"set it for the driver too, in lifeboat.java.opts or the environment", kind, request)
			}
			s.Note("the stock runner's tasks share the driver's JVM, so they do not get %s", request)
		}
	}
	return all, nil
}
