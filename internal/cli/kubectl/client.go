// Package kubectl works with jobs and schedules in a cluster, for the kubectl plugin.
package kubectl

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// A Client reaches the jobs of one namespace.
type Client struct {
	namespace string
	objects   client.Client
	pods      corev1client.PodInterface
	// started is the job as Submit or Rerun left it, or nil.
	started *v1alpha1.MapReduceJob
}

// Connect returns a client for the cluster and namespace that kubeconfig selects.
func Connect(kubeconfig clientcmd.ClientConfig) (*Client, error) {
	config, err := kubeconfig.ClientConfig()
	if err != nil {
		return nil, failure.New(failure.InvalidJob, "no cluster to talk to: %w", err)
	}
	// Requests go one at a time, and the default of five a second would make a backfill take minutes.
	config.QPS = -1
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
	return &Client{namespace: namespace, objects: client.NewNamespacedClient(objects, namespace), pods: core.Pods(namespace)}, nil
}

// Get returns the job of that name.
func (c *Client) Get(ctx context.Context, name string) (*v1alpha1.MapReduceJob, error) {
	job := &v1alpha1.MapReduceJob{}
	return job, explain(c.objects.Get(ctx, client.ObjectKey{Name: name}, job))
}

// Names lists the objects of one of Lifeboat's kinds.
func (c *Client) Names(ctx context.Context, kind string) (names []string, err error) {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(kind + "List"))
	err = c.objects.List(ctx, &list)
	for _, object := range list.Items {
		names = append(names, object.Name)
	}
	return names, explain(err)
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
