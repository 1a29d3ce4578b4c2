package controllers

import (
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// setClass creates or edits the job's class. spec is the inside of a flow mapping.
func (s *scene) setClass(spec string) *scene {
	s.t.Helper()
	var manifest jobspec.Manifest
	text := "{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceClass, metadata: {name: etl}, spec: {" + spec + "}}"
	if err := manifest.Load(strings.NewReader(text)); err != nil {
		s.t.Fatal(err)
	}
	class := manifest.Classes[0]
	if class.Generation = 1; s.class != nil {
		class.Generation += s.class.Generation
	}
	s.class = class
	return s.settle()
}

func TestAClassIsReadWhenAnAttemptStarts(t *testing.T) {
	const large = ", fallback: {resources: {limits: {cpu: 16}}}"
	s := newScene(t, "jar: {uri: a.jar}, className: etl").settle().after(time.Hour).is(pending, "ClassMissing", 0, `"etl"`)
	run := s.job.Status.Run
	s.setClass("pod: {metadata: {labels: {a: 'b c'}}}").is(pending, "ClassInvalid", 0, "spec.pod.metadata.labels")
	s.setClass("placement: Auto, conf: {a: b}"+large).is(pending, "Starting", 1).commandHas("a=b", true).commandHas(followOnly, true)

	s.change(running).setClass("placement: Local"+large).is(active, "Running", 1, "edit is pending")
	if got := s.job.Status.Class; got.Generation != 2 || got.Placement != "Auto" || !slices.Equal(got.Fields, []string{"conf", "fallback.resources", "placement"}) {
		t.Errorf("status says that %+v was in effect", got)
	}
	s.change(fails(failure.TaskFailed, true)).is(pending, "Starting", 2).commandHas("--placement=Auto", false).commandHas("lifeboat.default.cpus=16", true)
	s.change(succeeds).setClass("conf: {a: c}").is(succeeded, "Succeeded", 2)
	if status := s.job.Status; status.Run != run || status.Class.Placement != "Local" {
		t.Errorf("status is %+v", status)
	}
	newScene(t, wordCount).started().change(fails(failure.InputMissing, false)).setClass("conf: {a: b}").is(failed, "InputMissing", 1)
}

func TestAMistakeInAClassCanBeMended(t *testing.T) {
	s := newScene(t, wordCount)
	s.refusal = apierrors.NewInvalid(schema.GroupKind{Kind: "Pod"}, "p", nil)
	s.setClass("pod: {volumeMounts: [{name: misspelt, mountPath: /a}]}").is(pending, "PodRefused", 0).refusal = nil
	s.setClass("").is(pending, "Starting", 1)
}

func TestTheTTLIsThatOfTheLastAttempt(t *testing.T) {
	s := newScene(t, wordCount).setClass("ttlSecondsAfterFinished: 600, podTTLSecondsAfterFinished: 60").started().after(time.Hour).change(succeeds)
	if s.setClass("ttlSecondsAfterFinished: 0").hasPods(1).wake(time.Minute).hasPods(0).expired {
		t.Error("an edit to the class deletes a job that had finished")
	}
	if !s.wake(9 * time.Minute).expired {
		t.Error("the job outlives its TTL")
	}
	if s.edit(func(s *spec) { s.TTLSecondsAfterFinished = new(int32(601)) }).expired || s.edit(rerun).after(time.Second).expired {
		t.Error("the job's own TTL, or a new run, does not keep it")
	}
}

func TestTheHealthOfAClass(t *testing.T) {
	s := newScene(t, wordCount)
	for spec, want := range map[string]kstatus.Status{
		"placement: Auto": kstatus.CurrentStatus,
		"pod: {resources: {requests: {cpu: 2}, limits: {cpu: 1}}}": kstatus.FailedStatus,
	} {
		class := s.setClass(spec).class
		class.Status = classStatus(class)
		object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(class)
		if err != nil {
			t.Fatal(err)
		}
		if result, err := kstatus.Compute(&unstructured.Unstructured{Object: object}); err != nil || result.Status != want {
			t.Errorf("%s: got %v, %v", spec, result, err)
		}
	}
}
