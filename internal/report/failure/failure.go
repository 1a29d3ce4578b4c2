// Package failure names the causes for which a job fails, and says which of
// them another attempt could cure.
package failure

import (
	"errors"
	"fmt"
	"slices"
)

// A Reason is a cause of failure, spelt as a Kubernetes condition reason.
type Reason string

// Causes that no retry cures.
const (
	InvalidJob    Reason = "InvalidJob"    // a bad command line, spec or property
	Unsupported   Reason = "Unsupported"   // a setting or class refused by name
	NeedsJava     Reason = "NeedsJava"     // only the Java runner can do it
	InputMissing  Reason = "InputMissing"  // an input or shipped file is not there
	InputCorrupt  Reason = "InputCorrupt"  // an input cannot be decoded
	OutputExists  Reason = "OutputExists"  // the output belongs to another run
	Forbidden     Reason = "Forbidden"     // permission denied
	ReadOnly      Reason = "ReadOnly"      // a read-only file system
	LoginRefused  Reason = "LoginRefused"  // Kerberos or a store rejected the credentials
	LimitExceeded Reason = "LimitExceeded" // input past a stated limit
	WaitTimedOut  Reason = "WaitTimedOut"  // the paths that a job waits for did not appear
	Fenced        Reason = "Fenced"        // a later attempt has taken over
)

// Causes that another attempt may not meet.
const (
	TaskFailed       Reason = "TaskFailed"       // user code failed on every try
	TaskTimedOut     Reason = "TaskTimedOut"     // a task went silent
	DriverFailed     Reason = "DriverFailed"     // a jar's driver failed outside any job
	InputChanged     Reason = "InputChanged"     // an input changed while it was read
	DiskFull         Reason = "DiskFull"         // no space or quota left
	OutOfMemory      Reason = "OutOfMemory"      // a heap or the container ran out
	HDFSUnavailable  Reason = "HDFSUnavailable"  // no NameNode answers
	HDFSSafeMode     Reason = "HDFSSafeMode"     // the NameNode takes no writes
	HDFSMissingBlock Reason = "HDFSMissingBlock" // no DataNode has a block
	StoreUnavailable Reason = "StoreUnavailable" // an object store does not answer
	YARNUnavailable  Reason = "YARNUnavailable"  // YARN is down and fallback is off
	YARNBusy         Reason = "YARNBusy"         // a healthy YARN has no room for the job
	YARNMasterFailed Reason = "YARNMasterFailed" // the application's master never started
	YARNRejected     Reason = "YARNRejected"     // a healthy YARN did not take the job
	YARNKilled       Reason = "YARNKilled"       // someone else killed the application
	Interrupted      Reason = "Interrupted"      // a signal asked the attempt to stop
	Unknown          Reason = "Error"            // anything else
)

// Causes that are no fault. The attempt ends so that one of another kind can follow.
const (
	NeedsLargerPod Reason = "NeedsLargerPod" // a pod that only follows YARN would have to run tasks
	StandbyChosen  Reason = "StandbyChosen"  // HDFS is down, and the run moves to the standby copy
)

// WaitingForPaths is only ever a reason to wait: the job's input is not there yet.
const WaitingForPaths Reason = "WaitingForPaths"

// Outage reports whether a store is down, which only waiting cures.
func (r Reason) Outage() bool {
	return slices.Contains([]Reason{HDFSUnavailable, HDFSSafeMode, HDFSMissingBlock, StoreUnavailable}, r)
}

// Permanent reports whether trying the same work again is pointless.
func (r Reason) Permanent() bool {
	return slices.Contains([]Reason{
		InvalidJob, Unsupported, NeedsJava, InputMissing, InputCorrupt, OutputExists, Forbidden, ReadOnly, LoginRefused, LimitExceeded,
		WaitTimedOut, Fenced,
	}, r)
}

type reasoned struct {
	reason Reason
	error
}

func (e reasoned) Unwrap() error { return e.error }

// As and Is let errors.As and errors.Is find the reason.
func (e reasoned) As(target any) bool   { return errors.As(e.reason, target) }
func (e reasoned) Is(target error) bool { return target == e.reason }

// Error makes a Reason a sentinel error.
func (r Reason) Error() string { return string(r) }

// New is fmt.Errorf with a reason attached.
func New(reason Reason, format string, args ...any) error {
	return reasoned{reason, fmt.Errorf(format, args...)}
}

// Default attaches reason to err, unless err is nil or already has one.
func Default(reason Reason, err error) error {
	if err == nil || ReasonOf(err) != Unknown {
		return err
	}
	return reasoned{reason, err}
}

// ReasonOf returns the outermost reason attached to err, or Unknown.
func ReasonOf(err error) Reason {
	if reason, ok := errors.AsType[Reason](err); ok {
		return reason
	}
	return Unknown
}
