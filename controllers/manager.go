// Package controllers runs each MapReduceJob as one pod for each attempt, and
// creates the jobs of each MapReduceSchedule.
//
// A pass over a job has three parts: decide, in lifecycle.go, does no I/O; the
// reconciler then creates at most one pod, and writes status at most once. A pass
// over a schedule is divided in the same way, with its rules in schedule_pass.go.
package controllers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"unique"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// workers is how many jobs, and how many schedules, are handled at once. A pass mostly waits for the API server.
const workers = 16

// Options configure the operator.
type Options struct {
	// ExecutorImage holds the lifeboat binary at /usr/local/bin/lifeboat.
	ExecutorImage string
	// HadoopImage holds Java, Hadoop and Python too. Empty means ExecutorImage.
	HadoopImage string
	// Namespace is the only namespace to serve. Empty means all.
	Namespace string
	// LeaseNamespace holds the lease for leader election. Empty means no election.
	LeaseNamespace string
	// MetricsAddress and HealthAddress are where to listen. Empty means not at all.
	MetricsAddress, HealthAddress string
	// ClusterAssignsUser gives pods no default user or group, as OpenShift requires.
	ClusterAssignsUser bool
	// ProxyProgress reads progress through the API server, for an operator that
	// is not on the pods' network.
	ProxyProgress bool
}

// Run runs the operator until ctx ends or it loses its lease. The process must
// then exit, since another operator may take over at once.
func Run(ctx context.Context, config *rest.Config, options Options) error {
	// The API server's own flow control does better than a fixed rate.
	config = rest.CopyConfig(config)
	config.QPS = -1

	mgr, err := manager.New(config, managerOptions(options))
	if err != nil {
		return explainStart(err)
	}
	if err := addControllers(ctx, mgr, options); err != nil {
		return explainStart(err)
	}
	if err := mgr.AddHealthzCheck("ping", healthz.Ping); err != nil {
		return err
	}
	if err := mgr.AddReadyzCheck("cache", cacheIsFilled(mgr.GetCache())); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func managerOptions(options Options) manager.Options {
	// Caching all of a cluster's pods could take more memory than we have.
	ours, err := labels.Parse(v1alpha1.LabelJobUID)
	utilruntime.Must(err)
	caching := cache.Options{
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Pod{}:            {Label: ours, Transform: trimPod},
			&v1alpha1.MapReduceJob{}: {Transform: trimJob},
		},
		DefaultTransform:            cache.TransformStripManagedFields(),
		ReaderFailOnMissingInformer: true,
	}
	if options.Namespace != "" {
		caching.DefaultNamespaces = map[string]cache.Config{options.Namespace: {}}
	}
	const off = "0"
	return manager.Options{
		Scheme:                        newScheme(),
		Cache:                         caching,
		Metrics:                       metricsserver.Options{BindAddress: cmp.Or(options.MetricsAddress, off)},
		HealthProbeBindAddress:        options.HealthAddress,
		LeaderElection:                options.LeaseNamespace != "",
		LeaderElectionNamespace:       options.LeaseNamespace,
		LeaderElectionID:              "lifeboat-operator",
		LeaderElectionReleaseOnCancel: true,
	}
}

// trimPod keeps of a pod's spec only what the controller reads. Finished pods
// stay for their logs, so at a large site they are most of the cache.
func trimPod(object any) (any, error) {
	pod, ok := object.(*corev1.Pod)
	if !ok {
		return object, nil
	}
	pod.ManagedFields = nil
	pod.Spec = corev1.PodSpec{NodeName: pod.Spec.NodeName, SchedulingGates: pod.Spec.SchedulingGates, Containers: pod.Spec.Containers}
	if pod.Status.Phase == corev1.PodSucceeded {
		pod.Spec.Containers = nil // They are read only to explain a failure.
	}
	shareKeys(pod.Labels)
	shareKeys(pod.Annotations)
	for i, c := range pod.Spec.Containers {
		pod.Spec.Containers[i] = corev1.Container{Name: c.Name, Command: c.Command, Resources: corev1.ResourceRequirements{Limits: c.Resources.Limits}}
	}
	for _, statuses := range [][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses} {
		for i := range statuses {
			statuses[i].Resources, statuses[i].AllocatedResources, statuses[i].VolumeMounts = nil, nil, nil
		}
	}
	return pod, nil
}

// trimJob makes a job smaller. It drops nothing of status, which is written back whole.
func trimJob(object any) (any, error) {
	job, ok := object.(*v1alpha1.MapReduceJob)
	if !ok {
		return object, nil
	}
	job.ManagedFields = nil
	delete(job.Annotations, corev1.LastAppliedConfigAnnotation)
	for _, group := range job.Status.Counters {
		shareKeys(group)
	}
	for i := range job.Status.Conditions {
		c := &job.Status.Conditions[i]
		c.Type, c.Reason, c.Message = shared(c.Type), shared(c.Reason), shared(c.Message)
	}
	return job, nil
}

// shared returns a copy of text that equal texts use too.
func shared(text string) string { return unique.Make(text).Value() }

// shareKeys relies on an assignment replacing the stored key as well as its value.
func shareKeys[V any](values map[string]V) {
	for key, value := range values {
		values[shared(key)] = value
	}
}

func newScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(corev1.AddToScheme(scheme))
	utilruntime.Must(v1alpha1.AddToScheme(scheme))
	return scheme
}

func addControllers(ctx context.Context, mgr manager.Manager, options Options) error {
	metrics := newMetrics(mgr.GetCache(), mgr.Elected())
	if err := ctrlmetrics.Registry.Register(metrics); err != nil {
		return err
	}
	if err := addJobController(ctx, mgr, options, metrics); err != nil {
		return err
	}
	return addScheduleController(ctx, mgr)
}

func cacheIsFilled(c cache.Cache) healthz.Checker {
	return func(request *http.Request) error {
		if !c.WaitForCacheSync(request.Context()) {
			return errors.New("jobs and pods are not listed yet")
		}
		return nil
	}
}

func explainStart(err error) error {
	if meta.IsNoMatchError(err) {
		return fmt.Errorf("the cluster lacks one of the CRDs, which are in config/crd: %w", err)
	}
	return fmt.Errorf("start the operator: %w", err)
}
