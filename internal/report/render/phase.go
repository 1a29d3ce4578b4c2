package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// saturated is the share of a capacity above which it counts as fully used.
const saturated = 0.8

// A phaseView is how a job's maps or reduces used their workers.
type phaseView struct {
	report.Phase
	Kind  report.TaskKind
	Lanes []lane
	// Wall runs from the first task's start to the last one's end. Work is the
	// sum of the tasks' times, and Overlap is Work divided by Wall.
	Wall, Work, Longest time.Duration
	Overlap             float64
	RecordsPerSecond    int64
	Spills              int64
	Advice              string
}

// A lane is one worker's row of the timeline.
type lane struct {
	Worker int
	Spans  []span
}

// A span is a task's place on the timeline, in shares of the job's time.
type span struct {
	report.Task
	Took        time.Duration
	Left, Width float64
}

func (p *phaseView) measure(job report.Job, jobTook time.Duration) {
	byWorker := map[int][]span{}
	first, last, records := jobTook, time.Duration(0), int64(0)
	for _, task := range job.Tasks {
		if task.Kind != p.Kind {
			continue
		}
		from, to := task.Started.Sub(job.Started), cmp.Or(task.Finished, job.Started.Add(jobTook)).Sub(job.Started)
		first, last = min(first, from), max(last, to)
		p.Work, p.Longest = p.Work+to-from, max(p.Longest, to-from)
		p.Spills, records = p.Spills+int64(task.Spills), records+task.Records
		byWorker[task.Worker] = append(byWorker[task.Worker],
			span{task, to - from, from.Seconds() / jobTook.Seconds(), (to - from).Seconds() / jobTook.Seconds()})
	}
	for _, worker := range slices.Sorted(maps.Keys(byWorker)) {
		p.Lanes = append(p.Lanes, lane{worker, byWorker[worker]})
	}
	p.Workers = max(p.Workers, len(p.Lanes))
	if p.Wall = max(last-first, 0); p.Wall > 0 {
		p.Overlap = p.Work.Seconds() / p.Wall.Seconds()
		p.RecordsPerSecond = int64(float64(records) / p.Wall.Seconds())
	}
}

// advise says what bounded a finished phase, and so whether more workers would
// shorten it.
func (p *phaseView) advise(cpusFull bool) {
	switch {
	case p.Wall == 0 || p.Done < p.Tasks:
	case cpusFull:
		p.Advice = "The CPUs were fully used. More workers will help only with more CPUs."
	case p.Tasks <= p.Workers:
		p.Advice = "Every task had a worker to itself. More workers will help only with more tasks."
	case p.Longest.Seconds() >= saturated*p.Wall.Seconds():
		p.Advice = fmt.Sprintf("One task took %s of the phase. More workers will not help.", Duration(p.Longest))
	case p.Overlap >= saturated*float64(p.Workers):
		p.Advice = fmt.Sprintf("Tasks waited for a worker. A higher %s parallelism helps while CPUs are free.", p.Kind)
	default:
		p.Advice = "Workers were often idle. More of them will help little."
	}
}
