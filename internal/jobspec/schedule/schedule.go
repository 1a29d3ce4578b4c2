// Package schedule says when a MapReduceSchedule is due, and which job it makes
// for each time. The operator, trigger and run all ask it, so they make the same job.
package schedule

import (
	"maps"
	"strings"
	"time"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// nameLayout ends a job's name. As the name follows from the time, the API server
// refuses a second job for it, whoever asks.
const nameLayout = "-20060102-1504"

// A Schedule is a MapReduceSchedule whose expression, zone and placeholders are valid.
type Schedule struct {
	*Timetable
	resource *v1alpha1.MapReduceSchedule
}

// Parse checks what the CRD's rules cannot.
func Parse(resource *v1alpha1.MapReduceSchedule) (*Schedule, error) {
	timetable, err := ParseTimetable(resource.Spec.Schedule, resource.Spec.TimeZone)
	if err != nil {
		return nil, err
	}
	s := &Schedule{timetable, resource}
	if _, err := s.Job(resource.CreationTimestamp.Time); err != nil {
		return nil, err
	}
	return s, nil
}

// Job returns the job for a time, with plain values in place of the placeholders.
func (s *Schedule) Job(at time.Time) (*v1alpha1.MapReduceJob, error) {
	template, err := s.templateAt(at.In(s.zone))
	if err != nil {
		return nil, err
	}
	job := &v1alpha1.MapReduceJob{
		TypeMeta: metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.Kind},
		ObjectMeta: metav1.ObjectMeta{
			Name: JobName(s.resource.Name, at), Namespace: s.resource.Namespace,
			Labels: map[string]string{}, Annotations: template.Metadata.Annotations,
		},
		Spec: template.Spec,
	}
	maps.Copy(job.Labels, template.Metadata.Labels)
	job.Labels[v1alpha1.LabelSchedule] = s.resource.Name
	if s.resource.UID != "" {
		// Blocking the owner's deletion would need a right that those who trigger jobs lack.
		job.OwnerReferences = []metav1.OwnerReference{{
			APIVersion: job.APIVersion, Kind: v1alpha1.ScheduleKind, Name: s.resource.Name, UID: s.resource.UID, Controller: new(true),
		}}
	}
	return job, nil
}

func (s *Schedule) templateAt(at time.Time) (*v1alpha1.JobTemplate, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&s.resource.Spec.JobTemplate)
	if err != nil {
		return nil, err
	}
	if _, err := expandAll("jobTemplate", fields, at); err != nil {
		return nil, err
	}
	template := &v1alpha1.JobTemplate{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, template); err != nil {
		return nil, err
	}
	path := field.NewPath("jobTemplate", "metadata")
	problems := append(metavalidation.ValidateLabels(template.Metadata.Labels, path.Child("labels")),
		apivalidation.ValidateAnnotations(template.Metadata.Annotations, path.Child("annotations"))...)
	// They come in the order of a map, and the error in a schedule's status must stay the same.
	var first error
	for _, problem := range problems {
		if first == nil || problem.Error() < first.Error() {
			first = problem
		}
	}
	return template, first
}

// JobName names the job of a schedule for a time.
func JobName(schedule string, at time.Time) string { return schedule + at.UTC().Format(nameLayout) }

// TimeOf returns a job's scheduled time, and whether the job is that schedule's.
// A job without an owner counts too, so that a schedule which is recreated after
// "kubectl delete --cascade=orphan" takes its jobs back.
func TimeOf(job *v1alpha1.MapReduceJob, resource *v1alpha1.MapReduceSchedule) (time.Time, bool) {
	suffix, named := strings.CutPrefix(job.Name, resource.Name)
	at, err := time.Parse(nameLayout, suffix)
	owner := metav1.GetControllerOfNoCopy(job)
	return at, named && err == nil && job.Labels[v1alpha1.LabelSchedule] == resource.Name && (owner == nil || owner.UID == resource.UID)
}
