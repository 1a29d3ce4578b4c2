package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ScheduleKind is the kind of a MapReduceSchedule.
const ScheduleKind = "MapReduceSchedule"

// MapReduceSchedule creates a MapReduceJob for each time of a cron expression.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=mrs
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="a schedule's name becomes a label of its jobs, so it holds at most 63 characters"
// +kubebuilder:printcolumn:name=Schedule,type=string,JSONPath=`.spec.schedule`
// +kubebuilder:printcolumn:name=Zone,type=string,JSONPath=`.spec.timeZone`
// +kubebuilder:printcolumn:name=State,type=string,JSONPath=`.status.conditions[0].reason`
// +kubebuilder:printcolumn:name=Active,type=integer,JSONPath=`.status.active`
// +kubebuilder:printcolumn:name=Last,type=string,JSONPath=`.status.lastResult.phase`
// +kubebuilder:printcolumn:name=Next,type=string,JSONPath=`.status.nextScheduleTime`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Last job,type=string,JSONPath=`.status.lastResult.job`,priority=1
// +kubebuilder:printcolumn:name=Message,type=string,JSONPath=`.status.conditions[0].message`,priority=1
type MapReduceSchedule struct {
	metav1.TypeMeta `json:",inline"`
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec says what to run, and when.
	// +required
	Spec MapReduceScheduleSpec `json:"spec"`

	// Status says how far the schedule has come.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status MapReduceScheduleStatus `json:"status,omitzero"`
}

// MapReduceScheduleList is a list of schedules.
//
// +kubebuilder:object:root=true
type MapReduceScheduleList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []MapReduceSchedule `json:"items"`
}

// The date-time format admits spellings that Go cannot decode, such as a
// lower-case t, and one such object would stop the watch on them all. That is
// why the times in a spec have a pattern too.

// MapReduceScheduleSpec says what to run, and when.
//
// +kubebuilder:validation:XValidation:rule="!has(self.startTime) || !has(self.endTime) || self.startTime <= self.endTime",message="endTime is before startTime",fieldPath=".endTime"
type MapReduceScheduleSpec struct {
	// Schedule is a cron expression: minute, hour, day of month, month and day
	// of week. It may also be @hourly, @daily, @weekly, @monthly or @yearly.
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:XValidation:rule="self.trim().matches('^(@(hourly|daily|midnight|weekly|monthly|yearly|annually)|[-0-9*,/]+([[:blank:]]+[-0-9A-Za-z*,/?#]+){4})$')",message="a schedule has five fields, as in '0 2 * * *', or is a name such as @daily; its zone goes in timeZone"
	// +required
	Schedule string `json:"schedule"`
	// TimeZone is the zone of the expression and of the placeholders, such as
	// Europe/Berlin.
	// +kubebuilder:default=UTC
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:XValidation:rule="self.matches('^[A-Z][-+/_A-Za-z0-9]*$') && self != 'Local' && timestamp(0).getHours(self) >= 0",message="a time zone is a name from the tz database, such as Europe/Berlin"
	// +optional
	TimeZone string `json:"timeZone,omitempty"`
	// StartTime is the earliest time to run. One in the past asks for a
	// backfill. Unset means the schedule's creation.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:Format=date-time
	// +kubebuilder:validation:Pattern=`^[12].{9}T.{8}([.][0-9]+)?(Z|[-+][01][0-9]:[0-5][0-9])$`
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`
	// EndTime is the latest time to run. Unset means no end.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:Format=date-time
	// +kubebuilder:validation:Pattern=`^[12].{9}T.{8}([.][0-9]+)?(Z|[-+][01][0-9]:[0-5][0-9])$`
	// +optional
	EndTime *metav1.Time `json:"endTime,omitempty"`
	// Missed says what becomes of times that could not start when they were
	// due: run only the Latest, run All from the oldest on, or run None that is
	// more than five minutes late.
	// +kubebuilder:default=Latest
	// +optional
	Missed MissedPolicy `json:"missed,omitempty"`
	// Concurrency is how many of the schedule's jobs may be unfinished at once.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +optional
	Concurrency int32 `json:"concurrency,omitempty"`
	// Suspend starts no job for the times that pass, which then count as missed.
	// Jobs that have started carry on, and triggered jobs still start.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
	// SuccessfulJobsHistoryLimit is how many succeeded jobs are kept.
	// +kubebuilder:default=3
	// +kubebuilder:validation:Minimum=0
	// +optional
	SuccessfulJobsHistoryLimit *int32 `json:"successfulJobsHistoryLimit,omitempty"`
	// FailedJobsHistoryLimit is how many failed jobs are kept.
	// +kubebuilder:default=10
	// +kubebuilder:validation:Minimum=0
	// +optional
	FailedJobsHistoryLimit *int32 `json:"failedJobsHistoryLimit,omitempty"`
	// JobTemplate is the job to create. In each of its text values,
	// @{OFFSET FORMAT} stands for the scheduled time, as in @{-1d %F}.
	// +required
	JobTemplate JobTemplate `json:"jobTemplate"`
}

// MissedPolicy says what becomes of times that could not start when they were due.
// +kubebuilder:validation:Enum=Latest;All;None
type MissedPolicy string

// The policies for missed times.
const (
	MissedLatest MissedPolicy = "Latest"
	MissedAll    MissedPolicy = "All"
	MissedNone   MissedPolicy = "None"
)

// JobTemplate describes a schedule's jobs. An edit changes only those still to be created.
//
// +kubebuilder:validation:XValidation:rule="!has(self.spec.output) || !self.spec.output.matches('(^|[^@])@[{]([^%}]*[}]|[^}]*$)')",message="a placeholder is @{FORMAT} or @{OFFSET FORMAT}, as in @{-1d %F}; write @@{ for a plain @{",fieldPath=".spec.output"
type JobTemplate struct {
	// Metadata holds labels and annotations for the jobs.
	// +optional
	Metadata JobMetadata `json:"metadata,omitzero"`
	// Spec is as for a MapReduceJob.
	// +required
	Spec MapReduceJobSpec `json:"spec"`
}

// JobMetadata holds labels and annotations for a schedule's jobs. The schedule's own are not copied.
type JobMetadata struct {
	// Labels is as for a job.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations is as for a job.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// MapReduceScheduleStatus says how far the schedule has come.
type MapReduceScheduleStatus struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Conditions holds Ready and, while each is true, Suspended, Stalled and Finished.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// ScheduledThrough is the high-water mark. Every time up to it has had its
	// job or was skipped, and the schedule never returns to it.
	// +optional
	ScheduledThrough *metav1.Time `json:"scheduledThrough,omitempty"`
	// Timetable is the expression and zone that were last in effect.
	// +optional
	Timetable string `json:"timetable,omitempty"`
	// NextScheduleTime is the first time after the mark. It lies in the past
	// while the schedule is behind.
	// +optional
	NextScheduleTime *metav1.Time `json:"nextScheduleTime,omitempty"`
	// DueSince is the earliest time that is due and has no finished job yet.
	// Triggered jobs do not count.
	// +optional
	DueSince *metav1.Time `json:"dueSince,omitempty"`

	// Active is how many jobs have had their turn and are not finished.
	// +optional
	Active int32 `json:"active"`
	// ActiveJobs names them.
	// +listType=atomic
	// +optional
	ActiveJobs []string `json:"activeJobs,omitempty"`
	// Triggered is how many triggered jobs wait for their turn.
	// +optional
	Triggered int32 `json:"triggered,omitempty"`

	// LastResult describes the job that finished last, even once it is deleted.
	// +optional
	LastResult *JobResult `json:"lastResult,omitempty"`
	// LastSuccessTime is when a job last succeeded.
	// +optional
	LastSuccessTime *metav1.Time `json:"lastSuccessTime,omitempty"`
	// LastFailureTime is when a job last failed for good.
	// +optional
	LastFailureTime *metav1.Time `json:"lastFailureTime,omitempty"`
	// Skipped counts the times that got no job. One gap adds at most 10,000.
	// +optional
	Skipped int64 `json:"skipped,omitempty"`
	// LastSkipTime is when that count last grew.
	// +optional
	LastSkipTime *metav1.Time `json:"lastSkipTime,omitempty"`
}

// JobResult says how one of a schedule's jobs ended.
type JobResult struct {
	// Job is the job's name, which ends with its scheduled time in UTC.
	Job string `json:"job"`
	// Phase is Succeeded or Failed.
	Phase Phase `json:"phase"`
	// Reason is the cause in one word, such as InputMissing.
	Reason string `json:"reason"`
	// CompletionTime is when it ended.
	CompletionTime metav1.Time `json:"completionTime"`
}

// What a schedule's jobs carry.
const (
	// LabelSchedule is the schedule's name.
	LabelSchedule = "lifeboat.dev/schedule"
	// AnnotationTriggered marks a job that a person asked for. Its value is
	// TriggeredWaiting until the schedule has room for it.
	AnnotationTriggered = "lifeboat.dev/triggered"
	// TriggeredWaiting means that the job is suspended only until its turn comes.
	TriggeredWaiting = "waiting"
	// TriggeredReleased means that the job's own spec.suspend decides.
	TriggeredReleased = "released"
)
