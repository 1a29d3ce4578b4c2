package controllers

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Limits on what a pod can put in status. With maxMessage they keep it under
// 64 KiB of text, whatever the pod reports.
const (
	maxCounters = 120 // Hadoop's own default limit
	maxNotes    = 10
	maxName     = 128
	maxNote     = 512
)

// fallbackOf returns the part of an attempt's progress that holds for the rest of the run.
func fallbackOf(progress v1alpha1.Progress) v1alpha1.Progress {
	return v1alpha1.Progress{FallbackReason: progress.FallbackReason, FallbackKind: progress.FallbackKind}
}

// liveProgressOf leaves out the counters, which would rewrite status at every poll.
func liveProgressOf(r *report.Report, earlier v1alpha1.Progress) v1alpha1.Progress {
	progress := fallbackOf(earlier)
	progress.Jobs, progress.Truncated = int32(min(r.DroppedJobs+len(r.Jobs), math.MaxInt32)), len(r.Notes) > maxNotes
	for _, note := range r.Notes[:min(len(r.Notes), maxNotes)] {
		progress.Notes = append(progress.Notes, boundedText(note, maxNote))
	}
	progress.JobsFinished = progress.Jobs
	for _, job := range r.Jobs {
		if progress.JobName = boundedText(job.Name, maxName); job.Outcome == report.Running {
			progress.JobsFinished--
		}
		progress.FallbackReason = cmp.Or(progress.FallbackReason, boundedText(job.Fallback, maxMessage))
		// It becomes a metric's label, so a pod may not invent one.
		if slices.Contains([]failure.Reason{failure.YARNUnavailable, failure.YARNBusy, failure.YARNMasterFailed}, job.FallbackKind) {
			progress.FallbackKind = cmp.Or(progress.FallbackKind, string(job.FallbackKind))
		}
		progress.Maps, progress.Reduces = taskProgressOf(job.Maps), taskProgressOf(job.Reduces)
		progress.Engine, progress.Placement = string(job.Engine), placementOf(job.Engine)
		if job.ApplicationID != "" {
			progress.Application = &v1alpha1.Application{
				ID:          boundedText(job.ApplicationID, maxName),
				Adopted:     job.Adopted,
				TrackingURL: boundedText(job.TrackingURL, maxNote),
				Diagnostics: boundedText(job.Diagnostics, maxMessage),
			}
		}
	}
	return progress
}

// progressOf is what status keeps of a final report.
func progressOf(r *report.Report, earlier v1alpha1.Progress) v1alpha1.Progress {
	progress := liveProgressOf(r, earlier)
	progress.Truncated = progress.Truncated || r.Truncated
	if len(r.Jobs) == 0 {
		return progress
	}
	counters, kept := r.Jobs[len(r.Jobs)-1].Counters, 0
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(counters)), func(group string) bool { return group == report.FrameworkGroup })
	for _, group := range append([]string{report.FrameworkGroup}, others...) {
		for _, name := range slices.Sorted(maps.Keys(counters[group])) {
			if kept == maxCounters || len(group) > maxName || len(name) > maxName {
				progress.Truncated = true
				continue
			}
			if kept++; progress.Counters == nil {
				progress.Counters = map[string]v1alpha1.CounterGroup{}
			}
			if progress.Counters[group] == nil {
				progress.Counters[group] = v1alpha1.CounterGroup{}
			}
			progress.Counters[group][name] = counters[group][name]
		}
	}
	return progress
}

// taskProgressOf relies on report.Decode for numbers that are in range.
func taskProgressOf(phase report.Phase) *v1alpha1.TaskProgress {
	if phase == (report.Phase{}) {
		return nil
	}
	return &v1alpha1.TaskProgress{
		Tasks: int32(phase.Tasks), Done: int32(phase.Done), Workers: int32(phase.Workers),
		Progress: fmt.Sprintf("%d%%", int(phase.Progress*100)),
	}
}

func placementOf(engine report.Engine) v1alpha1.Placement {
	switch engine {
	case "":
		return ""
	case report.YARN:
		return v1alpha1.PlacementYARN
	default:
		return v1alpha1.PlacementLocal
	}
}
