// Package attempt carries what belongs to one process's try at a run: its
// settings, its log and its live report.
package attempt

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
)

// maxNotes keeps a warning that every task repeats in new words from growing
// the report without bound.
const maxNotes = 50

// ErrDryRun stops a driver once a job has printed its preflight. It is no failure.
var ErrDryRun = errors.New("dry run: no task was started")

// An Attempt is one try at a run: one pod, or one command typed in a shell.
type Attempt struct {
	// Conf holds the site files and the command line. Jobs work on clones.
	Conf    *conf.Conf
	Log     *slog.Logger
	Monitor *monitor.Monitor
}

// New starts an attempt. Without a run id in c, it is a new run.
func New(c *conf.Conf, log *slog.Logger) *Attempt {
	run := c.Get(conf.RunID, "")
	if run == "" {
		run = strings.ToLower(rand.Text()[:16])
	}
	c.Pin(conf.RunID, run)
	return &Attempt{Conf: c, Log: log, Monitor: monitor.New(run)}
}

// Note logs a warning and keeps it in the report, once.
func (a *Attempt) Note(format string, args ...any) {
	note, known := fmt.Sprintf(format, args...), false
	a.Monitor.Update(func(r *report.Report) {
		known = slices.Contains(r.Notes, note)
		if !known && len(r.Notes) < maxNotes {
			r.Notes = append(r.Notes, note)
		}
	})
	if !known {
		a.Log.Warn(note)
	}
}

// Waiting says what the attempt waits for. Nil says that the wait is over.
func (a *Attempt) Waiting(cause *report.Cause) {
	a.Monitor.Update(func(r *report.Report) { r.Waiting = cause })
}

type contextKey struct{}

// With returns a context that carries a.
func With(ctx context.Context, a *Attempt) context.Context {
	return context.WithValue(ctx, contextKey{}, a)
}

// From returns the attempt that ctx carries. A program that embeds the engine
// has none, and gets a new one with no settings.
func From(ctx context.Context) *Attempt {
	if a, ok := ctx.Value(contextKey{}).(*Attempt); ok {
		return a
	}
	return New(conf.New(), slog.Default())
}
