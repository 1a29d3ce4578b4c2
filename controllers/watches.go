package controllers

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// addJobController has mgr run jobs, and keep the status of their classes.
func addJobController(ctx context.Context, mgr manager.Manager, options Options, metrics *metrics) error {
	// An index starts its informer, so a replica that is not the leader fills its cache too, and can take over at once.
	indexer := mgr.GetFieldIndexer()
	err := cmp.Or(
		indexer.IndexField(ctx, &v1alpha1.MapReduceJob{}, byClass, classOfUnfinished),
		indexer.IndexField(ctx, &corev1.Pod{}, byJobUID, func(pod client.Object) []string { return []string{pod.GetLabels()[v1alpha1.LabelJobUID]} }),
	)
	if err == nil {
		_, err = mgr.GetCache().GetInformer(ctx, &v1alpha1.MapReduceClass{})
	}
	fetch := fetchDirectly()
	if err == nil && options.ProxyProgress {
		fetch, err = fetchByProxy(mgr.GetConfig())
	}
	if err != nil {
		return err
	}
	r := &reconciler{
		client:             mgr.GetClient(),
		uncached:           mgr.GetAPIReader(),
		events:             mgr.GetEventRecorder("lifeboat-operator"),
		clock:              clock.RealClock{},
		images:             images{executor: options.ExecutorImage, hadoop: cmp.Or(options.HadoopImage, options.ExecutorImage)},
		clusterAssignsUser: options.ClusterAssignsUser,
		poller:             newPoller(ctx, fetch),
		refusals:           newRefusals(),
		metrics:            metrics,
	}
	if err := builder.ControllerManagedBy(mgr).For(&v1alpha1.MapReduceClass{}).Complete(classReconciler{mgr.GetClient()}); err != nil {
		return err
	}
	return builder.ControllerManagedBy(mgr).
		For(&v1alpha1.MapReduceJob{}).
		Owns(&corev1.Pod{}, builder.WithPredicates(r.noteDepartures())).
		Watches(&v1alpha1.MapReduceClass{}, handler.EnqueueRequestsFromMapFunc(r.jobsOfClass), builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		WatchesRawSource(source.Kind(mgr.GetCache(), &corev1.ResourceQuota{}, r.wakeForQuota())).
		WatchesRawSource(source.Channel(r.poller.changed, &handler.EnqueueRequestForObject{})).
		WithOptions(controller.Options{MaxConcurrentReconciles: workers}).
		Complete(r)
}

// noteDepartures keeps the last state of a deleted pod for its job's next pass. The pod may
// be gone by then, and with it its last report and the reason for which it was stopped.
func (r *reconciler) noteDepartures() predicate.Funcs {
	note := func(pod client.Object) bool {
		if owner := metav1.GetControllerOf(pod); owner != nil && pod.GetDeletionTimestamp() != nil {
			key := types.NamespacedName{Namespace: pod.GetNamespace(), Name: owner.Name}
			if other := r.departure(key); other == nil || !other.CreationTimestamp.After(pod.GetCreationTimestamp().Time) {
				r.departed.Store(key, pod)
			}
		}
		return true
	}
	return predicate.Funcs{
		UpdateFunc: func(e event.UpdateEvent) bool { return note(e.ObjectNew) },
		DeleteFunc: func(e event.DeleteEvent) bool { return note(e.Object) },
	}
}

func (r *reconciler) departure(job types.NamespacedName) *corev1.Pod {
	stored, _ := r.departed.Load(job)
	pod, _ := stored.(*corev1.Pod)
	return pod
}

func (r *reconciler) wakeForQuota() handler.TypedEventHandler[*corev1.ResourceQuota, reconcile.Request] {
	type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]
	wake := func(q queue, jobs []types.NamespacedName) {
		for _, job := range jobs {
			q.Add(reconcile.Request{NamespacedName: job})
		}
	}
	return handler.TypedFuncs[*corev1.ResourceQuota, reconcile.Request]{
		CreateFunc: func(_ context.Context, e event.TypedCreateEvent[*corev1.ResourceQuota], q queue) {
			wake(q, r.refusals.quotaChanged(e.Object, r.clock.Now()))
		},
		UpdateFunc: func(_ context.Context, e event.TypedUpdateEvent[*corev1.ResourceQuota], q queue) {
			wake(q, r.refusals.quotaChanged(e.ObjectNew, r.clock.Now()))
		},
		DeleteFunc: func(_ context.Context, e event.TypedDeleteEvent[*corev1.ResourceQuota], q queue) {
			wake(q, r.refusals.quotaDeleted(client.ObjectKeyFromObject(e.Object)))
		},
	}
}
