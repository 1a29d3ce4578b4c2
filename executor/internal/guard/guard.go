// Package guard keeps a panic in a job's code from ending the process.
package guard

import (
	"runtime/debug"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Call runs f, and turns a panic into an error that holds the stack.
func Call(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = failure.New(failure.TaskFailed, "panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return f()
}
