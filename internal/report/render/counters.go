package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// Counters lists counters as Hadoop's client does, which scripts parse.
func Counters(counters report.Counters) string {
	var lines strings.Builder
	total := 0
	for _, group := range inOrder(counters) {
		fmt.Fprintf(&lines, "\t%s\n", report.OneLine(group.Name))
		for _, counter := range group.Counters {
			fmt.Fprintf(&lines, "\t\t%s=%d\n", report.OneLine(counter.Name), counter.Value)
			total++
		}
	}
	return fmt.Sprintf("Counters: %d\n%s", total, &lines)
}

type counterGroup struct {
	Name     string
	Counters []counter
}

type counter struct {
	Name  string
	Value int64
}

// inOrder puts Hadoop's own groups first, and record counts in the order in
// which records flow.
func inOrder(counters report.Counters) []counterGroup {
	var groups []counterGroup
	for _, name := range sortedKeys(counters, "File System Counters", "Job Counters", "Job Counters ", report.FrameworkGroup) {
		group := counterGroup{Name: name}
		for _, key := range sortedKeys(counters[name],
			report.MapInputRecords, report.MapOutputRecords, report.MapOutputBytes, report.CombineInputRecords, report.CombineOutputRecords,
			report.ReduceInputGroups, report.ReduceInputRecords, report.ReduceOutputRecords, report.SpilledRecords) {
			group.Counters = append(group.Counters, counter{key, counters[name][key]})
		}
		groups = append(groups, group)
	}
	return groups
}

// sortedKeys returns the keys that are among first, in that order, and then the
// rest by name.
func sortedKeys[V any](m map[string]V, first ...string) []string {
	rank := func(key string) uint { return uint(slices.Index(first, key)) } // -1 comes last.
	return slices.SortedFunc(maps.Keys(m), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
	})
}
