package schedule

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// TriggeredJob returns the job for a time that a person asks for. It is suspended
// until the operator has room for it, so a long backfill keeps to the schedule's
// concurrency and needs no client to stay connected.
func (s *Schedule) TriggeredJob(at time.Time) (*v1alpha1.MapReduceJob, error) {
	job, err := s.Job(at)
	if err != nil {
		return nil, err
	}
	state := v1alpha1.TriggeredWaiting
	if job.Spec.Suspend {
		// The template suspends its jobs, and the operator must leave that as it is.
		state = v1alpha1.TriggeredReleased
	}
	metav1.SetMetaDataAnnotation(&job.ObjectMeta, v1alpha1.AnnotationTriggered, state)
	job.Spec.Suspend = true
	return job, nil
}

// WaitsForTurn reports whether a job is suspended only because it was triggered.
// One that a person has started out of turn, and then suspended, is not.
func WaitsForTurn(job *v1alpha1.MapReduceJob) bool {
	return job.Annotations[v1alpha1.AnnotationTriggered] == v1alpha1.TriggeredWaiting && job.Spec.Suspend && job.Status.Attempt == 0
}

// Release gives a triggered job its turn.
func Release(job *v1alpha1.MapReduceJob) {
	metav1.SetMetaDataAnnotation(&job.ObjectMeta, v1alpha1.AnnotationTriggered, v1alpha1.TriggeredReleased)
	job.Spec.Suspend = false
}
