//go:build e2e

package e2e

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// jobManifest wraps the lines of a spec, which are indented by two spaces.
func jobManifest(name, spec string) string {
	return fmt.Sprintf("apiVersion: lifeboat.dev/v1alpha1\nkind: MapReduceJob\nmetadata: {name: %s}\nspec:\n%s\n", name, spec)
}

// submit applies a job. spec is a format for the lines below "spec:".
func (s *sandbox) submit(name, spec string, args ...any) {
	s.t.Helper()
	s.apply(jobManifest(name, fmt.Sprintf(spec, args...)))
}

// await returns the job once its status is up to date and satisfies done. A job
// that finishes without doing so fails the test at once.
func (s *sandbox) await(name, what string, done func(*v1alpha1.MapReduceJob) bool) *v1alpha1.MapReduceJob {
	s.t.Helper()
	var job *v1alpha1.MapReduceJob
	s.eventually(fmt.Sprintf("job %s: %s", name, what), func() bool {
		job = &v1alpha1.MapReduceJob{}
		if !s.get(name, job) || job.Status.ObservedGeneration != job.Generation {
			return false
		}
		reached := done(job)
		if !reached && meta.IsStatusConditionTrue(job.Status.Conditions, v1alpha1.ConditionFinished) {
			reason, message := verdict(job)
			s.t.Fatalf("job %s: want %s, but it has finished: %s: %s", name, what, reason, message)
		}
		return reached
	})
	return job
}

func (s *sandbox) reaches(name string, phase v1alpha1.Phase) *v1alpha1.MapReduceJob {
	s.t.Helper()
	return s.await(name, "phase "+string(phase), func(job *v1alpha1.MapReduceJob) bool { return job.Status.Phase == phase })
}

func (s *sandbox) succeeds(name string) *v1alpha1.MapReduceJob {
	s.t.Helper()
	return s.reaches(name, v1alpha1.PhaseSucceeded)
}

// verdict returns the reason and message of the job's Ready condition.
func verdict(job *v1alpha1.MapReduceJob) (reason, message string) {
	if ready := meta.FindStatusCondition(job.Status.Conditions, v1alpha1.ConditionReady); ready != nil {
		return ready.Reason, ready.Message
	}
	return "", ""
}

func (s *sandbox) pods(job *v1alpha1.MapReduceJob) []corev1.Pod {
	s.t.Helper()
	var pods corev1.PodList
	s.must(s.client.List(s.t.Context(), &pods, client.InNamespace(s.namespace), client.MatchingLabels{v1alpha1.LabelJobUID: string(job.UID)}))
	return pods.Items
}
