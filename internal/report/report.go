// Package report defines what an attempt says about itself: on its progress
// endpoint, in its termination message and in a --report file. The format is
// versioned, and within a version it only gains fields.
package report

import (
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Version is the format that this build writes.
const Version = 1

// A poll of the progress endpoint may carry the query SuccessorQuery. Its value is
// the resource's UID if another attempt would follow this one, and otherwise NoSuccessor.
const (
	SuccessorQuery = "successor"
	NoSuccessor    = "none"
)

// An Outcome is the state of an attempt, a job or a task.
type Outcome string

// The outcomes.
const (
	Running   Outcome = "Running"
	Succeeded Outcome = "Succeeded"
	Failed    Outcome = "Failed"
)

// A Report describes one attempt. The verdict comes first, so that it survives
// when a reader sees only the beginning.
type Report struct {
	Version int     `json:"version"`
	Outcome Outcome `json:"outcome"`
	Failure *Cause  `json:"failure,omitempty"`
	// WorkBegun is true once user code may have had effects.
	WorkBegun bool `json:"workBegun,omitempty"`
	// MayHavePublished is true once anything may have reached a job's real output.
	MayHavePublished bool `json:"mayHavePublished,omitempty"`
	// Standby says why the run uses the standby copy in place of HDFS.
	Standby string `json:"standby,omitempty"`
	// Waiting is set while the attempt waits for a service such as HDFS.
	Waiting *Cause `json:"waiting,omitempty"`
	// Truncated is true when details were dropped to fit a size limit.
	Truncated bool      `json:"truncated,omitempty"`
	Run       string    `json:"run,omitempty"`
	Started   time.Time `json:"started,omitzero"`
	Finished  time.Time `json:"finished,omitzero"`
	// CPUSeconds is what the attempt and its children used of the CPUs that it
	// had. Both are set at the end.
	CPUSeconds float64 `json:"cpuSeconds,omitempty"`
	CPUs       int     `json:"cpus,omitempty"`
	// DriverExitCode is set once a Java driver has ended by itself.
	DriverExitCode *int `json:"driverExitCode,omitempty"`
	// Notes are warnings for a person, such as a mended script.
	Notes []string `json:"notes,omitempty"`
	// Jobs holds one entry for each job that the driver submitted, in order.
	Jobs []Job `json:"jobs,omitempty"`
	// DroppedJobs counts the earlier jobs that were left out of Jobs to fit a size limit.
	DroppedJobs int `json:"droppedJobs,omitempty"`
}

// A Cause says why an attempt failed or waits.
type Cause struct {
	Reason  failure.Reason `json:"reason"`
	Message string         `json:"message"`
}

// An Engine is what runs a job's tasks.
type Engine string

// The engines.
const (
	GoEngine   Engine = "Go"
	JavaRunner Engine = "Java"
	YARN       Engine = "YARN"
)

// A Job is one MapReduce job.
type Job struct {
	Name    string  `json:"name,omitempty"`
	Outcome Outcome `json:"outcome"`
	// Failure is why the job failed, which its driver may outlive.
	Failure *Cause `json:"failure,omitempty"`
	Engine  Engine `json:"engine,omitempty"`
	// Fallback says why a job meant for YARN ran locally, naming the address.
	Fallback string `json:"fallback,omitempty"`
	// FallbackKind is YARNUnavailable, YARNBusy or YARNMasterFailed if this attempt
	// met that trouble, and empty for any other cause.
	FallbackKind failure.Reason `json:"fallbackKind,omitempty"`
	// Adoptable is true while a later attempt could take over the job's application,
	// and Adopted if this attempt took it over from an earlier one.
	Adoptable     bool   `json:"adoptable,omitempty"`
	Adopted       bool   `json:"adopted,omitempty"`
	ApplicationID string `json:"applicationID,omitempty"`
	TrackingURL   string `json:"trackingURL,omitempty"`
	Diagnostics   string `json:"diagnostics,omitempty"`
	Output        string `json:"output,omitempty"`
	// Reused is true when the output was already whole and no task ran.
	Reused      bool      `json:"reused,omitempty"`
	InputBytes  int64     `json:"inputBytes,omitempty"`
	MemoryBytes int64     `json:"memoryBytes,omitempty"`
	Started     time.Time `json:"started,omitzero"`
	Finished    time.Time `json:"finished,omitzero"`
	Maps        Phase     `json:"maps,omitzero"`
	Reduces     Phase     `json:"reduces,omitzero"`
	Counters    Counters  `json:"counters,omitempty"`
	Tasks       []Task    `json:"tasks,omitempty"`
}

// A Phase is the progress of a job's maps or reduces.
type Phase struct {
	Tasks   int `json:"tasks"`
	Done    int `json:"done"`
	Workers int `json:"workers,omitempty"`
	// Progress runs from 0 to 1 and includes unfinished tasks.
	Progress float64 `json:"progress"`
}

// A TaskKind tells maps from reduces.
type TaskKind string

// The kinds of task.
const (
	Map    TaskKind = "map"
	Reduce TaskKind = "reduce"
)

// A Task is one try at one task.
type Task struct {
	Kind TaskKind `json:"kind"`
	// Index, Try and Worker count from 0.
	Index    int       `json:"index"`
	Try      int       `json:"try,omitempty"`
	Worker   int       `json:"worker"`
	Outcome  Outcome   `json:"outcome"`
	Input    string    `json:"input,omitempty"`
	Started  time.Time `json:"started"`
	Finished time.Time `json:"finished,omitzero"`
	// Records counts the task's input.
	Records int64  `json:"records,omitempty"`
	Spills  int    `json:"spills,omitempty"`
	Error   string `json:"error,omitempty"`
}
