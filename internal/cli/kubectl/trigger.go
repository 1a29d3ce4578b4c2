package kubectl

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Schedule returns the schedule of that name.
func (c *Client) Schedule(ctx context.Context, name string) (*v1alpha1.MapReduceSchedule, error) {
	resource := &v1alpha1.MapReduceSchedule{}
	return resource, explain(c.objects.Get(ctx, client.ObjectKey{Name: name}, resource))
}

// Trigger creates a schedule's job for a time, unless that time has one.
func (c *Client) Trigger(ctx context.Context, s *schedule.Schedule, at time.Time) (name string, created bool, err error) {
	job, err := s.TriggeredJob(at)
	if err != nil {
		return "", false, failure.Default(failure.InvalidJob, err)
	}
	if err := c.objects.Create(ctx, job); err != nil {
		if apierrors.IsAlreadyExists(err) {
			return job.Name, false, nil
		}
		return "", false, explain(err)
	}
	return job.Name, true, nil
}
