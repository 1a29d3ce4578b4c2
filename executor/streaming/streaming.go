// Package streaming runs Hadoop Streaming jobs, whose mappers and reducers are
// commands that read and write lines.
package streaming

import (
	"context"

	"github.com/lifeboat-mr/lifeboat/executor"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// Run runs the job that args describe: Streaming's options, from -input on. The
// generic options come with ctx, as under [executor.MainFunc]. A job that names a
// Java class which the engine lacks is refused before any work.
func Run(ctx context.Context, args []string) error {
	options, err := cmdline.ParseStreaming(args)
	if err != nil {
		return err
	}
	if options.Help {
		return failure.New(failure.InvalidJob, "-help runs no job; see lifeboat help streaming")
	}
	// The job changes and removes properties that the Java runner may need as they were.
	a := attempt.From(ctx)
	c := a.Clone()
	if err := applyOptions(a.Monitor, c, options); err != nil {
		return err
	}
	if a, err = a.ForJob(c); err != nil {
		return err
	}
	job, err := newJob(a, options)
	if err != nil {
		return err
	}
	if options.Verbose {
		for _, name := range c.Names() {
			a.Log.Info(name + "=" + conf.Redact(name, c.Get(name, "")))
		}
	}
	_, err = executor.Run(attempt.With(ctx, a), job)
	return err
}
