package executor

import (
	"context"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/javatext"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Causes of failure that no retry cures. Test for them with errors.Is. A driver or
// task that returns one, made with [Errorf], ends the job at once with that reason.
var (
	ErrInvalidJob    error = failure.InvalidJob
	ErrUnsupported   error = failure.Unsupported
	ErrLimitExceeded error = failure.LimitExceeded
)

// Errorf is fmt.Errorf for an error with one of the causes above.
func Errorf(cause error, format string, args ...any) error {
	return failure.New(failure.ReasonOf(cause), format, args...)
}

// Property returns a property of the command line or the site files, and whether
// it is set. ctx is the one that [MainFunc] passed to the driver.
func Property(ctx context.Context, name string) (string, bool) { return attempt.From(ctx).Lookup(name) }

// IntProperty is [Property] for a whole number, which is fallback when not set.
func IntProperty(ctx context.Context, name string, fallback int64) (int64, error) {
	return attempt.From(ctx).Int(name, fallback)
}

// SplitPaths splits a list of inputs at its commas, except those in a glob's braces.
func SplitPaths(list string) []string { return conf.SplitPathArgument(list) }

// DecodeText returns text as a Java mapper's String would hold it: bytes that are
// not UTF-8 become U+FFFD. Valid text is returned without a copy.
func DecodeText(text []byte) []byte { return javatext.Decode(text) }
