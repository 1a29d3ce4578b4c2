package controllers

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const (
	pending   = v1alpha1.PhasePending
	active    = v1alpha1.PhaseRunning
	retrying  = v1alpha1.PhaseRetrying
	suspended = v1alpha1.PhaseSuspended
	succeeded = v1alpha1.PhaseSucceeded
	failed    = v1alpha1.PhaseFailed
)

type spec = v1alpha1.MapReduceJobSpec

func suspend(s *spec)   { s.Suspend = true }
func resume(s *spec)    { s.Suspend = false }
func rerun(s *spec)     { s.Rerun += "again" }
func retune(s *spec)    { s.MapParallelism = new(int32(7)) }
func otherWork(s *spec) { s.Output += "2" }

func TestSuccess(t *testing.T) {
	s := newScene(t, wordCount).settle().is(pending, "Starting", 1)
	s.change(running).is(active, "Running", 1)
	s.change(succeeds).is(succeeded, "Succeeded", 1, "file:/out").hasPods(1).podIsDeleted(false)
	status := s.job.Status
	if status.Counters[report.FrameworkGroup][report.MapInputRecords] != 7 || status.Maps.Progress != "100%" || status.Placement != "Local" {
		t.Errorf("the report has not reached status: %+v", status.Progress)
	}
	s.wake(0).vanishes().is(succeeded, "Succeeded", 1).hasPods(0)
}

func TestOnlyNewWorkRerunsASuccess(t *testing.T) {
	s := newScene(t, wordCount).started().change(succeeds)
	for _, harmless := range []func(*spec){retune, suspend, resume,
		func(s *spec) { s.Pod.Image = "other" },
		func(s *spec) { s.Pod.Resources.Limits = corev1.ResourceList{"memory": resource.MustParse("1Gi")} },
		func(s *spec) { s.OutputPolicy = v1alpha1.OutputReplace },
	} {
		s.edit(harmless).is(succeeded, "Succeeded", 1)
	}
	s.edit(rerun).is(pending, "Starting", 2)
	if s.job.Status.Counters != nil || s.job.Status.CompletionTime != nil {
		t.Errorf("the new run shows the old one's result: %+v", s.job.Status)
	}
}

func TestRetriesBackOffAndRunOut(t *testing.T) {
	s := newScene(t, wordCount).started()
	s.change(fails(failure.TaskFailed, true)).is(retrying, "TaskFailed", 1, "its own words", "03:00:05Z")
	s.wake(5*time.Second).is(pending, "Starting", 2).change(fails(failure.TaskFailed, true))
	s.wake(10*time.Second).change(fails(failure.DiskFull, true)).is(failed, "DiskFull", 3, "its own words", "backoffLimit is 2").counts(3, 0)
	s.after(time.Hour).hasPods(3)

	s.edit(retune).is(pending, "Starting", 4).counts(0, 0)
	s.change(fails(failure.TaskFailed, true)).is(retrying, "TaskFailed", 4)
	s.edit(func(s *spec) { s.Pod.Image = "mended" }).is(pending, "Starting", 5).counts(1, 0)
}

func TestBackoffIsCappedAndOldPodsGo(t *testing.T) {
	s := newScene(t, wordCount+", backoffLimit: 100").settle()
	for range 80 {
		s.change(fails(failure.TaskFailed, true))
		if s.wakes < firstBackoff || s.wakes > maxBackoff {
			t.Fatalf("attempt %d backs off for %s", s.job.Status.Attempt, s.wakes)
		}
		s.after(s.wakes)
	}
	s.hasPods(keptPods)
}

func TestHowAnAttemptEnds(t *testing.T) {
	nodeSays := func(reason, message string) func(*corev1.Pod) {
		return func(pod *corev1.Pod) {
			pod.Status.Phase, pod.Status.Reason, pod.Status.Message = corev1.PodFailed, reason, message
		}
	}
	initFails := func(pod *corev1.Pod) {
		pod.Status.Phase = corev1.PodFailed
		pod.Status.InitContainerStatuses = []corev1.ContainerStatus{{Name: "copy-lifeboat", State: corev1.ContainerState{
			Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Reason: "Error", Message: "no space left"},
		}}}
	}
	type steps = []func(*corev1.Pod)
	for name, c := range map[string]struct {
		steps           steps
		phase           v1alpha1.Phase
		reason, message string
		disruptions     int32
	}{
		"hopeless":             {steps{fails(failure.InputMissing, false)}, failed, "InputMissing", "its own words", 0},
		"hopeless and evicted": {steps{fails(failure.OutputExists, false), disrupted}, failed, "OutputExists", "its own words", 0},
		"panic":                {steps{exits(2, "Error", "panic: oops")}, retrying, "Error", "exited with 2 and left no report. panic: oops", 0},
		"no such command":      {steps{exits(128, "StartError", "no such file")}, retrying, "StartError", "no such file", 0},
		"init container":       {steps{initFails}, retrying, "Error", "copy-lifeboat exited with 1", 0},
		"killed by a stranger": {steps{fails(failure.Interrupted, true)}, retrying, "Interrupted", "its own words", 0},
		"scratch limit":        {steps{fails(failure.Interrupted, true), nodeSays("Evicted", "exceeds the limit")}, retrying, "DiskFull", "exceeds the limit", 0},
		"evicted":              {steps{fails(failure.Interrupted, true), disrupted}, pending, "Evicted", "EvictionByEvictionAPI", 1},
		"turned away":          {steps{nodeSays("OutOfcpu", "no room")}, pending, "OutOfcpu", "no room", 1},
		"node under pressure":  {steps{nodeSays("Evicted", "DiskPressure")}, pending, "Evicted", "DiskPressure", 1},
		"forged success":       {steps{reports(1, report.Report{Outcome: report.Succeeded})}, retrying, "Error", "exited with 1", 0},
		"forged reason":        {steps{fails("no good!", true)}, retrying, "Error", "its own words", 0},
	} {
		t.Run(name, func(t *testing.T) {
			status := newScene(t, wordCount).settle().change(c.steps...).counts(1-c.disruptions, c.disruptions).job.Status
			if last := status.LastFailure; status.Phase != c.phase || last.Reason != c.reason || !strings.Contains(last.Message, c.message) {
				t.Errorf("got %s after %+v, want %s after %s: %s", status.Phase, last, c.phase, c.reason, c.message)
			}
		})
	}
}

func TestExitZeroIsSuccessWhateverElseIsSaid(t *testing.T) {
	newScene(t, wordCount).started().change(exits(0, "OOMKilled", "{"), disrupted).is(succeeded, "Succeeded", 1, "reported no")
}

func TestEvictionHasItsOwnBudget(t *testing.T) {
	s := newScene(t, wordCount+", backoffLimit: 0, disruptionLimit: 2").started()
	s.change(disrupted, s.delete).is(pending, "Stopping", 1).counts(0, 1)
	s.change(fails(failure.Interrupted, true)).is(pending, "Starting", 2).counts(0, 1)
	s.change(running).vanishes().is(pending, "Starting", 3).counts(0, 2)
	s.change(running).change(s.delete).is(failed, "PodDeleted", 3, "disruptionLimit is 2")
}

func TestAnEvictionThatIsCalledOffCostsNothing(t *testing.T) {
	newScene(t, wordCount).started().change(disrupted).is(active, "Running", 1).counts(0, 0)
}

func TestAnEvictedPodMayStillSucceed(t *testing.T) {
	s := newScene(t, wordCount).started()
	s.change(disrupted, s.delete).change(succeeds).is(succeeded, "Succeeded", 1)
}

func TestAPodOnALostNodeIsGivenUp(t *testing.T) {
	s := newScene(t, wordCount).started()
	s.change(disrupted, s.delete).wake(90*time.Second).is(pending, "Starting", 2).counts(0, 1)
}

func TestOutOfMemoryHalvesParallelism(t *testing.T) {
	s := newScene(t, wordCount+", pod: {resources: {limits: {memory: 128Mi}}}").started()
	s.change(exits(137, "OOMKilled", "")).is(retrying, "OutOfMemory", 1, "128Mi")
	s.wake(firstBackoff).commandHas("lifeboat.parallelism.halvings=1", true).change(running).is(active, "Running", 2, "divided by 2")
	s.change(fails(failure.OutOfMemory, true)).wake(2*firstBackoff).commandHas("lifeboat.parallelism.halvings=2", true)
}

func TestASidecarDoesNotHoldUpTheResult(t *testing.T) {
	sidecar := func(pod *corev1.Pod) {
		pod.Status.Phase = corev1.PodRunning
		pod.Status.ContainerStatuses = slices.Insert(pod.Status.ContainerStatuses, 0,
			corev1.ContainerStatus{Name: "proxy", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}})
	}
	newScene(t, wordCount).started().change(succeeds, sidecar).is(succeeded, "Succeeded", 1).podIsDeleted(true)

	// Any pod's phase lags behind its container, and that pod's log must be kept.
	lagging := func(pod *corev1.Pod) { pod.Status.Phase = corev1.PodRunning }
	newScene(t, wordCount).started().change(succeeds, lagging).is(succeeded, "Succeeded", 1).podIsDeleted(false)
}

func TestStartDeadline(t *testing.T) {
	s := newScene(t, wordCount).settle().change(func(pod *corev1.Pod) {
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: "False", Reason: "Unschedulable", Message: "0/3 nodes"}}
	})
	s.is(pending, "Unschedulable", 1, "0/3 nodes").latest().Status.Conditions = nil
	s.warning = cause{"FailedMount", "configmap not found"}
	s.change(waiting("ContainerCreating", "")).is(pending, "FailedMount", 1).wake(lookAgain)
	s.change(waiting("ImagePullBackOff", "no such image")).is(pending, "ImagePullBackOff", 1)
	s.wake(600*time.Second-lookAgain).is(failed, "StartDeadlineExceeded", 1, "(600)", "ImagePullBackOff: no such image").podIsDeleted(true)

	newScene(t, wordCount).started().after(time.Hour).is(active, "Running", 1)
}

func TestAnEditReplacesAPodThatCannotStart(t *testing.T) {
	s := newScene(t, wordCount+", pod: {image: misspelt}").settle().change(waiting("ErrImagePull", "no such image"))
	s.edit(func(s *spec) { s.Pod.Image = "right" }).is(pending, "Stopping", 1).podIsDeleted(true)
	if image := s.vanishes().is(pending, "Starting", 2).counts(0, 0).latest().Spec.Containers[0].Image; image != "right" {
		t.Errorf("the new pod has image %s", image)
	}
}

func TestRefusedPod(t *testing.T) {
	s := newScene(t, wordCount+", startDeadlineSeconds: 60")
	s.refusal = errors.New("denied by a policy")
	s.settle().is(pending, "PodRefused", 0, "denied by a policy").after(lookAgain).is(pending, "PodRefused", 0)
	s.after(55*time.Second).is(failed, "StartDeadlineExceeded", 0, "denied by a policy")

	s.edit(retune).is(pending, "PodRefused", 0).refusal = nil
	s.after(lookAgain).is(pending, "Starting", 1)

	s = newScene(t, wordCount)
	s.refusal = apierrors.NewInvalid(schema.GroupKind{Kind: "Pod"}, "p", field.ErrorList{field.NotFound(field.NewPath("name"), "dat")})
	s.settle().is(failed, "InvalidJob", 0, `"dat"`)
}

func TestActiveDeadline(t *testing.T) {
	s := newScene(t, wordCount+", activeDeadlineSeconds: 100").started()
	s.after(50 * time.Second).change(fails(failure.TaskFailed, true)).wake(firstBackoff).change(running)
	s.live = &report.Report{Waiting: &report.Cause{Reason: failure.HDFSSafeMode, Message: "namenode:8020"}}
	s.settle().wake(45*time.Second).is(failed, "DeadlineExceeded", 2, "(100)", "HDFSSafeMode: namenode:8020").podIsDeleted(true)
	s.change(fails(failure.Interrupted, true)).is(failed, "DeadlineExceeded", 2).counts(1, 0)

	// An operator that was down judges by what happened, not by when it looks.
	s = newScene(t, wordCount+", activeDeadlineSeconds: 100").started()
	succeeds(s.latest())
	s.after(time.Hour).is(succeeded, "Succeeded", 1)
}

func TestSuspend(t *testing.T) {
	s := newScene(t, wordCount+", suspend: true, activeDeadlineSeconds: 100").settle().is(suspended, "Suspended", 0)
	s.after(time.Hour).edit(resume).change(running).after(90*time.Second).is(active, "Running", 1)
	s.edit(suspend).is(pending, "Stopping", 1).podIsDeleted(true)
	s.change(fails(failure.Interrupted, true)).is(suspended, "Suspended", 1).counts(0, 0)
	s.edit(resume).change(running).after(90*time.Second).is(active, "Running", 2)

	// Resuming before the pod has stopped neither overlaps nor costs a retry.
	s.edit(suspend).edit(resume).is(pending, "Stopping", 2).vanishes().is(pending, "Starting", 3).counts(0, 0)
}

func TestEditsInMidRun(t *testing.T) {
	s := newScene(t, wordCount).started().edit(retune).is(active, "Running", 1).podIsDeleted(false)
	s.edit(otherWork).is(pending, "Stopping", 1).podIsDeleted(true)
	// The old work's success is not the new work's.
	s.change(succeeds).is(pending, "Starting", 2).counts(0, 0).commandHas("out2", true)
}

func TestBeforeStart(t *testing.T) {
	const policy = wordCount + ", retryPolicy: BeforeStart"
	s := newScene(t, policy).started().change(fails(failure.HDFSUnavailable, false)).is(retrying, "HDFSUnavailable", 1)
	s.wake(firstBackoff).change(exits(128, "StartError", "")).is(retrying, "StartError", 2)
	s.wake(firstBackoff).change(disrupted, s.delete).vanishes().is(pending, "Starting", 4)

	for reason, interrupt := range map[string]func(*scene){
		"TaskFailed":  func(s *scene) { s.change(fails(failure.TaskFailed, true)) },
		"OutOfMemory": func(s *scene) { s.change(exits(137, "OOMKilled", "")) },
		"PodDeleted":  func(s *scene) { s.vanishes() },
		"Evicted":     func(s *scene) { s.change(disrupted, s.delete).vanishes() },
		"Interrupted": func(s *scene) { s.edit(suspend).vanishes().edit(resume) },
	} {
		s := newScene(t, policy).started()
		interrupt(s)
		s.is(failed, reason, 1, "BeforeStart").edit(retune).is(pending, "Starting", 2)
	}

	// A pod that was never seen to start may have done so all the same.
	newScene(t, policy).settle().vanishes().is(failed, "PodDeleted", 1)
}

func TestALostStatusWriteStartsNothingTwice(t *testing.T) {
	lose := func() *scene {
		s := newScene(t, wordCount)
		unwritten := s.job.Status
		s.started().job.Status = unwritten
		return s
	}
	lose().settle().is(active, "Running", 1).hasPods(1).podIsDeleted(false)
	lose().change(succeeds).is(succeeded, "Succeeded", 1).hasPods(1)
	lose().edit(otherWork).is(pending, "Stopping", 1).hasPods(1).podIsDeleted(true)
}

func TestPodTTL(t *testing.T) {
	s := newScene(t, wordCount+", podTTLSecondsAfterFinished: 60").started().after(time.Hour).change(succeeds)
	s.hasPods(1).wake(time.Minute).hasPods(0).settle().is(succeeded, "Succeeded", 1)
}

func TestLiveReports(t *testing.T) {
	s := newScene(t, "jar: {uri: a.jar}, placement: Auto").started()
	says := func(waiting *report.Cause, job report.Job) *scene {
		s.live = &report.Report{Waiting: waiting, Jobs: []report.Job{job}}
		return s.settle()
	}
	says(nil, report.Job{Engine: report.YARN, ApplicationID: "application_1_2", TrackingURL: "http://rm/app", Maps: report.Phase{Tasks: 4, Progress: 0.499}})
	if status := s.job.Status; status.Placement != "YARN" || status.Application.TrackingURL != "http://rm/app" || status.Maps.Progress != "49%" {
		t.Errorf("status is %+v", status.Progress)
	}
	says(&report.Cause{Reason: failure.YARNUnavailable, Message: "rm:8032"}, report.Job{Engine: report.YARN}).is(active, "YARNUnavailable", 1, "rm:8032")

	s.live = nil // The operator has restarted.
	s.settle().is(active, "YARNUnavailable", 1)

	says(nil, report.Job{Engine: report.JavaRunner, Fallback: "rm:8032 refuses ${env.KEY}"}).is(active, "Running", 1)
	s.live = nil
	s.vanishes().commandHas("lifeboat.fallback.cause=rm:8032 refuses {env.KEY}", true).change(succeeds)
	if status := s.job.Status; status.Placement != "Local" || !strings.Contains(status.FallbackReason, "rm:8032") {
		t.Errorf("status is %+v", status.Progress)
	}

	var got []string
	for _, event := range s.events {
		got = append(got, event.kind+" "+event.reason)
	}
	want := []string{"Normal Starting", "Normal Running", "Normal RunningOnYARN", "Warning YARNUnavailable", "Warning FellBack",
		"Normal Running", "Warning PodDeleted", "Normal Starting", "Normal Succeeded"}
	if !slices.Equal(got, want) {
		t.Errorf("the events are %q, want %q", got, want)
	}
	if s.edit(rerun).job.Status.FallbackReason != "" {
		t.Error("a new run does not try YARN again")
	}
}

// The scene itself checks that no two pods overlap, and that every status
// settles and has the right health.
func TestAnyHistoryKeepsTheInvariants(t *testing.T) {
	for seed := range 60 {
		t.Run(strconv.Itoa(seed), func(t *testing.T) { playAtRandom(t, rand.New(rand.NewPCG(uint64(seed), 0))) })
	}
}

func playAtRandom(t *testing.T, random *rand.Rand) {
	variants := []string{"", ", retryPolicy: BeforeStart", ", activeDeadlineSeconds: 700", waits, hasStandby}
	s := newScene(t, wordCount+variants[random.IntN(len(variants))]).settle()
	podSteps := []func(*corev1.Pod){running, succeeds, fails(failure.TaskFailed, true), exits(137, "OOMKilled", ""), s.delete, s.remove,
		fails(failure.HDFSUnavailable, true), fails(failure.StandbyChosen, false), preempted}
	edits := []func(*spec){suspend, resume, resume, retune, rerun, addMapping}
	for range 25 {
		before := s.job.Status
		switch kind := random.IntN(6); {
		case kind == 0:
			s.after(5 * time.Minute)
		case kind <= 2:
			s.edit(edits[random.IntN(len(edits))])
		case len(s.pods) > 0 && !hasEnded(s.latest()):
			s.change(podSteps[random.IntN(len(podSteps))])
		}
		now := s.job.Status
		if now.Attempt < before.Attempt {
			t.Fatalf("attempt %d follows attempt %d", now.Attempt, before.Attempt)
		}
		if before.Phase == succeeded && now.Run == before.Run && (now.Phase != succeeded || now.Attempt != before.Attempt) {
			t.Fatalf("a run that had succeeded is now %+v", now)
		}
		if now.Phase == retrying && s.wakes == 0 {
			t.Fatal("nothing will start the retry")
		}
	}
}

// The fixture is a job as the first release stored it. Never rewrite it.
func TestAStoredSuccessIsLeftAlone(t *testing.T) {
	stored, err := os.ReadFile("testdata/succeeded-v1alpha1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	job := &v1alpha1.MapReduceJob{}
	if err := errors.Join(yaml.UnmarshalStrict(stored, job), jobspec.Validate(job)); err != nil {
		t.Fatal(err)
	}
	if job.Status.Phase != succeeded {
		t.Fatalf("the fixture's phase reads as %q", job.Status.Phase)
	}
	if next := decide(job, observation{now: time.Now()}); next.wantsPod || !equality.Semantic.DeepEqual(next.status, job.Status) {
		t.Errorf("this version would change the job to %+v", next.status)
	}
}
