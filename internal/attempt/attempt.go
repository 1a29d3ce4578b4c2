// Package attempt holds what belongs to one process's try at a run. The packages
// below it give a job its memory, scratch space, shipped files and processes.
package attempt

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// ErrDryRun stops a driver once a job has printed its plan. It is no failure.
var ErrDryRun = errors.New("dry run: no task was started")

// ErrSuccessorFollows is part of the cause that stops an attempt whose run goes on in another.
var ErrSuccessorFollows = errors.New("another attempt follows")

// An Attempt is one try at a run: one pod, or one command typed in a shell.
type Attempt struct {
	*settings.Settings
	*monitor.Monitor
}

// New starts an attempt. Without a run id in c, it is a new run. With an error it
// still returns the attempt, so that the error can be reported.
func New(c *conf.Conf, log *slog.Logger) (*Attempt, error) {
	run := c.Get(settings.RunIDProperty, "")
	if run != "" {
		c.Pin(settings.RunIDProperty, run)
	} else {
		// Only a pinned id turns on checkpoints, and no later command can name this one.
		run = strings.ToLower(rand.Text()[:16])
		c.Set(settings.RunIDProperty, run)
	}
	return (&Attempt{Monitor: monitor.New(run, log)}).ForJob(c)
}

// ForJob returns the same attempt with the settings in c, which are the
// attempt's own as one of its jobs has changed them.
func (a *Attempt) ForJob(c *conf.Conf) (*Attempt, error) {
	s, err := settings.Read(c)
	for _, warning := range s.Warnings() {
		a.Note("%s", warning)
	}
	return &Attempt{s, a.Monitor}, err
}

type contextKey struct{}

// With returns a context that carries a to the public functions of executor,
// whose signatures have no place for it. Everything else takes it as an argument.
func With(ctx context.Context, a *Attempt) context.Context {
	return context.WithValue(monitor.With(ctx, a.Monitor), contextKey{}, a)
}

// From returns the attempt that ctx carries. A program that embeds the engine
// has none, and gets a new one with the default settings.
func From(ctx context.Context) *Attempt {
	a, ok := ctx.Value(contextKey{}).(*Attempt)
	if !ok {
		a, _ = New(conf.New(), slog.Default()) // The defaults are valid.
	}
	return a
}
