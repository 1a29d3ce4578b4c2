package controllers

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const waits = ", waitFor: {paths: [/logs/_SUCCESS], timeoutSeconds: 3600}"

func TestAWaiterIsSmallAndNoAttempt(t *testing.T) {
	s := newScene(t, twoSizes+waits+`, backoffLimit: 0, disruptionLimit: 0, scratch: {claimName: big}, history: {uri: /h},
		files: [{configMapRef: {name: scripts}}], hadoop: {configMapRef: {name: site}}`)
	s.job.Labels = map[string]string{kueueQueueLabel: "night"}
	waiter := s.started().is(pending, "WaitingForPaths", 0, "/logs/_SUCCESS").commandHas("--timeout=3600s", true).latest()
	container := waiter.Spec.Containers[0]
	if container.Command[1] != "wait" || container.Env[0].Name != "HADOOP_CONF_DIR" || container.Resources.Requests.Cpu().String() != "10m" ||
		waiter.Labels[kueueQueueLabel] != "" || len(waiter.Spec.Volumes) != 3 || waiter.Spec.Volumes[0].EmptyDir == nil {
		t.Errorf("the waiter is %+v", waiter)
	}
	s.says(report.Report{Waiting: &report.Cause{Reason: failure.HDFSSafeMode}}).settle().is(pending, "HDFSSafeMode", 0).hasCondition(v1alpha1.ConditionWaiting, true)

	s.after(10*time.Minute).vanishes().commandHas("--timeout=3000s", true)
	s.change(exits(137, "OOMKilled", "")).is(pending, "OutOfMemory", 0).hasPods(0).wake(waiterPause).hasPods(1)
	s.change(succeeds).is(pending, "Starting", 1).counts(0, 0).hasPods(1)
	if pod := s.latest(); pod.Spec.Containers[0].Command[1] != "jar" || pod.Labels[kueueQueueLabel] != "night" {
		t.Errorf("the job's pod is %+v", pod)
	}

	// The work may have moved what it waited for, so only a new run waits again.
	s.change(fails(failure.TaskFailed, true)).edit(retune).is(pending, "Starting", 2)
	s.change(succeeds).edit(rerun).is(pending, "Starting", 2).commandHas("--timeout=3600s", true)
}

func TestAWaitTimesOut(t *testing.T) {
	s := newScene(t, wordCount+waits).started().after(time.Hour).is(pending, "WaitingForPaths", 0)
	s.change(fails(failure.WaitTimedOut, false)).is(failed, "WaitTimedOut", 0, "its own words").hasPods(1)
	s.edit(retune).hasPods(1).commandHas("--timeout=3600s", true)
	s.after(2*time.Minute).change(running).after(time.Hour).vanishes().commandHas("--timeout=0s", true)
	s.change(exits(2, "Error", "panic")).is(failed, "WaitTimedOut", 0, "/logs/_SUCCESS", "panic")

	newScene(t, wordCount+waits).settle().wake(600*time.Second).is(failed, "StartDeadlineExceeded", 0).podIsDeleted(true)
	s = newScene(t, wordCount+waits+", activeDeadlineSeconds: 60").started()
	s.wake(time.Minute).is(failed, "DeadlineExceeded", 0, "/logs/_SUCCESS").podIsDeleted(true)
}

func TestEditsDuringAWait(t *testing.T) {
	s := newScene(t, wordCount+waits).started().edit(retune).hasPods(1).podIsDeleted(false)
	s.after(time.Minute).edit(addMapping).hasPods(2).commandHas("--timeout=3540s", true).commandHas("--path-mapping=hdfs://prod/=s3a://copy/", true)
	s.edit(suspend).is(suspended, "Suspended", 0).podIsDeleted(true)
	s.after(time.Hour).edit(resume).commandHas("--timeout=3600s", true)
	s.edit(func(s *spec) { s.WaitFor = nil }).is(pending, "Starting", 1)
	if slices.ContainsFunc(s.pods, func(p *corev1.Pod) bool { return isWaiterOf(p, s.job) && p.DeletionTimestamp == nil }) {
		t.Error("a waiter is left")
	}
}

func TestPathsAreWaitedForInTheStandbyCopy(t *testing.T) {
	chosen := endsWith(failure.StandbyChosen, report.Report{Standby: "down"})
	s := newScene(t, onYARN+hasStandby+waits).started().change(chosen).commandHas("wait", true).commandHas("lifeboat.standby.cause=down", true)
	s.change(succeeds).is(pending, "Starting", 1).commandHas("lifeboat.standby.cause=down", true)

	// The copy may lag behind the HDFS on which the paths were found.
	s = newScene(t, onYARN+hasStandby+waits).started().change(succeeds).change(chosen).commandHas("wait", true)
	s.change(succeeds).is(pending, "Starting", 2)
}

func TestOnlyNewPathsTakeBackAPodThatHasNotStarted(t *testing.T) {
	s := newScene(t, wordCount+waits).started().change(succeeds).is(pending, "Starting", 1)
	s.edit(func(s *spec) { s.WaitFor = nil }).podIsDeleted(false)
	s.edit(func(s *spec) { s.WaitFor = &v1alpha1.WaitFor{Paths: []string{"/other"}} }).podIsDeleted(true)
	s.vanishes().commandHas("/other", true).change(succeeds).is(pending, "Starting", 2).counts(0, 0)
}
