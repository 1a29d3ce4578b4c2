package operator

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

func (s *sandbox) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: s.namespace, Name: name}
}

func (s *sandbox) create(name, spec string) {
	s.t.Helper()
	s.must(s.tryCreate(name, spec))
}

// edit merges spec, which is JSON, into the job's.
func (s *sandbox) edit(job *v1alpha1.MapReduceJob, spec string) {
	s.t.Helper()
	s.must(admin.Patch(s.t.Context(), job.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(`{"spec":`+spec+`}`))))
}

// await returns the job once its status is up to date and gives that reason.
func (s *sandbox) await(name, reason string, attempt int32) *v1alpha1.MapReduceJob {
	s.t.Helper()
	var job *v1alpha1.MapReduceJob
	s.eventually(fmt.Sprintf("attempt %d of job %s to be %s", attempt, name, reason), func() bool {
		job = &v1alpha1.MapReduceJob{}
		s.must(admin.Get(s.t.Context(), s.key(name), job))
		status := job.Status
		return status.ObservedGeneration == job.Generation && status.Attempt == attempt && status.Conditions[0].Reason == reason
	})
	return job
}

func message(job *v1alpha1.MapReduceJob) string {
	return meta.FindStatusCondition(job.Status.Conditions, v1alpha1.ConditionReady).Message
}

func (s *sandbox) pod(job *v1alpha1.MapReduceJob) *corev1.Pod {
	s.t.Helper()
	pod := &corev1.Pod{}
	s.must(admin.Get(s.t.Context(), s.key(job.Status.PodName), pod))
	return pod
}

func (s *sandbox) countPods() int {
	s.t.Helper()
	pods := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "PodList"}}
	s.must(admin.List(s.t.Context(), pods, client.InNamespace(s.namespace)))
	return len(pods.Items)
}

// kubelet sets the state of the job's pod.
func (s *sandbox) kubelet(job *v1alpha1.MapReduceJob, phase corev1.PodPhase, state corev1.ContainerState) {
	s.t.Helper()
	pod := s.pod(job)
	pod.Status.Phase = phase
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: v1alpha1.ContainerName, State: state}}
	s.must(admin.Status().Update(s.t.Context(), pod))
}

func (s *sandbox) runs(job *v1alpha1.MapReduceJob) {
	s.t.Helper()
	s.kubelet(job, corev1.PodRunning, corev1.ContainerState{Running: &corev1.ContainerStateRunning{}})
}

// ends stops the job's pod with r as its last words.
func (s *sandbox) ends(job *v1alpha1.MapReduceJob, r report.Report) {
	s.t.Helper()
	r.Version = report.Version
	phase, exit := corev1.PodSucceeded, &corev1.ContainerStateTerminated{StartedAt: metav1.Now(), Message: string(report.Encode(r))}
	if r.Outcome != report.Succeeded {
		phase, exit.ExitCode = corev1.PodFailed, 1
	}
	s.kubelet(job, phase, corev1.ContainerState{Terminated: exit})
}

var success = report.Report{Outcome: report.Succeeded}
