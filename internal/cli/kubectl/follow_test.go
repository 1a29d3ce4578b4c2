package kubectl

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// answers injects what an API server says to each poll: a job or an error. The
// last answer repeats. test/e2e follows real jobs.
type answers struct {
	client.Client
	next []any
}

func (a *answers) Get(_ context.Context, _ client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	answer := a.next[0]
	if len(a.next) > 1 {
		a.next = a.next[1:]
	}
	if err, ok := answer.(error); ok {
		return err
	}
	answer.(*v1alpha1.MapReduceJob).DeepCopyInto(into.(*v1alpha1.MapReduceJob))
	return nil
}

func jobIn(phase v1alpha1.Phase, reason string, conditions ...string) *v1alpha1.MapReduceJob {
	job := &v1alpha1.MapReduceJob{ObjectMeta: metav1.ObjectMeta{Name: "j", UID: "1"}, Status: v1alpha1.MapReduceJobStatus{Phase: phase}}
	for _, kind := range conditions {
		job.Status.Conditions = append(job.Status.Conditions, metav1.Condition{Type: kind, Status: "True", Reason: reason, Message: "why\x1b[2J"})
	}
	return job
}

func TestFollow(t *testing.T) {
	running, succeeded := jobIn(v1alpha1.PhaseRunning, "HDFSSafeMode", v1alpha1.ConditionWaiting), jobIn(v1alpha1.PhaseSucceeded, "", v1alpha1.ConditionFinished)
	failed := jobIn(v1alpha1.PhaseFailed, "InputMissing", v1alpha1.ConditionFinished, v1alpha1.ConditionFailed)
	stale, namesake, down := succeeded.DeepCopy(), succeeded.DeepCopy(), errors.New("connection refused")
	stale.Generation, namesake.UID = 2, "2"
	for name, c := range map[string]struct {
		answers []any
		reason  failure.Reason
		says    string
	}{
		"a short outage":           {[]any{running, down, down, succeeded}, "", "(HDFSSafeMode): why\ufffd[2J\nj: Cannot reach the cluster; still trying.\nj: Succeeded\n"},
		"a long outage":            {[]any{running, down}, failure.Unknown, "may still be running"},
		"the previous run's end":   {[]any{stale, failed}, failure.InputMissing, "Waiting for the operator"},
		"another job of that name": {[]any{running, namesake}, failure.Unknown, "was deleted"},
		"an expired login":         {[]any{running, apierrors.NewUnauthorized("expired")}, failure.LoginRefused, "expired"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var out strings.Builder
				var reason failure.Reason
				if err := (&Client{objects: &answers{next: c.answers}}).Follow(t.Context(), "j", &out); err != nil {
					reason = failure.ReasonOf(err)
					out.WriteString(err.Error())
				}
				if reason != c.reason || !strings.Contains(out.String(), c.says) {
					t.Errorf("reason %q, after:\n%s", reason, &out)
				}
			})
		})
	}
}

func TestDescribeKeepsAPodsTextFromTheTerminal(t *testing.T) {
	job := jobIn(v1alpha1.PhaseRunning, "Running", v1alpha1.ConditionReady)
	job.Status.FallbackReason = "rm:8032\n\t\tFake=1"
	if got := Describe(job, time.Now()); strings.Contains(got, "\x1b") || !strings.Contains(got, "rm:8032\n| \t\tFake=1") {
		t.Error(got)
	}
}
