//go:build long

package operator

import (
	"os/exec"
	"path/filepath"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

const releasedCommit = "8ac484e"

// It builds the released operator from Git's history. It changes the server's CRD, so it does not run in parallel.
func TestAnUpgradeRerunsNothing(t *testing.T) {
	released := t.TempDir()
	build := exec.Command("bash", "-o", "pipefail", "-c",
		`git archive "$1" | tar -x -C "$0" && cd "$0" && CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o lifeboat ./cmd/lifeboat`, released, releasedCommit)
	build.Dir = lifeboat.Root(t)
	lifeboat.Succeed(t, build)

	s := newSandbox(t)
	install := func(root string, knowsClasses bool) {
		file := filepath.Join(root, "config", "crd", "lifeboat.dev_mapreducejobs.yaml")
		_, err := envtest.InstallCRDs(server.Config, envtest.CRDInstallOptions{Paths: []string{file}, MaxTime: patience})
		s.must(err)
		s.eventually("the CRD to take effect", func() bool {
			return (s.tryCreate("probe", jar+", className: a", client.DryRunAll) == nil) == knowsClasses
		})
	}
	install(released, false)
	folder, err := filepath.Rel(lifeboat.Root(t), released)
	s.must(err)
	t.Setenv("LIFEBOAT_TEST_BIN", folder)
	o := s.startOperator()

	const full = `, reducers: 3, conf: {a: b}, files: [{uri: /a}], rerun: x, placement: Auto, fallback: {afterSeconds: 5}, hadoop: {configMapRef: {name: site}}`
	for name, spec := range map[string]string{"succeeded": streaming + full, "failed": jar, "running": wordCount, "pending": "program: {command: [a]}"} {
		o.create(name, spec)
	}
	o.create("suspended", jar+", suspend: true")
	o.ends(o.await("succeeded", "Starting", 1), success)
	o.ends(o.await("failed", "Starting", 1), report.Report{Outcome: report.Failed, Failure: &report.Cause{Reason: failure.InputMissing}})
	o.runs(o.await("running", "Starting", 1))
	before := []*v1alpha1.MapReduceJob{
		o.await("succeeded", "Succeeded", 1), o.await("failed", "InputMissing", 1), o.await("running", "Running", 1),
		o.await("pending", "Starting", 1), o.await("suspended", "Suspended", 0),
	}
	o.must(admin.Delete(t.Context(), o.pod(before[0])))

	// For a moment the released operator meets the new CRD, and a job with no placement.
	install(lifeboat.Root(t), true)
	o.create("between", jar)
	before = append(before, o.await("between", "Starting", 1))
	o.stop()

	s.must(s.tryApply(classManifest("default", "placement: Auto, conf: {c: d}, ttlSecondsAfterFinished: 0")))
	t.Setenv("LIFEBOAT_TEST_BIN", "")
	o = s.startOperator()
	o.eventually("a pass over each job", func() bool {
		return o.metric("controller_runtime_reconcile_total", `"mapreducejob"`) >= float64(len(before)) &&
			o.metric("workqueue_depth")+o.metric("controller_runtime_active_workers") == 0
	})
	for _, was := range before {
		is := o.await(was.Name, was.Status.Conditions[0].Reason, was.Status.Attempt)
		if is.Status.Run != was.Status.Run || is.Generation != was.Generation || is.Spec.Placement != was.Spec.Placement ||
			len(is.Status.Conditions) != len(was.Status.Conditions) {
			t.Errorf("%s was %+v\nand is %+v", was.Name, was, is)
		}
	}
	var pods corev1.PodList
	o.must(admin.List(t.Context(), &pods, client.InNamespace(o.namespace)))
	if len(pods.Items) != 4 || before[1].Spec.Placement != v1alpha1.PlacementLocal {
		t.Errorf("there are %d pods, and a stored job has the placement %q", len(pods.Items), before[1].Spec.Placement)
	}
	o.ends(before[2], success)
	o.await("running", "Succeeded", 1)
}
