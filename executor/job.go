package executor

import (
	"context"
	"slices"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/executor/internal/engine"
	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// A Job describes one MapReduce job. Its functions are called from several
// goroutines at once.
type Job struct {
	// Name, like the numbers below, yields to the command line.
	Name string
	// Input lists files, folders and globs on file:, hdfs: or s3a:.
	Input []string
	// Output is the folder to create.
	Output string

	// NewMapper sets up the mapper for one try at a map task. Nil passes each
	// record on as it is, and a line as a key with an empty value.
	NewMapper func(*Task) (Mapper, error)
	// NewReducer sets up the reducer for one try at a reduce task. Nil writes
	// each record as it is, which several CPUs can do for one task.
	NewReducer func(*Task) (Reducer, error)
	// NewCombiner sets up a reducer that shrinks one sorted batch of a map's
	// output. It may see a record any number of times, including none.
	NewCombiner func(*Task) (Reducer, error)
	// Fold is a combiner that takes values as they arrive, which is much faster.
	// It adds value to total and returns the result; it may change total in place
	// or append to it. A key's first total is its first value, and value may
	// itself be a total. Fold must be associative and commutative, and Partition
	// must then look only at the key. The reducer receives one or more totals for
	// each key. A job has at most one of Fold and NewCombiner.
	Fold func(key, total, value []byte) []byte

	// Partition chooses a record's reducer, from 0 to reducers-1. Nil is
	// [HashPartition].
	Partition func(key, value []byte, reducers int) int
	// Sort orders keys, as bytes.Compare does. Nil is the order of bytes, which
	// is the fastest.
	Sort func(a, b []byte) int
	// SortKey makes Sort several times faster. It appends bytes that order, and tie,
	// exactly as Sort has the keys. It may return false for a key that it cannot
	// express, which costs only speed.
	SortKey func(to, key []byte) ([]byte, bool)
	// Group returns 0 for neighbouring keys that share one call of Reduce. Nil
	// groups the keys that Sort holds equal.
	Group func(a, b []byte) int

	// Reducers is the number of part files. At 0 it is Hadoop's default of 1.
	Reducers int
	// MapOnly writes each map's output as a part file, unsorted.
	MapOnly bool
	// MapParallelism and ReduceParallelism are how many tasks run at once. At 0
	// they are the number of CPUs.
	MapParallelism, ReduceParallelism int
	// MapperThreads, if above 0, is how many goroutines call one Mapper at once,
	// as under Hadoop's MultithreadedMapRunner. That suits a mapper that waits
	// for a service. The order of a task's output is then not defined.
	MapperThreads int

	// Properties are Hadoop properties that the job depends on, such as its
	// formats. As with a Hadoop driver's own settings, they beat -D. Only
	// Lifeboat's flags and a MapReduceJob's typed fields beat them.
	Properties map[string]string
}

// HashPartition is Hadoop's default partitioner, for a key of type Text.
func HashPartition(key, value []byte, reducers int) int {
	return shuffle.HashPartition(key, value, reducers)
}

// attempt lays the job's settings over those of the command line, which ctx carries.
func (job *Job) attempt(ctx context.Context) (*attempt.Attempt, error) {
	base := attempt.From(ctx)
	c, explicit := base.Clone(), base.Explicit()
	prefer := func(name, value string, given bool) {
		if given && !slices.Contains(explicit, name) {
			c.Set(name, value)
		}
	}
	prefer(conf.JobName, job.Name, job.Name != "")
	for name, n := range map[string]int{
		conf.Reducers: job.Reducers, settings.MapperThreadsProperty: job.MapperThreads,
		conf.MapParallelism: job.MapParallelism, conf.ReduceParallelism: job.ReduceParallelism,
	} {
		prefer(name, strconv.Itoa(n), n != 0)
	}
	prefer(conf.Reducers, "0", job.MapOnly)
	if len(job.Input) > 0 {
		c.Set(conf.InputPaths, conf.JoinPaths(job.Input))
	}
	if job.Output != "" {
		c.Set(conf.OutputPath, job.Output)
	}
	for name, value := range job.Properties {
		c.Set(name, value)
	}
	return base.ForJob(c)
}

func (job *Job) spec(a *attempt.Attempt) (spec engine.Spec, err error) {
	switch {
	case job.Fold != nil && job.NewCombiner != nil:
		return spec, failure.New(failure.InvalidJob, "a job cannot have both Fold and NewCombiner")
	case job.MapOnly && job.Reducers != 0:
		return spec, failure.New(failure.InvalidJob, "a job cannot be MapOnly and have %d Reducers", job.Reducers)
	}
	spec = engine.Spec{
		Attempt:  a,
		Reduce:   reduceTask(job.NewReducer),
		PassesOn: job.NewReducer == nil,
		Order:    shuffle.Order{Partition: job.Partition, Compare: job.Sort, SortKey: job.SortKey, Fold: job.Fold},
		Group:    job.Group,
	}
	if job.Partition == nil {
		spec.Order.Partition = shuffle.HashPartition
	}
	if job.Group == nil {
		spec.Group = job.Sort
	}
	if job.NewCombiner != nil {
		spec.Combine = reduceTask(job.NewCombiner)
	}
	threads, err := mapperThreads(a.Settings)
	spec.Map = mapTask(job.NewMapper, threads)
	return spec, err
}
