package kubectl

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Submit applies a job and the objects that it needs, which are then deleted
// with it. It overwrites no field that someone else manages, and no unfinished
// job that does other work. Follow then reports on this run alone.
func (c *Client) Submit(ctx context.Context, manifest *unstructured.Unstructured, needs []*unstructured.Unstructured) error {
	applyNeeds := func(owners ...metav1.OwnerReference) error {
		for _, need := range needs {
			need = need.DeepCopy()
			need.SetOwnerReferences(owners)
			if err := c.objects.Apply(ctx, client.ApplyConfigurationFromUnstructured(need)); err != nil {
				return fmt.Errorf("%s %s: %w", need.GetKind(), need.GetName(), explain(err))
			}
		}
		return nil
	}
	// The needs must be there before the pod starts, so first make sure that
	// they will have an owner.
	job, err := c.applyJob(ctx, manifest, client.DryRunAll)
	if err != nil {
		return err
	}
	needsRerun, err := c.compareWithNamesake(ctx, job, needs)
	if err != nil {
		return err
	}
	if err := applyNeeds(); err != nil {
		return err
	}
	if job, err = c.applyJob(ctx, manifest); err != nil {
		return err
	}
	c.started = job
	// The edit has already started a failed job again.
	if needsRerun && (job.Status.Phase == v1alpha1.PhaseSucceeded || observed(job)) {
		if err := c.Rerun(ctx, job); err != nil {
			return err
		}
	}
	return applyNeeds(metav1.OwnerReference{APIVersion: manifest.GetAPIVersion(), Kind: manifest.GetKind(), Name: job.Name, UID: job.UID})
}

func (c *Client) applyJob(ctx context.Context, manifest *unstructured.Unstructured, options ...client.ApplyOption) (*v1alpha1.MapReduceJob, error) {
	manifest, job := manifest.DeepCopy(), &v1alpha1.MapReduceJob{}
	if err := c.objects.Apply(ctx, client.ApplyConfigurationFromUnstructured(manifest), options...); err != nil {
		return nil, explain(err)
	}
	return job, runtime.DefaultUnstructuredConverter.FromUnstructured(manifest.Object, job)
}

// compareWithNamesake refuses a job whose name belongs to other, unfinished work.
// needsRerun is true if that work has finished, and differs only in what the
// operator does not count as new work, such as a script's text or a variable.
func (c *Client) compareWithNamesake(ctx context.Context, job *v1alpha1.MapReduceJob, needs []*unstructured.Unstructured) (needsRerun bool, err error) {
	namesake, err := c.Get(ctx, job.Name)
	if err != nil {
		return false, client.IgnoreNotFound(err)
	}
	sameRun := jobspec.RunID(job) == jobspec.RunID(namesake)
	sameWork := sameRun && equality.Semantic.DeepEqual(job.Spec.Pod.Env, namesake.Spec.Pod.Env)
	for _, need := range needs {
		if need.GetKind() != "ConfigMap" || !sameWork {
			continue
		}
		stored := &unstructured.Unstructured{}
		stored.SetGroupVersionKind(need.GroupVersionKind())
		if err := c.objects.Get(ctx, client.ObjectKey{Name: need.GetName()}, stored); client.IgnoreNotFound(err) != nil {
			return false, explain(err)
		}
		sameWork = equality.Semantic.DeepEqual(need.Object["data"], stored.Object["data"]) &&
			equality.Semantic.DeepEqual(need.Object["binaryData"], stored.Object["binaryData"])
	}
	if !sameWork && !finished(namesake) {
		return false, failure.New(failure.InvalidJob,
			"%s names an unfinished job that does other work: wait for it, delete it, or choose another --name", job.Name)
	}
	return sameRun && !sameWork, nil
}

func finished(job *v1alpha1.MapReduceJob) bool {
	return observed(job) && meta.IsStatusConditionTrue(job.Status.Conditions, v1alpha1.ConditionFinished)
}

// Rerun asks for the job's work to be done again. Follow then reports on that run alone.
func (c *Client) Rerun(ctx context.Context, job *v1alpha1.MapReduceJob) error {
	patch, err := json.Marshal(map[string]any{"spec": map[string]any{"rerun": time.Now().UTC()}})
	if err != nil {
		return err
	}
	c.started = job
	return explain(c.objects.Patch(ctx, job, client.RawPatch(types.MergePatchType, patch)))
}
