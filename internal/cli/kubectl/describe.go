package kubectl

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// Describe says how a job is going at now, for a person.
func Describe(job *v1alpha1.MapReduceJob, now time.Time) string {
	var text strings.Builder
	row := func(label, format string, args ...any) {
		if value := fmt.Sprintf(format, args...); value != "" {
			fmt.Fprintf(&text, "%-13s %s\n", label+":", strings.ReplaceAll(report.Printable(value), "\n", "\n| "))
		}
	}
	status := job.Status
	row("Job", "%s/%s", job.Namespace, job.Name)
	row("State", "%s", headline(job))
	if !observed(job) {
		return text.String()
	}
	if status.StartTime != nil {
		if status.CompletionTime != nil {
			now = status.CompletionTime.Time
		}
		row("Time", "%s, from %s", render.Duration(now.Sub(status.StartTime.Time)), status.StartTime.UTC().Format(time.RFC3339))
	}
	if status.PodName != "" {
		row("Attempt", "%d, in pod %s", status.Attempt, status.PodName)
	}
	if last := status.LastFailure; last != nil && status.Phase != v1alpha1.PhaseFailed {
		row("Last failure", "attempt %d, %s: %s", last.Attempt, last.Reason, last.Message)
	}
	if class := status.Class; class != nil {
		row("Class", "%s, generation %d, with placement %s", class.Name, class.Generation, class.Placement)
	}
	row("Engine", "%s", status.Engine)
	row("Fallback", "%s", status.FallbackReason)
	if app := status.Application; app != nil {
		row("Application", "%s %s", app.ID, app.TrackingURL)
		row("Diagnostics", "%s", app.Diagnostics)
	}
	for i, tasks := range []*v1alpha1.TaskProgress{status.Maps, status.Reduces} {
		if tasks != nil {
			row([]string{"Maps", "Reduces"}[i], "%s, %d of %d done", tasks.Progress, tasks.Done, tasks.Tasks)
		}
	}
	row("Output", "%s", job.Spec.Output)
	row("Standby copy", "%s", status.StandbyReason)
	row("History", "%s", status.HistoryURI)
	if pending := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionEditPending); pending != nil {
		row("Edit pending", "%s", pending.Message)
	}
	for _, note := range status.Notes {
		row("Note", "%s", note)
	}
	if len(status.Counters) > 0 {
		counters := report.Counters{}
		for group, values := range status.Counters {
			counters[group] = values
		}
		text.WriteString(render.Counters(counters))
	}
	if status.Truncated {
		row("Note", "some counters or notes are only in the pod's log")
	}
	return text.String()
}

// observed reports whether the status is about the spec as it now stands.
func observed(job *v1alpha1.MapReduceJob) bool {
	return job.Status.ObservedGeneration == job.Generation
}

func headline(job *v1alpha1.MapReduceJob) string {
	if !observed(job) {
		return "Waiting for the operator"
	}
	if schedule.WaitsForTurn(job) {
		return "Waiting for room in schedule " + job.Labels[v1alpha1.LabelSchedule]
	}
	phase := string(job.Status.Phase)
	for _, kind := range []string{v1alpha1.ConditionWaiting, v1alpha1.ConditionReady} {
		if condition := meta.FindStatusCondition(job.Status.Conditions, kind); condition != nil {
			if condition.Reason != phase {
				phase += " (" + condition.Reason + ")"
			}
			return strings.TrimSuffix(phase+": "+condition.Message, ": ")
		}
	}
	return phase
}
