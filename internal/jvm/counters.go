package jvm

import (
	"maps"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

const (
	taskCounterGroup = "org.apache.hadoop.mapreduce.TaskCounter"
	jobCounterGroup  = "org.apache.hadoop.mapreduce.JobCounter"
)

// counterTotals adds up counters by their group and name.
type counterTotals map[[2]string]count

func (t counterTotals) add(counts ...count) {
	for _, c := range counts {
		key := [2]string{c.Group, c.Name}
		// Hadoop keeps the largest of its peak counters, and not their sum.
		if c.Group == taskCounterGroup && strings.HasSuffix(c.Name, "_MAX") {
			c.Value = max(c.Value, t[key].Value)
		} else {
			c.Value += t[key].Value
		}
		t[key] = c
	}
}

func (t counterTotals) list() []count {
	return slices.AppendSeq([]count{}, maps.Values(t))
}

// oneTry counts a try in one of Hadoop's job counters, such as TOTAL_LAUNCHED_MAPS.
func oneTry(prefix, verb string, kind report.TaskKind) count {
	return count{jobCounterGroup, report.JobGroup, prefix + strings.ToUpper(string(kind)) + "S", verb + " " + string(kind) + " tasks", 1}
}
