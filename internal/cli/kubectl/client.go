// Package kubectl works with MapReduceJobs in a cluster, for the kubectl plugin.
package kubectl

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A Client reaches the jobs of one namespace.
type Client struct {
	objects client.Client
	pods    corev1client.PodInterface
}

// Connect returns a client for the cluster and namespace that kubeconfig selects.
func Connect(kubeconfig clientcmd.ClientConfig) (*Client, error) {
	config, err := kubeconfig.ClientConfig()
	if err != nil {
		return nil, failure.New(failure.InvalidJob, "no cluster to talk to: %w", err)
	}
	namespace, _, err := kubeconfig.Namespace()
	scheme := runtime.NewScheme()
	if err := errors.Join(err, v1alpha1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	objects, err := client.New(config, client.Options{Scheme: scheme, FieldOwner: "kubectl-lifeboat"})
	if err != nil {
		return nil, err
	}
	core, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	return &Client{client.NewNamespacedClient(objects, namespace), core.Pods(namespace)}, nil
}

// Get returns the job of that name.
func (c *Client) Get(ctx context.Context, name string) (*v1alpha1.MapReduceJob, error) {
	job := &v1alpha1.MapReduceJob{}
	return job, explain(c.objects.Get(ctx, client.ObjectKey{Name: name}, job))
}

// Names lists the jobs.
func (c *Client) Names(ctx context.Context) (names []string, err error) {
	var jobs metav1.PartialObjectMetadataList
	jobs.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.Kind + "List"))
	err = c.objects.List(ctx, &jobs)
	for _, job := range jobs.Items {
		names = append(names, job.Name)
	}
	return names, explain(err)
}

// Submit applies a job and the objects that it needs, which are then deleted
// with it. It overwrites no field that someone else manages.
func (c *Client) Submit(ctx context.Context, job *unstructured.Unstructured, needs []*unstructured.Unstructured) error {
	apply := func(object *unstructured.Unstructured, options ...client.ApplyOption) error {
		return explain(c.objects.Apply(ctx, client.ApplyConfigurationFromUnstructured(object), options...))
	}
	applyNeeds := func(owners ...metav1.OwnerReference) error {
		for _, need := range needs {
			need = need.DeepCopy()
			need.SetOwnerReferences(owners)
			if err := apply(need); err != nil {
				return fmt.Errorf("%s %s: %w", need.GetKind(), need.GetName(), err)
			}
		}
		return nil
	}
	// The needs must be there before the pod starts, so first make sure that
	// they will have an owner.
	if err := apply(job.DeepCopy(), client.DryRunAll); err != nil {
		return err
	}
	if err := applyNeeds(); err != nil {
		return err
	}
	job = job.DeepCopy()
	if err := apply(job); err != nil {
		return err
	}
	return applyNeeds(metav1.OwnerReference{APIVersion: job.GetAPIVersion(), Kind: job.GetKind(), Name: job.GetName(), UID: job.GetUID()})
}

// Rerun asks for the job's work to be done again.
func (c *Client) Rerun(ctx context.Context, job *v1alpha1.MapReduceJob) error {
	patch, err := json.Marshal(map[string]any{"spec": map[string]any{"rerun": time.Now().UTC()}})
	if err != nil {
		return err
	}
	return explain(c.objects.Patch(ctx, job, client.RawPatch(types.MergePatchType, patch)))
}

// explain gives a reason to the API errors that asking again cannot cure.
func explain(err error) error {
	switch {
	case meta.IsNoMatchError(err):
		return failure.New(failure.Unsupported, "Lifeboat is not installed in this cluster: %w", err)
	case apierrors.IsInvalid(err), apierrors.IsNotFound(err), apierrors.IsConflict(err):
		return failure.Default(failure.InvalidJob, err)
	case apierrors.IsForbidden(err):
		return failure.Default(failure.Forbidden, err)
	case apierrors.IsUnauthorized(err):
		return failure.Default(failure.LoginRefused, err)
	}
	return err
}
