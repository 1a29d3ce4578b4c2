package engine

import (
	"cmp"
	"math"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

const (
	// maxReducers is far above what any cluster runs. Each is a part file.
	maxReducers = 100_000
	// defaultMergeWidth is much wider than Hadoop's 10, because a pass saved is
	// a whole copy of the data saved.
	defaultMergeWidth = 256
)

// A tuning holds the Hadoop properties that steer the engine.
type tuning struct {
	name       string
	budget     budget.Budget
	reducers   int
	mergeWidth int
	timeout    time.Duration // 0 for none
	resume     bool
	maps       phaseSettings
	reduces    phaseSettings
	skipAfter  int // failed tries before bad records are looked for
	skipOutDir string
	// compressSpills trades CPU time for scratch space and disk time.
	compressSpills bool
}

type phaseSettings struct {
	tries int
	// failurePercent of the tasks may fail without failing the job.
	failurePercent int
	// skipWidth is how many records or groups may be skipped with a bad one. At
	// 0 none is ever skipped.
	skipWidth int64
	// countProcessed is false when the job's own code keeps the count of
	// processed records.
	countProcessed bool
}

func readTuning(job *settings.Settings) (s tuning, err error) {
	c := job.Clone()
	for name, value := range job.TaskOverrides() {
		c.Pin(name, value)
	}
	number := func(name string, fallback, lowest, highest int64) int64 {
		n, problem := c.Int(name, fallback)
		switch {
		case problem != nil:
		case n < lowest:
			problem = failure.New(failure.InvalidJob, "%s is %d, but must be at least %d", name, n, lowest)
		case n > highest:
			problem = failure.New(failure.LimitExceeded, "%s is %d, which is over the limit of %d", name, n, highest)
		}
		err = cmp.Or(err, problem)
		return n
	}
	phase := func(kind, skipped string) phaseSettings {
		return phaseSettings{
			tries:          int(number("mapreduce."+kind+".maxattempts", 4, 1, math.MaxInt32)),
			failurePercent: int(number("mapreduce."+kind+".failures.maxpercent", 0, 0, 100)),
			skipWidth:      number("mapreduce."+kind+".skip."+skipped, 0, 0, math.MaxInt64),
			countProcessed: c.Bool("mapreduce."+kind+".skip.proc-count.auto-incr", true),
		}
	}
	s.budget, err = budget.Of(job)
	s.name = c.Get(conf.JobName, "")
	s.reducers = int(number(conf.Reducers, 1, 0, maxReducers))
	s.mergeWidth = int(number("mapreduce.task.io.sort.factor", defaultMergeWidth, 2, math.MaxInt32))
	s.timeout = time.Duration(max(0, min(number(conf.TaskTimeout, 600_000, math.MinInt64, math.MaxInt64), 1<<40))) * time.Millisecond
	s.compressSpills = c.Bool("mapreduce.map.output.compress", false)
	s.resume = job.Resume
	s.maps, s.reduces = phase("map", "maxrecords"), phase("reduce", "maxgroups")
	s.skipAfter = int(number("mapreduce.task.skip.start.attempts", 2, 0, math.MaxInt32))
	s.skipOutDir = c.Get("mapreduce.job.skip.outdir", "")
	return s, err
}
