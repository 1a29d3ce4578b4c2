package operator

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

const datedWork = `jobTemplate: {spec: {builtin: {name: wordcount}, input: ["s3a://b/@{-1d %F}"], output: "s3a://b/out/@{%F}"}}`

func scheduleManifest(name, spec string) string {
	return fmt.Sprintf("{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceSchedule, metadata: {name: %s}, spec: {%s}}", name, spec)
}

// trySchedule sends a schedule as kubectl would. spec is the inside of a flow mapping.
func (s *sandbox) trySchedule(name, spec string, options ...client.CreateOption) error {
	schedule := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(scheduleManifest(name, spec)), schedule); err != nil {
		return err
	}
	schedule.SetNamespace(s.namespace)
	return admin.Create(s.t.Context(), schedule, append(options, client.FieldValidation("Strict"))...)
}

// awaitSchedule returns a schedule once its status is up to date, gives that
// reason, and names those active jobs.
func (s *sandbox) awaitSchedule(name, reason string, active ...string) *v1alpha1.MapReduceSchedule {
	s.t.Helper()
	var schedule *v1alpha1.MapReduceSchedule
	s.eventually(fmt.Sprintf("schedule %s to be %s, with %v", name, reason, active), func() bool {
		schedule = &v1alpha1.MapReduceSchedule{}
		s.must(admin.Get(s.t.Context(), s.key(name), schedule))
		status := schedule.Status
		return status.ObservedGeneration == schedule.Generation && status.Conditions[0].Reason == reason && slices.Equal(status.ActiveJobs, active)
	})
	return schedule
}

func (s *sandbox) awaitJobs(want ...string) {
	s.t.Helper()
	s.eventually(fmt.Sprint("the jobs to be ", want), func() bool {
		var jobs v1alpha1.MapReduceJobList
		s.must(admin.List(s.t.Context(), &jobs, client.InNamespace(s.namespace)))
		return slices.EqualFunc(jobs.Items, want, func(job v1alpha1.MapReduceJob, name string) bool { return job.Name == name })
	})
}

// awaitFirstPod waits for a job that may not exist yet.
func (s *sandbox) awaitFirstPod(name string) *v1alpha1.MapReduceJob {
	s.t.Helper()
	s.eventually("job "+name, func() bool { return admin.Get(s.t.Context(), s.key(name), &v1alpha1.MapReduceJob{}) == nil })
	return s.await(name, "Starting", 1)
}

func TestClusterAndRunAgreeOnSchedules(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	const daily = "schedule: '0 2 * * *', " + datedWork
	output := func(text string) string { return strings.Replace(daily, "@{%F}", text, 1) }
	for spec, want := range map[string]string{
		daily + ", timeZone: America/Port-au-Prince, startTime: '2026-12-01T00:00:00.5+01:00'": "",
		"schedule: ' */15  0-6 L jan,DEC MON#2 ', " + datedWork:                                "",
		output("@@{x}"):                                                                "",
		"schedule: '0 0 2 * * *', " + datedWork:                                        "five fields",
		"schedule: 'TZ=UTC 0 2 * * *', " + datedWork:                                   "five fields",
		"schedule: '@every 1h', " + datedWork:                                          "five fields",
		daily + ", timeZone: Europe/Berln":                                             "tz database",
		daily + ", timeZone: Local":                                                    "tz database",
		daily + ", timeZone: '+02:00'":                                                 "tz database",
		daily + ", concurrency: 0":                                                     "spec.concurrency",
		daily + ", missed: all":                                                        "spec.missed",
		daily + ", startTime: '2026-12-01t00:00:00z'":                                  "spec.startTime",
		daily + ", endTime: '2026-12-01T00:00:00+99:00'":                               "spec.endTime",
		daily + ", startTime: '2026-12-02T00:00:00Z', endTime: '2026-12-01T00:00:00Z'": "before startTime",
		output("@{yyyy}"):                                                              "a placeholder is",
		output("@{%F"):                                                                 "a placeholder is",
		"schedule: '@daily', jobTemplate: {spec: {streaming: {}, output: out}}":        "input is required",
	} {
		inCluster, inRun := s.trySchedule("etl", spec, client.DryRunAll), new(jobspec.Manifest).Load(strings.NewReader(scheduleManifest("etl", spec)))
		for _, err := range []error{inCluster, inRun} {
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", spec, err, want)
			}
		}
	}
}

func TestAScheduleBackfillsPrunesAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	o := s.startOperator()
	s.must(s.trySchedule("broken", "schedule: '0 25 * * *', "+datedWork))
	// Berlin's clocks skipped 02:30 on March 30.
	s.must(s.trySchedule("etl", `schedule: '30 2 * * *', timeZone: Europe/Berlin, missed: All, concurrency: 2, successfulJobsHistoryLimit: 1,
		startTime: '2025-03-29T00:00:00Z', endTime: '2025-04-01T12:00:00Z', `+datedWork))
	const first, second, third, fourth = "etl-20250329-0130", "etl-20250330-0100", "etl-20250331-0030", "etl-20250401-0030"
	s.awaitSchedule("etl", "Behind", first, second)
	if why := s.awaitSchedule("broken", "InvalidSchedule").Status.Conditions[0].Message; !strings.Contains(why, "25") {
		t.Errorf("the bad hour is not named: %s", why)
	}
	s.eventually("the metrics", func() bool {
		return o.metric("lifeboat_schedule_lateness_seconds", `schedule="etl"`) > 86400 && o.metric("lifeboat_schedule_stalled", `schedule="broken"`) == 1
	})
	job := s.awaitFirstPod(second)
	if job.Spec.Input[0] != "s3a://b/2025-03-29" || job.Spec.Output != "s3a://b/out/2025-03-30" {
		t.Errorf("the job's spec is %+v", job.Spec)
	}
	s.ends(s.awaitFirstPod(first), success)
	s.awaitSchedule("etl", "Behind", second, third)
	s.ends(job, success)
	s.awaitJobs(second, third, fourth)

	o.stop()
	o = s.startOperator()
	s.ends(s.awaitFirstPod(third), success)
	s.awaitJobs(third, fourth)
	s.ends(s.awaitFirstPod(fourth), report.Report{Outcome: report.Failed, Failure: &report.Cause{Reason: "InputMissing", Message: "no input"}})
	status := s.awaitSchedule("etl", "Ended").Status
	if last := status.LastResult; last.Job != fourth || last.Reason != "InputMissing" || !meta.IsStatusConditionTrue(status.Conditions, "Finished") {
		t.Errorf("the status is %+v", status)
	}
	s.awaitJobs(third, fourth)
	s.eventually("the metrics", func() bool {
		return o.metric("lifeboat_schedule_last_failure_timestamp_seconds", `schedule="etl"`) == float64(status.LastFailureTime.Unix()) &&
			o.metric("lifeboat_schedule_last_success_timestamp_seconds", `schedule="etl"`) == float64(status.LastSuccessTime.Unix())
	})
}

func TestAJobEditorTriggersASchedule(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).startOperator()
	plugin := s.pluginFor("lifeboat-job-editor", t.TempDir())
	s.must(s.trySchedule("etl", "schedule: '0 2 * * *', timeZone: Asia/Tokyo, suspend: true, "+
		strings.Replace(datedWork, "builtin:", "ttlSecondsAfterFinished: 0, builtin:", 1)))
	const first, second = "etl-20250101-1700", "etl-20250102-1700"
	if said := lifeboat.Succeed(t, plugin("trigger", "etl", "--from", "2025-01-02", "--to", "2025-01-03")); said.Stdout != first+"\n"+second+"\n" {
		t.Errorf("trigger said %+v", said)
	}
	job := s.awaitFirstPod(first)
	s.await(second, "Suspended", 0)
	if said := lifeboat.Succeed(t, plugin("status", second)).Stdout; !strings.Contains(said, "Waiting for room in schedule etl") {
		t.Errorf("status said %s", said)
	}
	s.ends(job, success)
	s.ends(s.awaitFirstPod(second), success)
	if said := lifeboat.Succeed(t, plugin("trigger", "etl", "--at", "2025-01-03", "--wait")); !strings.Contains(said.Stderr, "exists already") {
		t.Errorf("a second trigger said %+v", said)
	}
	for want, flags := range map[string][]string{
		"more than 1000": {"--from", "1970-01-01"}, "needs --from": {"--to", "2025-01-03"}, "is empty": {"--at="}, "is not a time": {"--at", "01/02/2025"},
		"still to come": {"--from", "2999-01-01", "--to", "2999-01-02"},
	} {
		if said := lifeboat.Run(t, plugin("trigger", append(flags, "etl")...)); said.ExitCode != 2 || !strings.Contains(said.Stderr, want) {
			t.Errorf("%v gave %+v, want %q", flags, said, want)
		}
	}

	before := time.Now().Truncate(time.Minute)
	now := strings.TrimSpace(lifeboat.Succeed(t, plugin("trigger", "etl")).Stdout)
	if at, err := time.Parse("etl-20060102-1504", now); err != nil || at.Before(before) || at.After(time.Now()) {
		t.Errorf("the job for now is %s: %v", now, err)
	}
	schedule := s.awaitSchedule("etl", "Suspended", now)
	if schedule.Status.ScheduledThrough != nil {
		t.Errorf("triggering has moved the mark to %v", schedule.Status.ScheduledThrough)
	}
	// So their TTL has to spare the finished jobs.
	s.awaitJobs(first, second, now)
}
