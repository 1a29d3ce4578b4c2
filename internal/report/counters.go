package report

// Counters holds values by group and then by name, both as Hadoop displays them.
type Counters map[string]map[string]int64

// Add raises one counter by n.
func (c Counters) Add(group, name string, n int64) {
	if c[group] == nil {
		c[group] = map[string]int64{}
	}
	c[group][name] += n
}

// Merge adds all of other to c.
func (c Counters) Merge(other Counters) {
	for group, values := range other {
		for name, n := range values {
			c.Add(group, name, n)
		}
	}
}

// JobGroup holds the counters of what happened to tasks. Hadoop displays the
// name with a space after it.
const JobGroup = "Job Counters"

// FrameworkGroup holds the record counters that Hadoop keeps for every job.
const FrameworkGroup = "Map-Reduce Framework"

// The counters of FrameworkGroup.
const (
	MapInputRecords      = "Map input records"
	MapOutputRecords     = "Map output records"
	MapOutputBytes       = "Map output bytes"
	CombineInputRecords  = "Combine input records"
	CombineOutputRecords = "Combine output records"
	ReduceInputGroups    = "Reduce input groups"
	ReduceInputRecords   = "Reduce input records"
	ReduceOutputRecords  = "Reduce output records"
	SpilledRecords       = "Spilled Records"
)
