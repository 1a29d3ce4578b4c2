package operator

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func classManifest(name, spec string) string {
	return strings.Replace(jobManifest(name, spec), v1alpha1.Kind, v1alpha1.ClassKind, 1)
}

// tryApply sends one object, as kubectl apply --server-side would.
func (s *sandbox) tryApply(manifest string) error {
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(manifest), object); err != nil {
		return err
	}
	object.SetNamespace(s.namespace)
	return admin.Apply(s.t.Context(), client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("test"))
}

func (s *sandbox) commandOf(job *v1alpha1.MapReduceJob) []string {
	s.t.Helper()
	return s.pod(job).Spec.Containers[0].Command
}

func TestAJobWaitsForItsClassAndFollowsItsEdits(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	o.must(o.tryApply(strings.Replace(jobManifest("etl", jar+", className: etl"), "name: etl}", "name: etl, labels: {team: a, app: b}}", 1)))
	o.await("etl", "ClassMissing", 0)
	o.must(o.tryApply(classManifest("etl", "placement: Auto, history: {uri: 's3a://ops/'}, pod: {metadata: {copyLabels: [team]}}")))
	job := o.await("etl", "Starting", 1)
	folder := "s3a://ops/" + o.namespace + "/etl"
	if command, labels := o.commandOf(job), o.pod(job).Labels; !slices.Contains(command, "--placement=Auto") ||
		!slices.Contains(command, "--history="+folder) || job.Status.HistoryURI != folder || labels["team"] != "a" || labels["app"] != "" {
		t.Errorf("the pod runs %q with the labels %v, and status is %+v", command, labels, job.Status)
	}

	o.must(o.tryApply(classManifest("etl", "placement: Local")))
	job = o.await("etl", "Starting", 2)
	if got := job.Status.Class; got.Generation != 2 || got.Placement != "Local" || job.Status.Disruptions != 0 || slices.Contains(o.commandOf(job), "--placement=Auto") {
		t.Errorf("status is %+v, with the class %+v", job.Status, got)
	}
	o.eventually("the class to be ready", func() bool {
		class := &v1alpha1.MapReduceClass{}
		o.must(admin.Get(t.Context(), o.key("etl"), class))
		return class.Status.ObservedGeneration == 2 && meta.IsStatusConditionTrue(class.Status.Conditions, v1alpha1.ConditionReady)
	})

	// No job may miss a default class that was applied just before it.
	o.must(o.tryApply(classManifest("default", "conf: {a: b}")))
	o.create("plain", wordCount)
	if command := o.commandOf(o.await("plain", "Starting", 1)); !slices.Contains(command, "a=b") {
		t.Errorf("the pod runs %q", command)
	}
}

func TestClusterAndRunAgreeOnClasses(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	for spec, want := range map[string]string{
		"placement: Local, fallback: {resources: {limits: {cpu: 16}}}": "",
		"backoffLimit: 1":                      "backoffLimit",
		"conf: {mapred.output.dir: /a}":        "no input or output",
		"conf: {lifeboat.placement: Auto}":     "repeats a field",
		"conf: {lifeboat.run.id: a}":           "only the operator",
		"scratch: {sizeLimit: '1e1.5'}":        "sizeLimit",
		"pod: {volumes: [{name: a}]}":          "exactly one",
		"ttlSecondsAfterFinished: 99999999999": "ttlSecondsAfterFinished",
	} {
		manifest := classManifest("default", spec)
		for judge, err := range map[string]error{"the cluster": s.tryApply(manifest), "run -f": new(jobspec.Manifest).Load(strings.NewReader(manifest))} {
			if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s\n%s says: %v\nwant: %q", spec, judge, err, want)
			}
		}
	}
}

func TestFromAWaitToTheTTL(t *testing.T) {
	t.Parallel()
	o := newSandbox(t).startOperator()
	waiter := func(name string) *v1alpha1.MapReduceJob {
		job := o.await(name, "Starting", 0)
		job.Status.PodName = job.Status.WaitFor.PodName
		return job
	}
	o.create("late", wordCount+", waitFor: {paths: [/a]}")
	o.create("chained", wordCount+", waitFor: {paths: [/a]}, ttlSecondsAfterFinished: 1")
	o.ends(waiter("late"), report.Report{Outcome: report.Failed, Failure: &report.Cause{Reason: failure.WaitTimedOut}})
	o.await("late", "WaitTimedOut", 0)

	var jobs v1alpha1.MapReduceJobList
	o.must(admin.List(t.Context(), &jobs, client.InNamespace(o.namespace), client.MatchingFields{"status.phase": "Failed"}))
	if len(jobs.Items) != 1 || jobs.Items[0].Name != "late" {
		t.Errorf("the selector finds %v", jobs.Items)
	}

	job := waiter("chained")
	o.runs(job)
	o.await("chained", "WaitingForPaths", 0)
	o.ends(job, success)
	o.ends(o.await("chained", "Starting", 1), success)
	o.eventually("the job to go", func() bool { return apierrors.IsNotFound(admin.Get(t.Context(), o.key("chained"), job)) })
	o.await("late", "WaitTimedOut", 0)
}
