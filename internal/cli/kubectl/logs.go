package kubectl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// Logs writes the log of one attempt at job; 0 means the latest.
func (c *Client) Logs(ctx context.Context, job *v1alpha1.MapReduceJob, attempt int32, follow bool, out io.Writer) error {
	if job.Status.Attempt == 0 {
		return fmt.Errorf("%s has had no pod yet: %s", job.Name, headline(job))
	}
	if attempt == 0 {
		attempt = job.Status.Attempt
	}
	selector := labels.Set{v1alpha1.LabelJobUID: string(job.UID), v1alpha1.LabelAttempt: fmt.Sprint(attempt)}
	pods, err := c.pods.List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
	if err != nil {
		return explain(err)
	}
	if len(pods.Items) == 0 {
		return fmt.Errorf("attempt %d of %s has no pod, and so no log; the latest attempt is %d", attempt, job.Name, job.Status.Attempt)
	}
	return c.copyLog(ctx, pods.Items[0].Name, follow, out)
}

func (c *Client) copyLog(ctx context.Context, pod string, follow bool, out io.Writer) error {
	stream, err := c.pods.GetLogs(pod, &corev1.PodLogOptions{Container: v1alpha1.ContainerName, Follow: follow}).Stream(ctx)
	if err != nil {
		return explain(err)
	}
	defer stream.Close()
	for lines := bufio.NewReaderSize(stream, 64<<10); err == nil || errors.Is(err, bufio.ErrBufferFull); {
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
