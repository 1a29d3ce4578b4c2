package format

import (
	"cmp"
	"slices"
)

const teraSchedulerProperty = "mapreduce.terasort.use.terascheduler"

// SortForSampling puts an input's splits in the order in which Hadoop's samplers
// see them. That decides the sampled keys, and so where part files begin.
func SortForSampling(input Input, splits []Split) {
	slices.SortStableFunc(splits, func(a, b Split) int {
		return cmp.Or(cmp.Compare(a[0].File.Path.Name, b[0].File.Path.Name), cmp.Compare(a[0].Start, b[0].Start))
	})
	if tera, ok := input.(teraInput); !ok || !tera.conf.Bool(teraSchedulerProperty, true) {
		return
	}
	// TeraSort's scheduler, given one node, places four splits that have data on
	// it and lists the others backwards.
	const slots = 4
	var placed, others []Split
	for _, split := range splits {
		if len(placed) < slots && split.Length() > 0 {
			placed = append(placed, split)
		} else {
			others = append(others, split)
		}
	}
	slices.Reverse(others)
	copy(splits[copy(splits, placed):], others)
}
