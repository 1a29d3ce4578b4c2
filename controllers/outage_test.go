package controllers

import (
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	onYARN     = "jar: {uri: a.jar}, placement: Auto"
	twoSizes   = onYARN + ", pod: {resources: {requests: {cpu: 100m}, limits: {memory: 512Mi}}}, fallback: {resources: {limits: {cpu: 16}}}"
	hasStandby = ", hadoop: {standbyMappings: [{from: 'hdfs://prod/', to: 's3a://copy/'}]}"
	followOnly = "lifeboat.follow.only=true"
	barred     = "lifeboat.standby.barred=true"
)

func endsWith(reason failure.Reason, r report.Report) func(*corev1.Pod) {
	r.Outcome, r.Failure = report.Failed, &report.Cause{Reason: reason, Message: "its own words"}
	return reports(1, r)
}

func addMapping(s *spec) {
	s.Hadoop = &v1alpha1.Hadoop{PathMappings: []v1alpha1.PathMapping{{From: "hdfs://prod/", To: "s3a://copy/"}}}
}

func (s *scene) says(r report.Report) *scene {
	s.t.Helper()
	s.live = &r
	defer func() { s.live = nil }()
	return s.settle()
}

func (s *scene) hasCondition(kind string, want bool) *scene {
	s.t.Helper()
	if meta.IsStatusConditionTrue(s.job.Status.Conditions, kind) != want {
		s.t.Fatalf("want %s to be %t in %+v", kind, want, s.job.Status.Conditions)
	}
	return s
}

func (s *scene) hadEvent(kind, reason string) *scene {
	s.t.Helper()
	if !slices.ContainsFunc(s.events, func(e jobEvent) bool { return e.kind == kind && e.reason == reason }) {
		s.t.Fatalf("there is no %s event %s in %v", kind, reason, s.events)
	}
	return s
}

func TestAnOutageSpendsNoRetryAndIsBounded(t *testing.T) {
	for _, reason := range []failure.Reason{failure.HDFSUnavailable, failure.HDFSSafeMode, failure.StoreUnavailable, failure.YARNUnavailable} {
		s := newScene(t, onYARN+", backoffLimit: 0").settle()
		for range 6 {
			s.change(running).after(3*time.Hour).change(fails(reason, true)).counts(0, 0).hasCondition(v1alpha1.ConditionWaiting, true)
			if s.wakes == 0 || s.wakes > maxOutageBackoff {
				t.Fatalf("the next attempt is in %s", s.wakes)
			}
			s.after(s.wakes)
		}
		s.change(running).after(9*time.Hour).change(fails(reason, true)).is(failed, string(reason), 7, "24 hours", "activeDeadlineSeconds")
		s.edit(retune).change(fails(reason, true)).is(retrying, string(reason), 8)
	}

	s := newScene(t, onYARN+", backoffLimit: 0, activeDeadlineSeconds: 200000").settle().change(fails(failure.HDFSUnavailable, true))
	s.wake(firstBackoff).change(running).after(48*time.Hour).change(fails(failure.HDFSUnavailable, true)).is(retrying, "HDFSUnavailable", 2)
	s.after(8*time.Hour).is(failed, "DeadlineExceeded", 2, "HDFSUnavailable")
}

func TestALargePodTakesOverAtNoCost(t *testing.T) {
	s := newScene(t, twoSizes+", backoffLimit: 0, disruptionLimit: 0").started().commandHas(followOnly, true)
	if cpu := s.latest().Spec.Containers[0].Resources.Requests.Cpu(); cpu.String() != "100m" {
		t.Errorf("the follower asks for %s CPUs", cpu)
	}
	left := report.Report{WorkBegun: true, Jobs: []report.Job{{Fallback: "the queue is full", FallbackKind: failure.YARNBusy}}}
	s.says(left).change(endsWith(failure.NeedsLargerPod, left)).is(pending, "Starting", 2).counts(0, 0).hadEvent("Normal", "NeedsLargerPod")
	s.commandHas(followOnly, false).commandHas("lifeboat.fallback.cause=the queue is full", true).commandHas("lifeboat.default.cpus=16", true)
	if got := s.latest().Spec.Containers[0].Resources; len(got.Requests) != 0 || got.Limits.Cpu().Value() != 16 || got.Limits.Memory().String() != "512Mi" {
		t.Errorf("the large pod has %v", got)
	}
	if kind := s.job.Status.FallbackKind; kind != "YARNBusy" {
		t.Errorf("the fallback's kind is %q", kind)
	}
	// A pod that is large already cannot ask for free attempts.
	s.change(endsWith(failure.NeedsLargerPod, left)).is(failed, "NeedsLargerPod", 2).counts(1, 0)

	newScene(t, twoSizes).settle().edit(addMapping).vanishes().commandHas(followOnly, false).commandHas("lifeboat.default.cpus=16", true)
}

func TestTheStandbyChoiceHoldsForTheRun(t *testing.T) {
	const cause = "lifeboat.standby.cause=HDFS was down"
	s := newScene(t, twoSizes+hasStandby+", backoffLimit: 0").started().commandHas("--standby-mapping=hdfs://prod/=s3a://copy/", true)
	s.change(endsWith(failure.StandbyChosen, report.Report{Standby: "HDFS was down"})).is(pending, "Starting", 2).counts(0, 0)
	s.commandHas(cause, true).commandHas(followOnly, false).hadEvent("Warning", "OnStandby")
	s.change(running).is(active, "Running", 2, "standby copy").vanishes().commandHas(cause, true)
	s.change(fails(failure.TaskFailed, true)).is(failed, "TaskFailed", 3).edit(retune).commandHas(cause, true)
	s.change(reports(0, report.Report{Outcome: report.Succeeded, Standby: "down", Jobs: []report.Job{{Output: "s3a://copy/out"}}}))
	s.is(succeeded, "Succeeded", 4, "standby copy, at s3a://copy/out").edit(rerun).commandHas(cause, false).commandHas(barred, false)

	s = newScene(t, onYARN+hasStandby+", retryPolicy: BeforeStart").started()
	s.change(endsWith(failure.StandbyChosen, report.Report{Standby: "down", WorkBegun: true})).is(failed, "StandbyChosen", 1, "BeforeStart")
}

func TestARunThatMayHavePublishedDoesNotSwitch(t *testing.T) {
	for name, c := range map[string]struct {
		end    func(*scene)
		barred bool
	}{
		"said so":         {func(s *scene) { s.change(endsWith(failure.HDFSUnavailable, report.Report{MayHavePublished: true})) }, true},
		"vanished":        {func(s *scene) { s.vanishes() }, true},
		"evicted, unseen": {func(s *scene) { s.change(disrupted, s.delete).vanishes() }, true},
		"killed":          {func(s *scene) { s.change(exits(137, "OOMKilled", "")) }, true},
		"said not":        {func(s *scene) { s.change(fails(failure.HDFSUnavailable, true)) }, false},
		"evicted, seen":   {func(s *scene) { s.change(disrupted, s.delete).change(fails(failure.Interrupted, true)) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, onYARN+hasStandby).started()
			c.end(s)
			s.after(time.Minute).is(pending, "Starting", 2).commandHas(barred, c.barred)
		})
	}
}

func TestACureReplacesAPodThatOnlyWaits(t *testing.T) {
	down := &report.Cause{Reason: failure.HDFSUnavailable, Message: "namenode:8020"}
	halfDone := []report.Job{{Maps: report.Phase{Tasks: 2, Done: 1, Progress: 0.5}}}
	for name, c := range map[string]struct {
		policy   string
		live     report.Report
		replaced bool
	}{
		"before any work":        {"BeforeStart", report.Report{Waiting: down}, true},
		"a driver that is stuck": {"Always", report.Report{Waiting: down, WorkBegun: true}, true},
		"not to be repeated":     {"BeforeStart", report.Report{Waiting: down, WorkBegun: true}, false},
		"half done":              {"Always", report.Report{Waiting: down, WorkBegun: true, Jobs: halfDone}, false},
		"working":                {"Always", report.Report{WorkBegun: true}, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, onYARN+", retryPolicy: "+c.policy).started()
			s.live = &c.live
			s.edit(func(s *spec) { s.BackoffLimit = new(int32(9)) }).podIsDeleted(false).hasCondition(v1alpha1.ConditionEditPending, false)
			s.edit(addMapping).podIsDeleted(c.replaced).hasCondition(v1alpha1.ConditionEditPending, !c.replaced)
			if s.live = nil; c.replaced {
				s.change(fails(failure.Interrupted, c.live.WorkBegun)).is(pending, "Starting", 2).counts(0, 0)
				s.commandHas("--path-mapping=hdfs://prod/=s3a://copy/", true)
				return
			}
			if message := currentCause(&s.settle().hadEvent("Normal", "EditPending").job.Status).message; strings.Count(message, "edit is pending") != 1 {
				t.Errorf("the message is %q", message)
			}
			s.edit(func(s *spec) { s.Hadoop = nil }).hasCondition(v1alpha1.ConditionEditPending, false)
		})
	}
}

func TestWhenASuccessorFollows(t *testing.T) {
	evict := func(s *scene) { s.change(disrupted, s.delete) }
	for name, c := range map[string]struct {
		spec string
		then func(*scene)
		want bool
	}{
		"running":            {"", func(*scene) {}, true},
		"evicted":            {"", evict, true},
		"deleted":            {"", func(s *scene) { s.change(s.delete) }, true},
		"preempted":          {", disruptionLimit: 0", func(s *scene) { s.change(preempted, s.delete) }, true},
		"no disruption left": {", disruptionLimit: 0", evict, false},
		"not to be repeated": {", retryPolicy: BeforeStart", evict, false},
		"suspended":          {"", func(s *scene) { s.edit(suspend) }, false},
		"evicted, suspended": {"", func(s *scene) { s.change(s.delete).edit(suspend) }, false},
		"resumed at once":    {"", func(s *scene) { s.edit(suspend).edit(resume) }, false},
		"new work":           {"", func(s *scene) { s.edit(rerun) }, false},
		"out of time":        {", activeDeadlineSeconds: 5", func(s *scene) { s.after(5 * time.Second) }, false},
		"next one is local":  {"", func(s *scene) { s.edit(addMapping).change(s.delete) }, false},
	} {
		s := newScene(t, onYARN+c.spec).started()
		if c.then(s); s.last.polled == nil || s.last.successorFollows() != c.want {
			t.Errorf("%s: want a pod that is polled, and told %t", name, c.want)
		}
	}
}

func TestTheLastStateOfAPodThatIsGoneStillCounts(t *testing.T) {
	depart := func(s *scene, alter ...func(*corev1.Pod)) *scene {
		s.departed = s.latest()
		s.departed.DeletionTimestamp = timestamp(s.now)
		return s.change(append(alter, s.remove)...)
	}
	depart(newScene(t, wordCount).started(), succeeds).is(succeeded, "Succeeded", 1)
	depart(newScene(t, wordCount).started(), preempted).is(pending, "Starting", 2).counts(0, 0)

	const once = wordCount + ", retryPolicy: BeforeStart"
	depart(newScene(t, once).settle()).is(pending, "Starting", 2).counts(0, 1)
	depart(newScene(t, once).settle(), func(pod *corev1.Pod) { pod.Spec.NodeName = "lost" }).is(failed, "PodDeleted", 1)
}
