package kubectl

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// LogOptions say which log to read.
type LogOptions struct {
	// Attempt is its number; 0 means the latest.
	Attempt int32
	// Follow keeps reading until the attempt ends.
	Follow bool
	// History is a history.uri to use in place of the job's.
	History string
}

// Logs writes the log of one attempt at a job: from its pod, or from the job's
// history if the pod, its node or the job itself is gone.
func (c *Client) Logs(ctx context.Context, name string, options LogOptions, out io.Writer) error {
	folder := jobspec.HistoryFolder(c.bareJob(name, options.History))
	job, err := c.Get(ctx, name)
	if apierrors.IsNotFound(err) {
		var lookup error
		if folder == "" {
			folder, lookup = c.formerHistory(ctx, name)
		}
		if folder == "" {
			return errors.Join(fmt.Errorf("%w; if it kept a history, give its history.uri as --history", err), lookup)
		}
		if err := copyHistory(ctx, folder, "", options.Attempt, out); err != nil {
			return fmt.Errorf("there is no job %s, and Lifeboat cannot %w", name, err)
		}
		return nil
	} else if err != nil {
		return err
	}

	log, err := c.openAttemptLog(ctx, job, options)
	if err == nil {
		return copyLines(log, out)
	}
	if folder = cmp.Or(folder, job.Status.HistoryURI); folder == "" {
		return err
	}
	if historyErr := copyHistory(ctx, folder, job.Status.Run, cmp.Or(options.Attempt, job.Status.Attempt), out); historyErr != nil {
		return errors.Join(err, historyErr)
	}
	return nil
}

func (c *Client) openAttemptLog(ctx context.Context, job *v1alpha1.MapReduceJob, options LogOptions) (io.ReadCloser, error) {
	// The pod that waits for paths is no attempt, but it is what the job is doing now.
	if wait := job.Status.WaitFor; options.Attempt == 0 && wait != nil && wait.PodName != "" {
		return c.openLog(ctx, wait.PodName, options.Follow)
	}
	if job.Status.Attempt == 0 {
		return nil, fmt.Errorf("%s has had no pod yet: %s", job.Name, headline(job))
	}
	attempt := cmp.Or(options.Attempt, job.Status.Attempt)
	selector := labels.Set{v1alpha1.LabelJobUID: string(job.UID), v1alpha1.LabelAttempt: fmt.Sprint(attempt)}
	pods, err := c.pods.List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
	if err != nil {
		return nil, explain(err)
	}
	if len(pods.Items) == 0 {
		return nil, fmt.Errorf("attempt %d of %s has no pod; the latest attempt is %d", attempt, job.Name, job.Status.Attempt)
	}
	return c.openLog(ctx, pods.Items[0].Name, options.Follow)
}

func (c *Client) openLog(ctx context.Context, pod string, follow bool) (io.ReadCloser, error) {
	log, err := c.pods.GetLogs(pod, &corev1.PodLogOptions{Container: v1alpha1.ContainerName, Follow: follow}).Stream(ctx)
	return log, explain(err)
}

// copyLines copies a log without its control characters, and closes it.
func copyLines(log io.ReadCloser, out io.Writer) (err error) {
	defer log.Close()
	for lines := bufio.NewReaderSize(log, 64<<10); err == nil || errors.Is(err, bufio.ErrBufferFull); {
		var line []byte
		line, err = lines.ReadSlice('\n')
		if _, err := io.WriteString(out, report.Printable(string(line))); err != nil {
			return err
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
