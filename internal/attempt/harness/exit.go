package harness

import (
	"errors"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// The exit codes. A signal gives 128 plus its number.
const (
	// ExitFailed means that another attempt may succeed.
	ExitFailed = 1
	// ExitUsage means that the command line, spec or settings must change.
	ExitUsage = 2
	// ExitBlocked means that something outside the job must change, such as a
	// missing input, an existing output or a permission.
	ExitBlocked = 3
)

// ExitCode returns the code to exit with after err. A jar's driver that fails
// by itself keeps its own code, as under `hadoop jar`.
func ExitCode(err error) int {
	if err == nil {
		return 0
	}
	reason := failure.ReasonOf(err)
	switch reason {
	case failure.InvalidJob, failure.Unsupported, failure.NeedsJava:
		return ExitUsage
	case failure.DriverFailed, failure.Interrupted:
		if coded, ok := errors.AsType[exitCoder](err); ok && coded.ExitCode() > 0 {
			return coded.ExitCode()
		}
	}
	if reason.Permanent() {
		return ExitBlocked
	}
	return ExitFailed
}

type exitCoder interface {
	error
	ExitCode() int
}
