package jvm

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// statusInterval is how often a running task is asked how it is doing, and the driver is told.
// Each time costs milliseconds, since that code stays cold.
const statusInterval = time.Second

// askingInterval leaves a task with a short timeout several chances to be heard.
func askingInterval(timeout time.Duration) time.Duration {
	if timeout <= 0 {
		return statusInterval
	}
	return min(statusInterval, max(statusInterval/5, timeout/10))
}

// jobTasks runs the tasks of one job, once its driver has set up the output committer.
type jobTasks struct {
	*session
	job  *Job
	plan localPlan
	// file describes the job, and lies at path. properties holds its properties.
	file       jobFile
	path       string
	properties *conf.Conf
	// links gives the target of each link in a task's folder.
	links map[string]string
	// room is the memory for workers. At zero, tasks run in the driver's JVM.
	room int64
	// reuse is true while a worker may run more than one task.
	reuse           atomic.Bool
	toldOfLeftovers sync.Once
	// checkpoints is nil when the job cannot resume.
	checkpoints *checkpoints
	// mapOutput is in the order of the splits, which a key's values then keep.
	mapOutput []mapOutput

	countersMu sync.Mutex
	finished   counterTotals
	// running holds the latest counters of each running try.
	running map[*runningTry][]count
}

func readJobFile(path string) (file jobFile, properties *conf.Conf, err error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	properties = conf.New()
	for name, value := range file.Properties {
		properties.Set(name, value)
	}
	return file, properties, err
}

// runTasks runs a job's maps and then its reduces.
func (j *Job) runTasks(ctx context.Context, plan localPlan, request scheduleRequest) (err error) {
	s := j.session
	t := &jobTasks{session: s, job: j, plan: plan, path: request.JobFile, finished: counterTotals{}, running: map[*runningTry][]count{}}
	if t.file, t.properties, err = readJobFile(t.path); err != nil {
		return err
	}
	if t.links, err = linksFor(t.file); err != nil {
		return err
	}
	if t.checkpoints, err = t.openCheckpoints(); err != nil {
		return err
	}
	t.mapOutput = make([]mapOutput, len(t.file.Splits))
	t.reuse.Store(s.ReuseWorkers && s.MayRepeatWork() && !t.file.ReplacesHadoopClasses)
	if s.usesWorkers() {
		t.room = roomForWorkers(s.budget.MemoryBytes, request.DriverHeapBytes)
	}
	if t.room == 0 {
		s.workers.endAll()
	}
	defer s.workers.endUsed()

	// Both phases are prepared first, so that a bad setting for reduces wastes no map.
	maps, err := t.newPhase(report.Map, len(t.file.Splits), plan.mapWorkers)
	if err != nil {
		return err
	}
	reduces, err := t.newPhase(report.Reduce, j.start.Reduces, plan.reduceWorkers)
	if err != nil {
		return err
	}
	j.Report.Update(func(r *report.Job) { r.Maps.Workers, r.Reduces.Workers = maps.Workers, reduces.Workers })
	if t.room == 0 && s.IsolateTasks {
		s.Note("%s of memory leaves no room for a second JVM, so tasks run one at a time in the driver's", render.Bytes(s.budget.MemoryBytes))
	}

	stopReporting := monitor.Every(statusInterval, func() { _ = t.tellDriver(ctx) }) // The last report's error counts.
	if err = t.runMaps(ctx, maps); err == nil && reduces.Tasks > 0 {
		err = t.runReduces(ctx, reduces)
	}
	stopReporting()
	if untold := t.tellDriver(ctx); err == nil {
		err = untold
	}
	return err
}

func linksFor(file jobFile) (map[string]string, error) {
	links := map[string]string{"job.xml": filepath.Join(file.SubmitFolder, "job.xml")}
	entries, err := os.ReadDir(file.Cache)
	for _, entry := range entries {
		links[entry.Name()] = filepath.Join(file.Cache, entry.Name())
	}
	return links, err
}

func (t *jobTasks) runMaps(ctx context.Context, maps *taskPhase) error {
	err := maps.run(ctx)
	if ctx.Err() != nil || err != nil && !schedule.BlamesTask(err) && failure.ReasonOf(err) != failure.Unknown {
		return err
	}
	// A changed input is the real cause of whatever the tasks made of it.
	changed := t.channel.call(ctx, "local.checkInput", err != nil || maps.LeftOut() > 0, nil, 0)
	if changed != nil && (err == nil || failure.ReasonOf(changed) == failure.InputChanged) {
		return changed
	}
	return err
}

func (t *jobTasks) runReduces(ctx context.Context, reduces *taskPhase) error {
	list, err := json.Marshal(t.mapOutput)
	if err != nil {
		return err
	}
	if err := os.WriteFile(t.mapOutputFile(), list, 0o600); err != nil {
		return failure.OfDisk(err)
	}
	return reduces.run(ctx)
}

func (t *jobTasks) mapOutputFile() string { return filepath.Join(t.plan.Scratch, "map-output.json") }

func (t *jobTasks) addCounters(counts ...count) {
	t.countersMu.Lock()
	defer t.countersMu.Unlock()
	t.finished.add(counts...)
}

// tellDriver gives the driver the job's progress and counters, and the driver then
// puts the counters in the report under the names that Hadoop shows.
func (t *jobTasks) tellDriver(ctx context.Context) error {
	all := counterTotals{}
	t.countersMu.Lock()
	all.add(t.finished.list()...)
	for _, counts := range t.running {
		all.add(counts...)
	}
	t.countersMu.Unlock()
	var progress localProgress
	t.job.Report.Update(func(r *report.Job) {
		progress = localProgress{r.Maps.Progress, r.Reduces.Progress, r.Maps.Done, r.Reduces.Done, all.list()}
	})
	return t.channel.call(ctx, "local.progress", progress, nil, 0)
}

// A taskPhase is the maps or the reduces of a job on the Java runner.
type taskPhase struct {
	*schedule.Phase
	tasks   *jobTasks
	options taskOptions
	// driverProperties are the system properties of tasks that run in the driver's JVM.
	driverProperties []string
	// warmWorkers is how many slots begin at once.
	warmWorkers int
	load        loadGauge
	// leastShare grows when a task exhausts its heap.
	leastShare atomic.Int64
}

func (t *jobTasks) newPhase(kind report.TaskKind, tasks, parallelism int) (*taskPhase, error) {
	rules, err := schedule.ReadRules(t.properties, kind)
	if err != nil {
		return nil, err
	}
	// Hadoop skips bad records only under its old API.
	if t.properties.Bool(map[report.TaskKind]string{report.Map: "mapred.mapper.new-api", report.Reduce: "mapred.reducer.new-api"}[kind], false) {
		rules.SkipWidth = 0
	}
	p := &taskPhase{tasks: t}
	if p.options, err = readTaskOptions(t.properties, kind, t.file.ClassPath); err != nil {
		return nil, err
	}
	if t.room > 0 {
		parallelism = workersWithin(t.room, parallelism)
	} else if t.IsolateTasks {
		parallelism = 1
	}
	p.Phase = schedule.NewPhase(t.Monitor, t.job.Report, kind, rules, tasks, parallelism)
	if t.room == 0 && tasks > 0 {
		err = p.checkDriverCanHost()
	}
	return p, err
}

func (p *taskPhase) run(ctx context.Context) error {
	if p.tasks.room > 0 {
		p.warmWorkers = max(1, p.tasks.workers.countIdle())
		// A pod with no limit may use more CPUs than it requests.
		p.load = loadGauge{cpus: max(p.tasks.budget.CPUs, runtime.GOMAXPROCS(0)), pids: make([]atomic.Int64, p.Workers)}
		return p.Run(ctx, p.runOnWorkers)
	}
	if err := p.tasks.channel.call(ctx, "local.properties", p.driverProperties, nil, 0); err != nil {
		return err
	}
	return p.Run(ctx, func(ctx context.Context, slot int) error {
		return p.Each(ctx, func(index int) error { return p.complete(ctx, index, slot, p.tryInDriver) })
	})
}

// complete restores a task from its checkpoint, or has the scheduler see it through
// with host, which runs a try in some JVM.
func (p *taskPhase) complete(ctx context.Context, index, slot int, host func(context.Context, *runningTry) error) error {
	t := p.tasks
	if restored, err := p.restore(ctx, index); restored || err != nil {
		return err
	}
	task := schedule.Task{Index: index, Worker: slot, Label: fmt.Sprintf("%s %d", p.Kind, index)}
	if p.Kind == report.Map && t.file.Splits[index].Description != "" {
		task.Input = t.file.Splits[index].Description
		task.Label += " (" + task.Input + ")"
	}
	task.Run = func(ctx context.Context, order schedule.Try) (schedule.Outcome, error) {
		try := p.newTry(index, slot, order)
		err := host(ctx, try)
		return try.outcome(), try.settle(ctx, err)
	}
	_, err := p.Complete(ctx, task)
	return err
}

// feedsReduces is false for tasks that write the job's output.
func (p *taskPhase) feedsReduces() bool { return p.Kind == report.Map && p.tasks.job.start.Reduces > 0 }

// tryID is Hadoop's name for a try.
func (p *taskPhase) tryID(index, number int) string {
	return fmt.Sprintf("attempt_%s_%c_%06d_%d", strings.TrimPrefix(p.tasks.file.JobID, "job_"), p.Kind[0], index, number)
}
