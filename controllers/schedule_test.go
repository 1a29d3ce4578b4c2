package controllers

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

type scheduleSpec = v1alpha1.MapReduceScheduleSpec

func december(day, hour, minute int) time.Time {
	return time.Date(2026, 12, day, hour, minute, 0, 0, time.UTC)
}

// at sets the clock, and lets the operator act.
func (w *scheduleWorld) at(day, hour, minute int) *scheduleWorld {
	w.t.Helper()
	w.now = december(day, hour, minute)
	return w.settle()
}

// runs checks the running jobs, each given as its day and time in December.
func (w *scheduleWorld) runs(want ...string) *scheduleWorld {
	w.t.Helper()
	if got := strings.ReplaceAll(strings.Join(w.settle().running(), " "), "etl-202612", ""); got != strings.Join(want, " ") {
		w.t.Fatalf("at %v the running jobs are %q, want %q; %+v", w.now, got, want, w.schedule.Status)
	}
	return w
}

func (w *scheduleWorld) hasSkipped(want int64) *scheduleWorld {
	w.t.Helper()
	if s := w.schedule.Status; s.Skipped != want || (s.LastSkipTime != nil) != (want > 0) {
		w.t.Fatalf("%d times were skipped, last at %v; want %d", s.Skipped, s.LastSkipTime, want)
	}
	return w
}

func (w *scheduleWorld) succeed() *scheduleWorld { return w.finish(v1alpha1.PhaseSucceeded).settle() }

func TestPoliciesForMissedTimes(t *testing.T) {
	away := func(missed v1alpha1.MissedPolicy) *scheduleWorld {
		return newScheduleWorld(t, december(1, 12, 0), nightlySpec(missed)).runs().at(5, 9, 0)
	}
	away(v1alpha1.MissedAll).runs("02-0200").succeed().runs("03-0200").
		edit(func(s *scheduleSpec) { s.Concurrency = 5 }).runs("03-0200", "04-0200", "05-0200").hasSkipped(0)
	// A job that overruns makes the next time wait, until a later one replaces it.
	away(v1alpha1.MissedLatest).runs("05-0200").hasSkipped(3).at(6, 2, 0).hasSkipped(3).at(7, 2, 0).hasSkipped(4).succeed().runs("07-0200")
	away(v1alpha1.MissedNone).runs().hasSkipped(4).at(6, 2, 4).runs("06-0200").at(7, 2, 5).succeed().runs().hasSkipped(5)
}

func TestAStartIn1970FloodsNothing(t *testing.T) {
	for missed, want := range map[v1alpha1.MissedPolicy]int{v1alpha1.MissedAll: 0, v1alpha1.MissedLatest: 1, v1alpha1.MissedNone: 5} {
		spec := nightlySpec(missed)
		spec.Schedule, spec.Concurrency, spec.StartTime = "* * * * *", 100, new(metav1.Unix(0, 0))
		w := newScheduleWorld(t, december(1, 12, 0), spec).settle()
		if why := w.schedule.Status.Conditions[0]; len(w.jobs) != want || want == 0 && !strings.Contains(why.Message, "startTime") {
			t.Errorf("%s: %d jobs, want %d: %s", missed, len(w.jobs), want, why.Message)
		}
	}
	// Downtime is no mistake, however many times it covers.
	spec := nightlySpec(v1alpha1.MissedAll)
	spec.Schedule = "* * * * *"
	newScheduleWorld(t, december(1, 12, 0), spec).at(30, 0, 0).runs("01-1200")
}

func TestANewExpressionCountsFromTheEdit(t *testing.T) {
	to := func(expression string) func(*scheduleSpec) { return func(s *scheduleSpec) { s.Schedule = expression } }
	w := newScheduleWorld(t, december(1, 0, 0), nightlySpec(v1alpha1.MissedAll)).at(1, 2, 0).succeed().at(1, 12, 0)
	w.edit(to("0 3 * * *")).runs().at(2, 2, 0).runs().at(2, 3, 0).runs("02-0300")
	// The times that a mistyped expression has held up are still owed.
	w.succeed().edit(to("0 33 * * *")).at(4, 12, 0).runs().edit(to("0 4 * * *")).runs("03-0400").succeed().runs("04-0400")
}

func TestTriggeredJobsTakeTurnsAndLeaveTheMarkAlone(t *testing.T) {
	w := newScheduleWorld(t, december(10, 0, 0), nightlySpec(v1alpha1.MissedLatest))
	w.edit(func(s *scheduleSpec) { s.SuccessfulJobsHistoryLimit = new(int32(0)) })
	for _, day := range []int{3, 1, 2, 11} {
		w.trigger(december(day, 2, 0))
	}
	// A cache that shows no job as started must not start another.
	stale := w.copy()
	w.runs("01-0200").pass(&snapshot{w.schedule, stale.jobs})
	if s := w.runs("01-0200").schedule.Status; s.ScheduledThrough != nil || s.DueSince != nil || s.Triggered != 3 {
		t.Errorf("the status is %+v", s)
	}
	w.at(10, 2, 0).succeed().runs("10-0200").succeed().runs("02-0200").succeed().succeed().runs("11-0200").succeed()
	if w.expire(w.copy()); len(w.jobs) != 1 {
		t.Errorf("only the job beyond the mark should be left, but there are %v", slices.Collect(maps.Keys(w.jobs)))
	}
	if w.at(11, 2, 0).runs().hasSkipped(0); len(w.jobs) != 0 {
		t.Error("the job is kept although the mark has reached it")
	}
}

func TestAJobThatTheCacheLacksTakesItsRoom(t *testing.T) {
	w := newScheduleWorld(t, december(1, 0, 0), nightlySpec(v1alpha1.MissedAll)).at(3, 12, 0)
	w.pass(&snapshot{w.schedule, nil})
	if len(w.created) != 1 {
		t.Errorf("with a concurrency of 1, these were created: %v", w.created)
	}
	// A job that somebody deletes is not made again, and frees its room.
	clear(w.jobs)
	w.runs("02-0200")
}

func TestResultsOutliveTheirJobs(t *testing.T) {
	w := newScheduleWorld(t, december(1, 0, 0), nightlySpec(v1alpha1.MissedAll))
	for day := 1; day <= 5; day++ {
		w.at(day, 2, 0).at(day, 3, 0).succeed()
	}
	if s := w.at(6, 2, 0).at(6, 4, 0).schedule.Status; !s.DueSince.Time.Equal(december(6, 2, 0)) || w.sleep != maxSleep {
		t.Errorf("while a job runs, the status is %+v", s)
	}
	w.finish(v1alpha1.PhaseFailed).expire(w.copy())
	if len(w.jobs) != 1 {
		t.Errorf("a TTL must spare only the job whose result is not recorded, but left %d", len(w.jobs))
	}
	w.settle().expire(w.copy())
	s := w.at(7, 1, 58).schedule.Status
	if len(w.jobs) != 0 || s.LastResult.Job != "etl-20261206-0200" || s.LastResult.Phase != v1alpha1.PhaseFailed || s.DueSince != nil ||
		!s.LastSuccessTime.Time.Equal(december(5, 3, 0)) || !s.LastFailureTime.Time.Equal(december(6, 4, 0)) || w.sleep != 2*time.Minute {
		t.Errorf("with %d jobs and a sleep of %v, the status is %+v", len(w.jobs), w.sleep, s)
	}
}

func TestEveryScheduleStatusHasTheRightHealth(t *testing.T) {
	w := newScheduleWorld(t, december(1, 0, 0), nightlySpec(v1alpha1.MissedAll))
	judge := func(want health) {
		t.Helper()
		object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(w.schedule)
		if err != nil {
			t.Fatal(err)
		}
		result, err := kstatus.Compute(&unstructured.Unstructured{Object: object})
		err = errors.Join(err, metavalidation.ValidateConditions(w.schedule.Status.Conditions, nil).ToAggregate())
		if err != nil || (health{result.Status, argoCDHealth(t, object)}) != want {
			t.Fatalf("kstatus says %v, %v; want %v, for %+v", result, err, want, w.schedule.Status)
		}
	}
	good, bad := health{kstatus.CurrentStatus, "Healthy"}, health{kstatus.FailedStatus, "Degraded"}
	for _, step := range []struct {
		reason string
		want   health
		change func(*scheduleSpec)
	}{
		{reasonScheduled, good, func(*scheduleSpec) {}},
		{reasonInvalidSchedule, bad, func(s *scheduleSpec) { s.TimeZone = "Mars/Olympus" }},
		{reasonJobRefused, bad, func(s *scheduleSpec) {
			s.TimeZone, w.now, w.refusal = "UTC", december(2, 12, 0), apierrors.NewForbidden(runtimeschema.GroupResource{}, "", errors.New("quota"))
		}},
		{reasonBehind, good, func(*scheduleSpec) { w.refusal = nil }},
		{reasonSuspended, health{kstatus.CurrentStatus, "Suspended"}, func(s *scheduleSpec) { s.Suspend = true }},
		{reasonEnded, good, func(s *scheduleSpec) {
			s.Suspend, s.EndTime = false, timestamp(december(1, 2, 0))
			w.finish(v1alpha1.PhaseFailed)
		}},
	} {
		w.edit(step.change)
		judge(health{kstatus.InProgressStatus, "Progressing"})
		w.settle()
		if judge(step.want); w.schedule.Status.Conditions[0].Reason != step.reason {
			t.Fatalf("want %s, got %+v", step.reason, w.schedule.Status)
		}
	}
	if conditions := w.schedule.Status.Conditions; conditions[len(conditions)-1].Type != v1alpha1.ConditionFinished || len(w.created) != 1 {
		t.Errorf("after %d jobs the conditions are %v", len(w.created), conditions)
	}
}
