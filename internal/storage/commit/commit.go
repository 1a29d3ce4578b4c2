// Package commit publishes a job's output whole or not at all, from exactly one
// attempt.
//
// Where the store can rename, an attempt works in a staging folder beside the
// output:
//
//	.lifeboat-<output>-<owner>-<run>-<attempt>-<random>/
//	    .token   made once, so a folder that a task made again lacks it (see custody.go)
//	    .try-N   a part that a task is still writing
//	    .new     the output to be
//	    .whole   .new, once Hadoop's own tasks can no longer reach it
//	    .old     the output being replaced, moved here only when the new one is whole
//
// One rename publishes, and the store refuses it if anyone else came first. A
// starting attempt fences earlier ones by renaming their folders away. Nothing
// is deleted under a name that another process might still rename.
//
// In a bucket, parts are multipart uploads that stay open. A conditional write
// of a claim, which lists them, decides the winner; from then on anyone who
// finds the claim can finish it.
//
// A published output carries a marker, which names its run and its resource's
// attempt. By that a retry knows its own work, and an older attempt knows to stop.
package commit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// ErrAlreadyWhole says that there is nothing to do: this run has published the
// output, or the policy is SkipIfComplete and someone has.
var ErrAlreadyWhole = errors.New("the output is already complete")

// cleanupTimeout lets an interrupted attempt tidy up inside a pod's default
// grace period. What is left then, its successor removes.
const cleanupTimeout = 15 * time.Second

// An Own says what to do about an output that carries this run's marker.
type Own int

// The choices.
const (
	// Reuse returns ErrAlreadyWhole. It suits an attempt that runs a single job.
	Reuse Own = iota
	// Redo replaces the output. It suits a driver, which a retry runs again from
	// its start. In a bucket it means Reuse.
	Redo
	// Respect applies the output policy, as to anyone's output. It suits a
	// driver that has published this very path earlier in this attempt.
	Respect
)

// OwnFor chooses for a job that the attempt of m is about to run. A driver may use
// one path for several jobs, so there the run's output could be another job's.
func OwnFor(m *monitor.Monitor, output storage.Path, isDriver bool) Own {
	for _, earlier := range m.Snapshot().Jobs {
		if earlier.Outcome == report.Succeeded && earlier.Output == output.String() {
			return Respect
		}
	}
	if isDriver {
		return Redo
	}
	return Reuse
}

// Options are mostly for jobs that a driver submits. The zero value suits the others.
type Options struct {
	Own Own
	// HadoopTasks says that Hadoop's own tasks fill Dir. Begin leaves it to them
	// to make it, and Publish takes whatever they have put there.
	HadoopTasks bool
	// Keep names files that the driver put in the output before it submitted the
	// job. They do not count as an existing output, and join the new one.
	Keep []string
	// PartMemory is what each open Part may hold, so that a bucket gets several pieces at once.
	PartMemory int
}

// A Part is one try at one file of the output. It is not buffered.
type Part interface {
	io.Writer
	// Keep ends the part and adds it to the output, in place of any earlier one
	// of that name.
	Keep() error
	// Discard drops the part. After Keep it does nothing, so it can be deferred.
	Discard()
}

// A method is one way to commit: by rename or by claim.
type method interface {
	dir() storage.Path
	partBuffer() int
	createPart(ctx context.Context, name string) (Part, error)
	publish(ctx context.Context) error
	abort(ctx context.Context) error
}

// A Staging is an output in the making. It is safe for concurrent use.
type Staging struct {
	method method

	mu    sync.Mutex
	ended bool
}

// Begin fences earlier attempts, applies the output policy and proves that the
// output can be published. inputs may be files, folders or globs.
func Begin(ctx context.Context, fsys storage.FS, s *settings.Settings, output storage.Path, inputs []storage.Path, options Options) (*Staging, error) {
	t, err := newTarget(ctx, fsys, s, output, inputs, options)
	if err != nil {
		return nil, err
	}
	var m method
	if t.bucket != nil {
		m, err = beginClaim(ctx, t)
	} else {
		m, err = beginRename(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	return &Staging{method: m}, nil
}

// Probe returns the error that Begin would. It disturbs no attempt and leaves
// nothing behind.
func Probe(ctx context.Context, fsys storage.FS, s *settings.Settings, output storage.Path, inputs []storage.Path, options Options) error {
	t, err := newTarget(ctx, fsys, s, output, inputs, options)
	if err != nil {
		return err
	}
	if t.bucket != nil {
		return probeClaim(ctx, t)
	}
	return probeRename(ctx, t)
}

// Dir is the folder that becomes the output. In a bucket only parts are published.
func (s *Staging) Dir() storage.Path { return s.method.dir() }

// PartBuffer is how many bytes of memory each open Part holds.
func (s *Staging) PartBuffer() int { return s.method.partBuffer() }

// CreatePart starts the file name, which may lie in a subfolder.
func (s *Staging) CreatePart(ctx context.Context, name string) (Part, error) {
	if !fs.ValidPath(name) || name == "." || name == successName || isMarker(name) {
		return nil, failure.New(failure.InvalidJob, "%q cannot be the name of an output file", name)
	}
	return s.method.createPart(ctx, name)
}

// Publish makes the kept parts the output. No part may still be open.
func (s *Staging) Publish(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return fmt.Errorf("%s is already published or aborted", s.Dir())
	}
	s.ended = true
	err := s.method.publish(ctx)
	if err != nil {
		// The successor clears what this leaves, and the first error is the cause.
		_ = s.abort(ctx)
	}
	return err
}

// Abort drops the staged output, even if ctx is cancelled. After Publish, which
// tidies up after itself, it does nothing, so it can be deferred.
func (s *Staging) Abort(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return nil
	}
	s.ended = true
	return s.abort(ctx)
}

func (s *Staging) abort(ctx context.Context) error {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	return s.method.abort(ctx)
}

// mayPublish is called before the first step that can change a real output.
func mayPublish(ctx context.Context) {
	monitor.From(ctx).Update(func(r *report.Report) { r.MayHavePublished = true })
}

func cleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
}
