package kubectl

import (
	"context"
	"fmt"
	"io"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/history"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec/schedule"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// bareJob returns a job that has only a name and, unless uri is empty, a history.
func (c *Client) bareJob(name, uri string) *v1alpha1.MapReduceJob {
	job := &v1alpha1.MapReduceJob{ObjectMeta: metav1.ObjectMeta{Namespace: c.namespace, Name: name}}
	if uri != "" {
		job.Spec.History = &v1alpha1.History{URI: uri}
	}
	return job
}

// formerHistory works out where a deleted job kept its history, from the schedule
// that made it and from its class. It returns "" if neither names a place.
func (c *Client) formerHistory(ctx context.Context, name string) (string, error) {
	job, err := c.formerJob(ctx, name)
	if err != nil {
		return "", err
	}
	if job.Spec.History == nil {
		class := &v1alpha1.MapReduceClass{}
		if err := c.objects.Get(ctx, client.ObjectKey{Name: jobspec.ClassName(&job.Spec)}, class); err != nil && !apierrors.IsNotFound(err) {
			return "", explain(err)
		}
		job.Spec.History = class.Spec.History
	}
	return jobspec.HistoryFolder(job), nil
}

// formerJob returns the job of that name that a schedule would make, or else a bare one.
func (c *Client) formerJob(ctx context.Context, name string) (*v1alpha1.MapReduceJob, error) {
	var schedules v1alpha1.MapReduceScheduleList
	if err := c.objects.List(ctx, &schedules); err != nil {
		return nil, explain(err)
	}
	job := c.bareJob(name, "")
	for _, resource := range schedules.Items {
		job.Labels = map[string]string{v1alpha1.LabelSchedule: resource.Name}
		if at, ours := schedule.TimeOf(job, &resource); ours {
			s, err := schedule.Parse(&resource)
			if err != nil {
				return nil, err
			}
			return s.Job(at)
		}
	}
	return job, nil
}

// copyHistory reads an attempt's log with this machine's site files and credentials.
func copyHistory(ctx context.Context, folder, run string, attempt int32, out io.Writer) error {
	site, _, err := cmdline.Parse(nil)
	var s *settings.Settings
	if err == nil {
		s, err = settings.Read(site)
	}
	if err == nil {
		err = history.Read(ctx, s, folder, run, int(attempt), out)
	}
	if err != nil {
		return fmt.Errorf("read the history in %s from this machine: %w", folder, err)
	}
	return nil
}
