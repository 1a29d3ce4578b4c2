package controllers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec/schedule"
)

// bySchedule indexes the cached jobs by their schedule's name.
const bySchedule = "schedule"

// errStale ends a pass that began from an old copy. The newer copy starts another.
var errStale = errors.New("the cache is behind")

type scheduleReconciler struct {
	client   client.Client
	uncached client.Reader
	events   events.EventRecorder
	clock    clock.PassiveClock
}

func addScheduleController(ctx context.Context, mgr manager.Manager) error {
	// A replica that is not the leader fills its cache too, so that it can take over at once.
	if _, err := mgr.GetCache().GetInformer(ctx, &v1alpha1.MapReduceSchedule{}); err != nil {
		return err
	}
	scheduleName := func(job client.Object) []string {
		if name := job.GetLabels()[v1alpha1.LabelSchedule]; name != "" {
			return []string{name}
		}
		return nil
	}
	if err := mgr.GetFieldIndexer().IndexField(ctx, &v1alpha1.MapReduceJob{}, bySchedule, scheduleName); err != nil {
		return err
	}
	return builder.ControllerManagedBy(mgr).
		For(&v1alpha1.MapReduceSchedule{}).
		Watches(&v1alpha1.MapReduceJob{}, handler.EnqueueRequestsFromMapFunc(func(_ context.Context, job client.Object) (requests []reconcile.Request) {
			for _, name := range scheduleName(job) {
				requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKey{Namespace: job.GetNamespace(), Name: name}})
			}
			return requests
		})).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
			// The default waits up to 16 minutes after an error, and a time could be missed meanwhile.
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](50*time.Millisecond, askAgain),
		}).
		Complete(&scheduleReconciler{mgr.GetClient(), mgr.GetAPIReader(), mgr.GetEventRecorder("lifeboat-operator"), clock.RealClock{}})
}

// Reconcile makes one pass over one schedule.
func (r *scheduleReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	resource := &v1alpha1.MapReduceSchedule{}
	if err := r.client.Get(ctx, request.NamespacedName, resource); err != nil || resource.DeletionTimestamp != nil {
		// Owner references take the jobs away.
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	jobs, err := r.jobsOf(ctx, resource)
	if err != nil {
		return reconcile.Result{}, err
	}
	pass := newSchedulePass(resource, jobs, r.clock.Now())
	if err = r.startJobs(ctx, pass); err == nil {
		if pass.conclude(); equality.Semantic.DeepEqual(resource.Status, pass.status) {
			err = r.deleteJobs(ctx, pass.surplus())
		} else {
			err = r.save(ctx, resource, pass.status)
		}
	}
	if err != nil && !errors.Is(err, errStale) && !apierrors.IsConflict(err) {
		return reconcile.Result{}, err
	}
	// The pass itself took time, which must not make the next job late.
	return reconcile.Result{RequeueAfter: max(pass.now.Add(pass.sleep()).Sub(r.clock.Now()), time.Millisecond)}, nil
}

func (r *scheduleReconciler) jobsOf(ctx context.Context, resource *v1alpha1.MapReduceSchedule) (jobs []scheduledJob, err error) {
	var list v1alpha1.MapReduceJobList
	err = r.client.List(ctx, &list, client.InNamespace(resource.Namespace), client.MatchingFields{bySchedule: resource.Name}, client.UnsafeDisableDeepCopy)
	if err != nil {
		return nil, fmt.Errorf("list jobs: %w", err)
	}
	// A job that the cache has not seen yet must still count against concurrency.
	for _, name := range resource.Status.ActiveJobs {
		if slices.ContainsFunc(list.Items, func(job v1alpha1.MapReduceJob) bool { return job.Name == name }) {
			continue
		}
		var job v1alpha1.MapReduceJob
		if err := r.uncached.Get(ctx, client.ObjectKey{Namespace: resource.Namespace, Name: name}, &job); err == nil {
			list.Items = append(list.Items, job)
		} else if !apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("read job %s: %w", name, err)
		}
	}
	for i := range list.Items {
		if at, ours := schedule.TimeOf(&list.Items[i], resource); ours {
			jobs = append(jobs, scheduledJob{&list.Items[i], at})
		}
	}
	return jobs, nil
}

// startJobs creates the jobs that are due, and gives the room that is left to
// triggered ones. That order keeps a backfill from crowding out tonight's job.
func (r *scheduleReconciler) startJobs(ctx context.Context, pass *schedulePass) error {
	if _, due := pass.due(); !due && (len(pass.waiting) == 0 || !pass.hasRoom()) {
		return nil
	}
	// An old copy has an old mark, and would create again a job that was since deleted.
	current := &v1alpha1.MapReduceSchedule{}
	if err := r.uncached.Get(ctx, client.ObjectKeyFromObject(pass.resource), current); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("read the schedule: %w", err)
	}
	if current.ResourceVersion != pass.resource.ResourceVersion {
		return errStale
	}
	for at, due := pass.due(); due; at, due = pass.due() {
		if err := r.createJob(ctx, pass, at); err != nil {
			return err
		}
	}
	for job, ok := pass.nextInTurn(); ok; job, ok = pass.nextInTurn() {
		released := job.DeepCopy()
		schedule.Release(released)
		if err := r.client.Patch(ctx, released, client.MergeFrom(job.MapReduceJob)); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("start job %s: %w", job.Name, err)
		}
	}
	return nil
}

// createJob creates the job before status records it. If that write is lost,
// the next pass comes to the same name, and finds the job.
func (r *scheduleReconciler) createJob(ctx context.Context, pass *schedulePass, at time.Time) error {
	job, err := pass.schedule.Job(at)
	if err != nil {
		pass.trouble = cause{reasonInvalidSchedule, err.Error()}
		return nil
	}
	key := client.ObjectKeyFromObject(job)
	switch err := r.client.Create(ctx, job); {
	case err == nil:
		r.report(ctx, pass.resource, job, corev1.EventTypeNormal, cause{reasonJobCreated, "Created job " + job.Name + "."})
	case apierrors.IsAlreadyExists(err):
		job = &v1alpha1.MapReduceJob{}
		if err := r.uncached.Get(ctx, key, job); err != nil {
			return fmt.Errorf("read job %s: %w", key.Name, err)
		}
		if _, ours := schedule.TimeOf(job, pass.resource); !ours {
			pass.trouble = cause{reasonJobRefused, "The name " + key.Name + " is taken by a job that is not this schedule's."}
			return nil
		}
	case apierrors.IsInvalid(err), apierrors.IsForbidden(err), apierrors.IsBadRequest(err):
		pass.trouble = cause{reasonJobRefused, err.Error()}
		return nil
	default:
		return fmt.Errorf("create job %s: %w", key.Name, err)
	}
	pass.created(scheduledJob{job, at})
	return nil
}

func (r *scheduleReconciler) deleteJobs(ctx context.Context, jobs []scheduledJob) error {
	for _, job := range jobs {
		// The version spares a job that somebody has just asked to run again.
		unchanged := client.Preconditions{UID: &job.UID, ResourceVersion: &job.ResourceVersion}
		target := &v1alpha1.MapReduceJob{ObjectMeta: metav1.ObjectMeta{Namespace: job.Namespace, Name: job.Name}}
		if err := r.client.Delete(ctx, target, unchanged); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("delete job %s: %w", job.Name, err)
		}
	}
	return nil
}

// save stores status, and only then reports what has changed in it.
func (r *scheduleReconciler) save(ctx context.Context, resource *v1alpha1.MapReduceSchedule, status v1alpha1.MapReduceScheduleStatus) error {
	before := resource.Status
	resource.Status = status
	if err := r.client.Status().Update(ctx, resource); err != nil {
		return client.IgnoreNotFound(fmt.Errorf("record the schedule's status: %w", err))
	}
	if skipped := status.Skipped - before.Skipped; skipped > 0 {
		r.report(ctx, resource, nil, corev1.EventTypeWarning, cause{reasonSkipped,
			fmt.Sprintf("%d missed times get no job, since spec.missed is %s. kubectl lifeboat trigger can run them.", skipped, resource.Spec.Missed)})
	}
	if is := status.Conditions[0]; is.Status == metav1.ConditionFalse && (len(before.Conditions) == 0 || before.Conditions[0].Reason != is.Reason) {
		r.report(ctx, resource, nil, corev1.EventTypeWarning, cause{is.Reason, is.Message})
	}
	return nil
}

func (r *scheduleReconciler) report(ctx context.Context, resource *v1alpha1.MapReduceSchedule, related runtime.Object, kind string, what cause) {
	r.events.Eventf(resource, related, kind, what.reason, "Schedule", "%s", boundedText(what.message, maxEventMessage))
	log.FromContext(ctx).Info(what.message, "reason", what.reason)
}

// scheduleHasRecorded reports whether a TTL may delete a finished job, which it
// may unless the job's schedule still needs it.
func scheduleHasRecorded(ctx context.Context, cache client.Reader, job *v1alpha1.MapReduceJob) (bool, error) {
	name := job.Labels[v1alpha1.LabelSchedule]
	if name == "" {
		return true, nil
	}
	resource := &v1alpha1.MapReduceSchedule{}
	if err := cache.Get(ctx, client.ObjectKey{Namespace: job.Namespace, Name: name}, resource); err != nil {
		// If the job has an owner, either the cache is behind or the garbage collector will delete it.
		return apierrors.IsNotFound(err) && metav1.GetControllerOfNoCopy(job) == nil, client.IgnoreNotFound(err)
	}
	at, ours := schedule.TimeOf(job, resource)
	return !ours || isRecorded(scheduledJob{job, at}, &resource.Status), nil
}
