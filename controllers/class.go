package controllers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
)

// byClass indexes the cached jobs that have not finished. A class means nothing to the others.
const byClass = "class"

func classOfUnfinished(object client.Object) []string {
	if job, ok := object.(*v1alpha1.MapReduceJob); ok && !finished(&job.Status) {
		return []string{jobspec.ClassName(&job.Spec)}
	}
	return nil
}

// readClass returns nil if job's class does not exist.
func readClass(ctx context.Context, reader client.Reader, job *v1alpha1.MapReduceJob) (*v1alpha1.MapReduceClass, error) {
	class := &v1alpha1.MapReduceClass{}
	if err := reader.Get(ctx, client.ObjectKey{Namespace: job.Namespace, Name: jobspec.ClassName(&job.Spec)}, class); err != nil {
		return nil, client.IgnoreNotFound(fmt.Errorf("read the job's class: %w", err))
	}
	return class, nil
}

func (r *reconciler) jobsOfClass(ctx context.Context, class client.Object) (requests []reconcile.Request) {
	var jobs v1alpha1.MapReduceJobList
	err := r.client.List(ctx, &jobs, client.InNamespace(class.GetNamespace()), client.MatchingFields{byClass: class.GetName()}, client.UnsafeDisableDeepCopy)
	if err != nil {
		log.FromContext(ctx).Error(err, "Cannot list the jobs of a class", "class", class.GetName())
	}
	for i := range jobs.Items {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&jobs.Items[i])})
	}
	return requests
}

// awaitClass has no deadline of its own, since a GitOps sync may well apply a job before its class.
func (d *decision) awaitClass() {
	reason := reasonClassMissing
	if d.class != nil {
		reason = reasonClassInvalid
	}
	d.setPhase(v1alpha1.PhasePending, cause{reason, sentence("The job waits for a class that it can use: " + d.classProblem.Error())})
}

// recordClass notes in status what the pod that is about to be made takes from its class.
func (d *decision) recordClass() {
	if d.status.Class = nil; d.class == nil {
		return
	}
	alone, _ := jobspec.WithClass(d.stored, nil) // Its error is that the class is missing.
	d.status.Class = &v1alpha1.ClassInEffect{
		Name:                       d.class.Name,
		Generation:                 d.class.Generation,
		Placement:                  cmp.Or(d.job.Spec.Placement, v1alpha1.PlacementLocal),
		Fields:                     jobspec.Added(&alone.Spec, &d.job.Spec),
		PodTTLSecondsAfterFinished: d.class.Spec.PodTTLSecondsAfterFinished,
		TTLSecondsAfterFinished:    d.class.Spec.TTLSecondsAfterFinished,
	}
}

// classEdited reports whether the class is not the one that the latest attempt had.
func (d *decision) classEdited() bool {
	was := d.status.Class
	if was == nil || d.class == nil {
		return (was == nil) != (d.class == nil)
	}
	return was.Name != d.class.Name || was.Generation != d.class.Generation
}

func (d *decision) classShapesPod() bool {
	return d.status.Class != nil && slices.ContainsFunc(d.status.Class.Fields, func(name string) bool { return strings.HasPrefix(name, "pod.") })
}

// A classReconciler keeps the status of classes, for health checks. Jobs do not read it.
type classReconciler struct{ client client.Client }

// Reconcile makes one pass over one class.
func (r classReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	class := &v1alpha1.MapReduceClass{}
	if err := r.client.Get(ctx, request.NamespacedName, class); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	status := classStatus(class)
	if equality.Semantic.DeepEqual(class.Status, status) {
		return reconcile.Result{}, nil
	}
	class.Status = status
	// After a conflict, the newer copy starts another pass.
	if err := r.client.Status().Update(ctx, class); err != nil && !apierrors.IsConflict(err) {
		return reconcile.Result{}, client.IgnoreNotFound(fmt.Errorf("record the status of a class: %w", err))
	}
	return reconcile.Result{}, nil
}

func classStatus(class *v1alpha1.MapReduceClass) v1alpha1.MapReduceClassStatus {
	status := *class.Status.DeepCopy()
	status.ObservedGeneration = class.Generation
	set := func(kind string, value metav1.ConditionStatus, why cause) {
		meta.SetStatusCondition(&status.Conditions, metav1.Condition{
			Type: kind, Status: value, Reason: why.reason, Message: why.message, ObservedGeneration: class.Generation,
		})
	}
	if err := jobspec.CheckClass(class); err != nil {
		why := cause{reasonClassInvalid, err.Error()}.bounded()
		set(v1alpha1.ConditionReady, metav1.ConditionFalse, why)
		set(v1alpha1.ConditionStalled, metav1.ConditionTrue, why)
		return status
	}
	meta.RemoveStatusCondition(&status.Conditions, v1alpha1.ConditionStalled)
	set(v1alpha1.ConditionReady, metav1.ConditionTrue, cause{reasonClassValid, "Attempts that start from now on use this spec."})
	return status
}
