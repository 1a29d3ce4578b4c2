//go:build long

package operator

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

const kueueConfig = `
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
webhook: {host: %q, port: %d, certDir: .}
metrics: {bindAddress: "0"}
health: {healthProbeBindAddress: "0"}
leaderElection: {leaderElect: false}
internalCertManagement: {enable: false}
integrations: {frameworks: [pod]}
`

// startKueue runs Kueue's own controller, with its webhooks for the pods of this sandbox.
func (s *sandbox) startKueue() {
	t := s.t
	home := strings.TrimSpace(lifeboat.Succeed(t, exec.Command(lifeboat.Root(t, "hack", "kueue"))).Stdout)
	_, err := envtest.InstallCRDs(server.Config, envtest.CRDInstallOptions{Paths: []string{filepath.Join(home, "bases")}, MaxTime: patience})
	s.must(err)
	hooks := &envtest.WebhookInstallOptions{Paths: []string{filepath.Join(home, "manifests.yaml")}, LocalServingHost: "127.0.0.1", MaxTime: patience}
	s.must(hooks.PrepWithoutInstalling())
	here := &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: s.namespace}}
	mutating, validating := hooks.MutatingWebhooks[0], hooks.ValidatingWebhooks[0]
	for i := range mutating.Webhooks {
		mutating.Webhooks[i].NamespaceSelector = here
	}
	for i := range validating.Webhooks {
		validating.Webhooks[i].NamespaceSelector = here
	}
	s.must(hooks.Install(server.Config))

	user, err := server.AddUser(envtest.User{Name: "kueue", Groups: []string{"system:masters"}}, nil)
	s.must(err)
	kubeconfig, err := user.KubeConfig()
	s.must(err)
	dir := hooks.LocalServingCertDir
	s.must(os.WriteFile(filepath.Join(dir, "kubeconfig"), kubeconfig, 0o600))
	s.must(os.WriteFile(filepath.Join(dir, "config"), fmt.Appendf(nil, kueueConfig, hooks.LocalServingHost, hooks.LocalServingPort), 0o600))
	cmd := exec.CommandContext(t.Context(), filepath.Join(home, "kueue"), "--config=config", "--kubeconfig=kubeconfig", "--feature-gates=VisibilityOnDemand=false")
	var output strings.Builder
	cmd.Dir, cmd.Stderr = dir, &output
	s.must(cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait()
		_ = hooks.Cleanup()
		if text := output.String(); t.Failed() {
			t.Logf("the end of Kueue's log:\n%s", text[max(len(text)-10000, 0):])
		}
	})
}

// The test plays the scheduler and the kubelet. Kueue, the operator and the API server are real.
func TestTenJobsShareAKueueQuotaForTwo(t *testing.T) {
	s := newSandbox(t)
	s.startKueue()
	const kueue = "{apiVersion: kueue.x-k8s.io/v1beta2, kind: %s, metadata: {name: night}, %s}"
	for _, object := range [][2]string{
		{"ResourceFlavor", "spec: {}"},
		{"WorkloadPriorityClass", "value: 100"},
		{"ClusterQueue", `spec: {namespaceSelector: {}, preemption: {withinClusterQueue: LowerPriority},
		 resourceGroups: [{coveredResources: [cpu], flavors: [{name: night, resources: [{name: cpu, nominalQuota: 2}]}]}]}`},
		{"LocalQueue", "spec: {clusterQueue: night}"},
	} {
		manifest := strings.ReplaceAll(fmt.Sprintf(kueue, object[0], object[1]), "\t", "")
		s.eventually("Kueue to accept a "+object[0], func() bool { return s.tryApply(manifest) == nil })
	}
	o := s.startOperator()
	o.must(o.tryApply(classManifest("default", "pod: {metadata: {labels: {kueue.x-k8s.io/queue-name: night}}, resources: {requests: {cpu: 1}}}")))

	// With no limit to spend, a preemption that cost anything would fail its job.
	const strict = wordCount + ", backoffLimit: 0, disruptionLimit: 0"
	start := func(job *v1alpha1.MapReduceJob) {
		o.must(admin.SubResource("binding").Create(t.Context(), o.pod(job), &corev1.Binding{Target: corev1.ObjectReference{Name: "node"}}))
		o.runs(job)
	}
	var running []*v1alpha1.MapReduceJob
	for i := range 9 {
		name := fmt.Sprint("job-", i)
		if i < 2 {
			o.create(name, strict)
			running = append(running, o.await(name, "Starting", 1))
			start(running[i])
		} else {
			o.create(name, strict)
			o.await(name, "Queued", 1)
		}
	}
	o.edit(o.await("job-2", "Queued", 1), `{"ttlSecondsAfterFinished": 86400}`)
	o.await("job-2", "Queued", 1)

	// A waiter stays outside the full queue. Its job is then urgent enough to preempt another.
	o.must(o.tryApply(strings.Replace(jobManifest("urgent", strict+", waitFor: {paths: [/a]}"), "urgent}", "urgent, labels: {kueue.x-k8s.io/priority-class: night}}", 1)))
	waiter := o.await("urgent", "Starting", 0)
	waiter.Status.PodName = waiter.Status.WaitFor.PodName
	o.ends(waiter, success)
	var victim *v1alpha1.MapReduceJob
	o.eventually("a preemption", func() bool {
		i := slices.IndexFunc(running, func(job *v1alpha1.MapReduceJob) bool { return o.pod(job).DeletionTimestamp != nil })
		if i >= 0 {
			victim = running[i]
		}
		return i >= 0
	})
	o.ends(victim, report.Report{Outcome: report.Failed, Failure: &report.Cause{Reason: failure.Interrupted}})
	o.await(victim.Name, "Queued", 2)

	var jobs v1alpha1.MapReduceJobList
	ended := map[string]bool{victim.Status.PodName: true}
	o.eventually("all jobs to finish", func() bool {
		var pods corev1.PodList
		o.must(admin.List(t.Context(), &pods, client.InNamespace(o.namespace), client.HasLabels{v1alpha1.LabelAttempt}))
		admitted := slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return len(pod.Spec.SchedulingGates) > 0 || ended[pod.Name] })
		if len(admitted) > 2 {
			t.Fatalf("%d pods are admitted at once", len(admitted))
		}
		for _, pod := range admitted {
			o.ends(&v1alpha1.MapReduceJob{Status: v1alpha1.MapReduceJobStatus{PodName: pod.Name}}, success)
			ended[pod.Name] = true
		}
		o.must(admin.List(t.Context(), &jobs, client.InNamespace(o.namespace)))
		return !slices.ContainsFunc(jobs.Items, func(job v1alpha1.MapReduceJob) bool { return job.Status.CompletionTime == nil })
	})
	for _, job := range jobs.Items {
		status, attempts := job.Status, int32(1)
		if job.Name == victim.Name {
			attempts = 2
			t.Logf("%s: %+v", job.Name, status.LastFailure)
		}
		if status.Phase != v1alpha1.PhaseSucceeded || status.Attempt != attempts || status.Failures+status.Disruptions != 0 {
			t.Errorf("%s: %+v", job.Name, status)
		}
	}
	if len(jobs.Items) != 10 {
		t.Errorf("there are %d jobs", len(jobs.Items))
	}
}
