package controllers

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// addJobController has mgr run jobs.
func addJobController(ctx context.Context, mgr manager.Manager, options Options, metrics *metrics) error {
	// A replica that is not the leader fills its cache too, so that it can take over at once.
	if _, err := mgr.GetCache().GetInformer(ctx, &v1alpha1.MapReduceJob{}); err != nil {
		return err
	}
	err := mgr.GetFieldIndexer().IndexField(ctx, &corev1.Pod{}, byJobUID, func(pod client.Object) []string {
		return []string{pod.GetLabels()[v1alpha1.LabelJobUID]}
	})
	if err != nil {
		return err
	}
	fetch := fetchDirectly()
	if options.ProxyProgress {
		if fetch, err = fetchByProxy(mgr.GetConfig()); err != nil {
			return err
		}
	}
	r := &reconciler{
		client:             mgr.GetClient(),
		uncached:           mgr.GetAPIReader(),
		events:             mgr.GetEventRecorder("lifeboat-operator"),
		clock:              clock.RealClock{},
		images:             images{executor: options.ExecutorImage, hadoop: cmp.Or(options.HadoopImage, options.ExecutorImage)},
		clusterAssignsUser: options.ClusterAssignsUser,
		poller:             newPoller(ctx, fetch),
		metrics:            metrics,
	}
	return builder.ControllerManagedBy(mgr).
		For(&v1alpha1.MapReduceJob{}).
		Owns(&corev1.Pod{}).
		WatchesRawSource(source.Channel(r.poller.changed, &handler.EnqueueRequestForObject{})).
		WithOptions(controller.Options{MaxConcurrentReconciles: workers}).
		Complete(r)
}
