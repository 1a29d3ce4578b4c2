package engine

import (
	"fmt"
	"hash/crc32"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// jobID has the shape of Hadoop's local ids, because scripts take them apart.
func jobID(run string, index int) string {
	return fmt.Sprintf("local%d_%04d", crc32.ChecksumIEEE([]byte(run))>>1, index+1)
}

// name is the short form, such as m_000003.
func (k *task) name() string { return fmt.Sprintf("%c_%06d", k.phase.kind[0], k.index) }

// ID is Hadoop's name for this try at the task.
func (t *try) ID() string { return fmt.Sprintf("attempt_%s_%s_%d", t.phase.id, t.name(), t.number) }

// Index counts a job's maps, or its reduces, from 0.
func (t *try) Index() int { return t.index }

// listOwnProperties returns what Hadoop adds to the job's properties for each task.
func (t *try) listOwnProperties() map[string]string {
	own := map[string]string{
		"mapreduce.job.id":          "job_" + t.phase.id,
		"mapreduce.job.maps":        strconv.Itoa(len(t.phase.splits)),
		"mapreduce.job.reduces":     strconv.Itoa(t.phase.reducers),
		"mapreduce.task.id":         fmt.Sprintf("task_%s_%s", t.phase.id, t.name()),
		"mapreduce.task.attempt.id": t.ID(),
		"mapreduce.task.partition":  strconv.Itoa(t.index),
		"mapreduce.task.ismap":      strconv.FormatBool(t.phase.kind == report.Map),
		"mapreduce.task.output.dir": "file:" + t.sideFolder(),
		"mapreduce.job.skiprecords": strconv.FormatBool(t.selection != nil),
	}
	if readsFiles(t.split) {
		own["mapreduce.map.input.file"] = t.split[0].File.Path.String()
		own["mapreduce.map.input.start"] = strconv.FormatInt(t.split[0].Start, 10)
		own["mapreduce.map.input.length"] = strconv.FormatInt(t.split[0].Length, 10)
	}
	return own
}

// Property looks name up for this task.
func (t *try) Property(name string) (string, bool) {
	if value, ok := t.ownProperties()[conf.Current(name)]; ok {
		return value, true
	}
	return t.phase.attempt.Lookup(name)
}

// Properties yields every property once: the task's own, then the job's.
func (t *try) Properties() iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		own := t.ownProperties()
		for _, name := range slices.Sorted(maps.Keys(own)) {
			if !yield(name, own[name]) {
				return
			}
		}
		for _, name := range t.phase.attempt.Names() {
			if _, shadowed := own[name]; !shadowed && !yield(name, t.phase.attempt.Get(name, "")) {
				return
			}
		}
	}
}
