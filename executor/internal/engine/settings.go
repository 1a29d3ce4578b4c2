package engine

import (
	"cmp"
	"math"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/budget"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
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
	resume     bool
	maps       phaseSettings
	reduces    phaseSettings
	skipOutDir string
	// compressSpills trades CPU time for scratch space and disk time.
	compressSpills bool
}

type phaseSettings struct {
	rules schedule.Rules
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
		n, problem := c.IntWithin(name, fallback, lowest, highest)
		err = cmp.Or(err, problem)
		return n
	}
	phase := func(kind report.TaskKind) phaseSettings {
		rules, problem := schedule.ReadRules(c, kind)
		err = cmp.Or(err, problem)
		return phaseSettings{rules, c.Bool("mapreduce."+string(kind)+".skip.proc-count.auto-incr", true)}
	}
	s.budget, err = budget.Of(job)
	s.name = c.Get(conf.JobName, "")
	s.reducers = int(number(conf.Reducers, 1, 0, maxReducers))
	s.mergeWidth = int(number("mapreduce.task.io.sort.factor", defaultMergeWidth, 2, math.MaxInt32))
	s.compressSpills = c.Bool("mapreduce.map.output.compress", false)
	s.resume = job.Resume
	s.maps, s.reduces = phase(report.Map), phase(report.Reduce)
	s.skipOutDir = c.Get("mapreduce.job.skip.outdir", "")
	return s, err
}
