package monitor

import "github.com/lifeboat-mr/lifeboat/internal/report"

// NoteIfEmpty warns of a job that has succeeded on no input, which usually means that
// it was given the wrong day's folder or ran before its data came.
func (j *Job) NoteIfEmpty() {
	var name string
	var empty bool
	j.Update(func(job *report.Job) {
		// YARN does not always give a finished job's counters.
		known := len(job.Counters[report.FrameworkGroup]) > 0 || job.Maps.Tasks == 0 && job.ApplicationID == ""
		name = job.Name
		empty = job.Outcome == report.Succeeded && !job.Reused && known && job.Counters[report.FrameworkGroup][report.MapInputRecords] == 0
	})
	if empty {
		j.monitor.Note("the job %q read no input records", name)
	}
}
