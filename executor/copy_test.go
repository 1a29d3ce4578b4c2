package executor_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// Without a reducer the engine copies records itself, once a partition has megabytes.
func TestNoReducerIsTheSameAsOneThatPassesAllOn(t *testing.T) {
	random, texts := rand.New(rand.NewPCG(1, 1)), make([]string, 4)
	for i := range texts {
		var text strings.Builder
		for line := range 20_000 {
			fmt.Fprintf(&text, "%.*x,%.*d\n", random.IntN(2), random.IntN(2)*random.IntN(5000), random.IntN(100), line)
		}
		texts[i] = text.String()
	}
	passAllOn := executor.ReduceFunc(func(t *executor.Task, _ []byte, values *executor.Values) error {
		for values.Next() {
			_ = t.Emit(values.Key(), values.Value())
		}
		return nil
	})
	for name, properties := range map[string]map[string]string{
		"one CPU":          {settings.DefaultCPUsProperty: "1"},
		"many CPUs":        {settings.DefaultCPUsProperty: "6"},
		"spilled":          {settings.DefaultCPUsProperty: "3", settings.MemoryProperty: "16777216"},
		"checkpointed":     {settings.DefaultCPUsProperty: "3", settings.ResumeProperty: "true"},
		"a long separator": {settings.DefaultCPUsProperty: "3", "mapreduce.output.textoutputformat.separator": strings.Repeat("=", 99)},
		"compressed":       {settings.DefaultCPUsProperty: "3", "mapreduce.output.fileoutputformat.compress": "true"},
	} {
		t.Run(name, func(t *testing.T) {
			sort := func(newReducer func(*executor.Task) (executor.Reducer, error)) ([]string, map[string]int64) {
				job := newJob(t, texts...)
				job.NewMapper = executor.MapFunc(func(t *executor.Task, _, line []byte) error {
					comma := slices.Index(line, ',')
					return t.Emit(line[:comma], line[comma+1:])
				}).New
				job.NewReducer, job.Group, job.MapParallelism = newReducer, byFirstByte, 1
				maps.Copy(job.Properties, properties)
				counters := run(t, job).Counters[framework]
				delete(counters, "Spilled Records")
				return parts(t, job), counters
			}
			got, gotCounters := sort(nil)
			want, wantCounters := sort(passAllOn.New)
			if !slices.Equal(got, want) {
				t.Errorf("the outputs differ, with %d and %d bytes", len(got[0]), len(want[0]))
			}
			if !reflect.DeepEqual(gotCounters, wantCounters) {
				t.Errorf("counters %v, want %v", gotCounters, wantCounters)
			}
		})
	}
}
