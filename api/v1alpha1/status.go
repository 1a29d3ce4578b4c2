package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// MapReduceJobStatus says how the job is going. It is the only record of a run:
// a job that succeeded does not run again when its pod is gone.
type MapReduceJobStatus struct {
	// ObservedGeneration is the generation of the spec that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Phase sums up the conditions.
	// +optional
	Phase Phase `json:"phase,omitempty"`
	// Conditions holds Ready and, while each is true, Reconciling, Waiting,
	// EditPending, Suspended, Complete, Failed, Stalled and Finished.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Run names the work: a hash of the job's UID and of the fields that decide
	// its output. The output folder holds a marker with this name.
	// +optional
	Run string `json:"run,omitempty"`
	// SpecDigest stands for the spec without the fields that only say what to
	// keep afterwards. An edit that leaves it the same retries nothing.
	// +optional
	SpecDigest string `json:"specDigest,omitempty"`
	// Attempt is the number of the latest pod. It only grows.
	// +optional
	Attempt int32 `json:"attempt,omitempty"`
	// PodName is the pod of the latest attempt.
	// +optional
	PodName string `json:"podName,omitempty"`
	// PodState is Active while that pod's outcome is awaited, Stopping once the
	// pod is no longer wanted, and absent when it has ended.
	// +optional
	PodState PodState `json:"podState,omitempty"`
	// WorkBegun is true if the job's own code may have run in the latest attempt.
	// +optional
	WorkBegun bool `json:"workBegun,omitempty"`
	// Failures counts the attempts held against backoffLimit.
	// +optional
	Failures int32 `json:"failures,omitempty"`
	// Disruptions counts the attempts held against disruptionLimit.
	// +optional
	Disruptions int32 `json:"disruptions,omitempty"`
	// Outages counts the attempts that ended because HDFS, S3 or YARN was down.
	// +optional
	Outages int32 `json:"outages,omitempty"`
	// ParallelismHalvings counts the attempts that ran out of memory. Each
	// halves the parallelism of those that follow.
	// +optional
	ParallelismHalvings int32 `json:"parallelismHalvings,omitempty"`
	// LastFailure is why the latest unsuccessful attempt of this run ended.
	// +optional
	LastFailure *Failure `json:"lastFailure,omitempty"`
	// StandbyReason says why the run uses hadoop.standbyMappings. Once it is set,
	// the run's output is in the standby copy.
	// +optional
	StandbyReason string `json:"standbyReason,omitempty"`
	// MayHavePublished is true if an attempt at this run may have published
	// output, which keeps the run from switching to the standby copy.
	// +optional
	MayHavePublished bool `json:"mayHavePublished,omitempty"`
	// Class says what the latest attempt took from a MapReduceClass.
	// +optional
	Class *ClassInEffect `json:"class,omitempty"`
	// WaitFor is the state of the wait for spec.waitFor's paths.
	// +optional
	WaitFor *WaitForStatus `json:"waitFor,omitempty"`
	// HistoryURI is the folder that holds this job's logs and reports, by run.
	// +optional
	HistoryURI string `json:"historyURI,omitempty"`

	// StartTime is when the run began, or was last resumed.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`
	// AdmissionTime is when the latest pod left Kueue's queue.
	// +optional
	AdmissionTime *metav1.Time `json:"admissionTime,omitempty"`
	// OutageTime is when the first of the latest unbroken series of attempts
	// ended in an outage.
	// +optional
	OutageTime *metav1.Time `json:"outageTime,omitempty"`
	// NextAttemptTime is when the next pod is due, while there is none.
	// +optional
	NextAttemptTime *metav1.Time `json:"nextAttemptTime,omitempty"`
	// CompletionTime is when the job succeeded, or failed for good.
	// +optional
	CompletionTime *metav1.Time `json:"completionTime,omitempty"`

	// Progress is what the latest attempt has reported.
	Progress `json:",inline"`
}

// ClassInEffect says what an attempt took from a MapReduceClass.
type ClassInEffect struct {
	// Name is the class.
	Name string `json:"name"`
	// Generation is that of the class when the attempt started.
	Generation int64 `json:"generation"`
	// Placement is the placement that the attempt was given.
	Placement Placement `json:"placement"`
	// Fields names the fields to which the class added something.
	// +listType=atomic
	// +optional
	Fields []string `json:"fields,omitempty"`
	// PodTTLSecondsAfterFinished is the class's, which applies if the job sets none.
	// +optional
	PodTTLSecondsAfterFinished *int32 `json:"podTTLSecondsAfterFinished,omitempty"`
	// TTLSecondsAfterFinished is the class's, which applies if the job sets none.
	// +optional
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitempty"`
}

// WaitForStatus is the state of the wait for a job's paths.
type WaitForStatus struct {
	// Pods counts the pods that have polled. It only grows.
	// +optional
	Pods int32 `json:"pods,omitempty"`
	// PodName is the pod that polls, while there is one.
	// +optional
	PodName string `json:"podName,omitempty"`
	// Digest stands for the paths and their mappings. If it changes, the next
	// attempt waits again.
	// +optional
	Digest string `json:"digest,omitempty"`
	// StartTime is when the wait began, or was last resumed.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`
	// CompletionTime is when all of the paths were found.
	// +optional
	CompletionTime *metav1.Time `json:"completionTime,omitempty"`
}

// Progress is what an attempt has reported. When a driver submits several jobs,
// it describes the latest.
type Progress struct {
	// Jobs is how many jobs the driver or script has submitted.
	// +optional
	Jobs int32 `json:"jobs,omitempty"`
	// JobsFinished is how many of them have succeeded or failed.
	// +optional
	JobsFinished int32 `json:"jobsFinished,omitempty"`
	// JobName is the name of the job in hand.
	// +optional
	JobName string `json:"jobName,omitempty"`
	// Maps is the progress of the map tasks.
	// +optional
	Maps *TaskProgress `json:"maps,omitempty"`
	// Reduces is the progress of the reduce tasks.
	// +optional
	Reduces *TaskProgress `json:"reduces,omitempty"`
	// Placement is where the tasks run: Local or YARN.
	// +optional
	Placement Placement `json:"placement,omitempty"`
	// Engine is what runs the tasks: Go, Java or YARN.
	// +optional
	Engine string `json:"engine,omitempty"`
	// FallbackReason says why the run left YARN, naming the address that failed.
	// +optional
	FallbackReason string `json:"fallbackReason,omitempty"`
	// FallbackKind is that cause in one word: YARNUnavailable, YARNBusy or
	// YARNMasterFailed. It is absent when YARN was not tried.
	// +optional
	FallbackKind string `json:"fallbackKind,omitempty"`
	// Application is the job's YARN application.
	// +optional
	Application *Application `json:"application,omitempty"`
	// Counters holds the final counters, by group and name.
	// +optional
	Counters map[string]CounterGroup `json:"counters,omitempty"`
	// Notes are warnings from the job, such as a script that had to be mended.
	// +listType=atomic
	// +optional
	Notes []string `json:"notes,omitempty"`
	// Truncated is true when counters or notes were left out to keep status
	// small. The pod's log has them all.
	// +optional
	Truncated bool `json:"truncated,omitempty"`
}

// CounterGroup holds counters by name.
type CounterGroup map[string]int64

// TaskProgress is the progress of a job's maps or reduces.
type TaskProgress struct {
	// Tasks is how many tasks there are.
	Tasks int32 `json:"tasks"`
	// Done is how many have finished.
	Done int32 `json:"done"`
	// Workers is how many run at once.
	// +optional
	Workers int32 `json:"workers,omitempty"`
	// Progress is a percentage, such as "45%", that includes unfinished tasks.
	Progress string `json:"progress"`
}

// Application describes a YARN application.
type Application struct {
	// ID is the application's id.
	ID string `json:"id"`
	// Adopted is true if an earlier attempt submitted it.
	// +optional
	Adopted bool `json:"adopted,omitempty"`
	// TrackingURL is its page, as YARN gave it.
	// +optional
	TrackingURL string `json:"trackingURL,omitempty"`
	// Diagnostics is what YARN says about it.
	// +optional
	Diagnostics string `json:"diagnostics,omitempty"`
}

// Failure says why an attempt ended without success.
type Failure struct {
	// Attempt is the number of that attempt.
	Attempt int32 `json:"attempt"`
	// Reason is the cause in one word, such as InputMissing or Evicted.
	Reason string `json:"reason"`
	// Message is the cause in full.
	Message string `json:"message"`
}

// PodState says what the operator expects of the latest pod.
type PodState string

// The states of a pod that has not ended.
const (
	PodActive   PodState = "Active"
	PodStopping PodState = "Stopping"
)

// Phase sums up a job's conditions.
type Phase string

// The phases.
const (
	// PhasePending means that a pod is on its way, or waits for a class, paths or a queue.
	PhasePending Phase = "Pending"
	// PhaseRunning means that the pod has started.
	PhaseRunning Phase = "Running"
	// PhaseRetrying means that an attempt has failed and the next is not yet due.
	PhaseRetrying  Phase = "Retrying"
	PhaseSuspended Phase = "Suspended"
	PhaseSucceeded Phase = "Succeeded"
	PhaseFailed    Phase = "Failed"
)

// The types of condition. All but Ready are absent unless they are true.
const (
	// ConditionReady is true after success, absent while suspended, and otherwise false.
	ConditionReady = "Ready"
	// ConditionReconciling is true while the job is pending, running or retrying.
	ConditionReconciling = "Reconciling"
	// ConditionWaiting is true while the job waits for a service such as HDFS.
	ConditionWaiting = "Waiting"
	// ConditionEditPending is true while the running pod predates an edit that would change it.
	ConditionEditPending = "EditPending"
	ConditionSuspended   = "Suspended"
	ConditionComplete    = "Complete"
	ConditionFailed      = "Failed"
	// ConditionStalled accompanies Failed, for kstatus.
	ConditionStalled = "Stalled"
	// ConditionFinished is true after either outcome, for scripts to wait on.
	ConditionFinished = "Finished"
)

// What the operator puts on a job's pods.
const (
	// LabelJobUID selects the pods of one job.
	LabelJobUID = "lifeboat.dev/job-uid"
	// LabelJobName is the job's name, shortened if a label cannot hold it.
	LabelJobName = "lifeboat.dev/job"
	// LabelRun is the run that the pod belongs to.
	LabelRun = "lifeboat.dev/run"
	// LabelAttempt is the pod's attempt number.
	LabelAttempt = "lifeboat.dev/attempt"
	// ContainerName is the container that runs the job.
	ContainerName = "executor"
)
