package controllers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// byJobUID indexes the cached pods.
const byJobUID = "jobUID"

// lookAgain is how often to look at what no watch reports: a pod that has lost
// our label, or whose volumes do not mount.
const lookAgain = 5 * time.Second

type reconciler struct {
	client   client.Client
	uncached client.Reader
	events   events.EventRecorder
	clock    clock.PassiveClock
	images   images
	poller   *poller
	refusals *refusals
	metrics  *metrics
	// clusterAssignsUser is Options.ClusterAssignsUser.
	clusterAssignsUser bool
	// replaced holds, by job, the resource version that our last write replaced.
	replaced sync.Map
	// departed holds, by job, the last state of its latest deleted pod.
	departed sync.Map
}

// Reconcile makes one pass over one job.
func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	job := &v1alpha1.MapReduceJob{}
	if err := r.client.Get(ctx, request.NamespacedName, job); err != nil || job.DeletionTimestamp != nil {
		// Owner references take the pods away.
		r.poller.follow(request.NamespacedName, nil, report.NoSuccessor)
		r.replaced.Delete(request.NamespacedName)
		r.departed.Delete(request.NamespacedName)
		r.refusals.forget(request.NamespacedName)
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if version, _ := r.replaced.Load(request.NamespacedName); version == job.ResourceVersion {
		// The cache has not seen our last write yet. When it does, it starts another pass.
		return reconcile.Result{}, nil
	}
	seen, err := r.observe(ctx, job)
	if err != nil {
		return reconcile.Result{}, err
	}
	next := decide(job, seen)
	if !next.wantsPod && !next.wantsWaiter {
		r.refusals.forget(request.NamespacedName)
	} else if err := r.createPod(ctx, next); errors.Is(err, errClassNotCached) {
		return reconcile.Result{RequeueAfter: lookAgain}, nil
	}
	r.poller.follow(request.NamespacedName, next.polled, r.successorWord(ctx, next))

	if equality.Semantic.DeepEqual(job.Status, next.status) {
		err = r.cleanUp(ctx, next)
	} else {
		err = r.save(ctx, job, next.status)
	}
	if err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: next.wakeAfter}, nil
}

func (r *reconciler) observe(ctx context.Context, job *v1alpha1.MapReduceJob) (seen observation, err error) {
	key := client.ObjectKeyFromObject(job)
	seen.now = r.clock.Now()
	if seen.class, err = readClass(ctx, r.client, job); err != nil {
		return seen, err
	}
	var list corev1.PodList
	if err := r.client.List(ctx, &list, client.InNamespace(job.Namespace), client.MatchingFields{byJobUID: string(job.UID)}); err != nil {
		return seen, fmt.Errorf("list pods: %w", err)
	}
	for i := range list.Items {
		if pod := &list.Items[i]; isPodOf(pod, job) {
			seen.pods = append(seen.pods, pod)
		}
	}

	name := job.Status.PodName
	if job.Status.PodState == "" {
		r.departed.Delete(key)
		if job.Status.WaitFor == nil || job.Status.WaitFor.PodName == "" || finished(&job.Status) {
			return seen, nil
		}
		name = job.Status.WaitFor.PodName
	}
	pod := seen.pod(name)
	if pod == nil {
		// The cache may only be behind.
		if pod, err = r.readPod(ctx, job, name); pod == nil {
			if last := r.departure(key); last != nil && last.Name == name {
				seen.departed = last
			}
			return seen, err
		}
		seen.pods, seen.unwatched = append(seen.pods, pod), true
	}
	seen.live = r.poller.latest(key, pod)
	if isBeingSetUp(pod) && seen.now.Sub(pod.CreationTimestamp.Time) >= lookAgain {
		seen.warning = r.readWarning(ctx, pod)
	}
	return seen, nil
}

func isPodOf(pod *corev1.Pod, job *v1alpha1.MapReduceJob) bool {
	return attemptOf(pod, job) > 0 || isWaiterOf(pod, job)
}

// readPod asks the API server. It returns nil if job has no such pod.
func (r *reconciler) readPod(ctx context.Context, job *v1alpha1.MapReduceJob, name string) (*corev1.Pod, error) {
	pod := &corev1.Pod{}
	err := r.uncached.Get(ctx, client.ObjectKey{Namespace: job.Namespace, Name: name}, pod)
	if err != nil || !isPodOf(pod, job) {
		return nil, client.IgnoreNotFound(err)
	}
	return pod, nil
}

// errClassNotCached means that the pass took a default class for missing only because the cache was behind.
var errClassNotCached = errors.New("the default class exists, but is not cached yet")

// createPod creates the pod before status names it. If that write is lost, the next pass
// comes to the same name, and adopts the pod. It tells next of any error but errClassNotCached.
func (r *reconciler) createPod(ctx context.Context, next *decision) error {
	pod, err := next.nextPod(r.images)
	if err != nil {
		next.podRefused(err)
		return nil
	}
	if security, own := pod.Spec.SecurityContext, next.job.Spec.Pod.SecurityContext; r.clusterAssignsUser {
		security.RunAsUser, security.RunAsGroup = own.RunAsUser, own.RunAsGroup
	}
	request := podRequest{client.ObjectKeyFromObject(next.job), pod.Name + pod.Annotations[annotationDigest], next.job.CreationTimestamp.Time}
	wait, err := r.refusals.try(request, next.now, func() error {
		if next.class == nil {
			if class, err := readClass(ctx, r.uncached, next.job); class != nil || err != nil {
				return cmp.Or(err, errClassNotCached)
			}
		}
		err := r.client.Create(ctx, pod)
		// A full quota refuses a pod before its name is looked at.
		if apierrors.IsAlreadyExists(err) || apierrors.IsForbidden(err) {
			if existing, _ := r.readPod(ctx, next.job, pod.Name); existing != nil {
				pod, err = existing, nil
				next.wakeIn(lookAgain)
			}
		}
		return err
	})
	switch {
	case err == nil:
		next.podCreated(pod)
	case errors.Is(err, errClassNotCached):
		r.refusals.forget(request.job)
		return err
	default:
		next.podRefused(err)
		next.wakeIn(wait)
	}
	return nil
}

// save stores status, and only then emits events and metrics. A conflict means
// that our copy was stale, and the newer copy will start another pass.
func (r *reconciler) save(ctx context.Context, job *v1alpha1.MapReduceJob, status v1alpha1.MapReduceJobStatus) error {
	before, version := job.Status, job.ResourceVersion
	job.Status = status
	if err := r.client.Status().Update(ctx, job); apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("record phase %s: %w", status.Phase, err)
	}
	if job.ResourceVersion != version {
		r.replaced.Store(client.ObjectKeyFromObject(job), version)
	}
	change := change{&before, &job.Status}
	r.metrics.count(job.Namespace, change)
	for _, event := range change.events() {
		r.events.Eventf(job, nil, event.kind, event.reason, event.action, "%s", event.message)
		log.FromContext(ctx).Info(event.message, "reason", event.reason)
	}
	return nil
}
