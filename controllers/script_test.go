package controllers

import (
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const nightly = "script: {command: [bash, nightly.sh]}"

func repeatable(s *spec) { s.Script.Repeatable = true }

func TestAScriptThatHasBegunIsRepeatedOnlyIfItSaysSo(t *testing.T) {
	newScene(t, nightly).started().vanishes().is(failed, reasonPodDeleted, 1, "script.repeatable")
	newScene(t, nightly).started().change(fails(failure.HDFSUnavailable, false)).is(retrying, "HDFSUnavailable", 1)

	s := newScene(t, nightly).started().change(fails(failure.DriverFailed, true)).is(failed, "DriverFailed", 1, "script.repeatable")
	s.edit(repeatable).is(pending, "Starting", 2).change(fails(failure.DriverFailed, true))
	s.wake(5*time.Second).is(pending, "Starting", 3)
}

func TestOnlyAScriptsCommandIsItsWork(t *testing.T) {
	s := newScene(t, nightly).started().change(succeeds)
	s.edit(repeatable).is(succeeded, "Succeeded", 1)
	s.edit(func(s *spec) { s.Script.Command[1] = "weekly.sh" }).is(pending, "Starting", 2)
}

func TestStatusCountsTheJobsThatAReportLeftOut(t *testing.T) {
	long := report.Report{Version: report.Version, Outcome: report.Running}
	for range 200 {
		long.Jobs = append(long.Jobs, report.Job{Name: "earlier", Outcome: report.Succeeded})
	}
	long.Jobs = append(long.Jobs, report.Job{Name: "in hand", Outcome: report.Running})
	short, err := report.Decode(report.Compact(long, 1024))
	if got := liveProgressOf(&short, v1alpha1.Progress{}); err != nil || got.Jobs != 201 || got.JobsFinished != 200 || got.JobName != "in hand" {
		t.Errorf("%+v, %v", got, err)
	}
}
