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
	// The job changes and removes settings that a later road must find as they were.
	own := *attempt.From(ctx)
	own.Conf = own.Conf.Clone()

	options, err := cmdline.ParseStreaming(args)
	if err != nil {
		return err
	}
	if options.Help {
		return failure.New(failure.InvalidJob, "-help runs no job; see lifeboat help streaming")
	}
	if err := applyOptions(&own, options); err != nil {
		return err
	}
	job, err := newJob(&own, options)
	if err != nil {
		return err
	}
	if options.Verbose {
		for _, name := range own.Conf.Names() {
			own.Log.Info(name + "=" + conf.Redact(name, own.Conf.Get(name, "")))
		}
	}
	_, err = executor.Run(attempt.With(ctx, &own), job)
	return err
}
