package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/executor/builtin"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/cmdline"
	"github.com/lifeboat-mr/lifeboat/internal/failure"
	"github.com/lifeboat-mr/lifeboat/internal/harness"
)

func builtinCommand() *cobra.Command {
	return jobCommand(&cobra.Command{
		Use:   "builtin [flags] NAME [generic options] ARGS...",
		Short: "Run one of Hadoop's example programs, without Java",
		Long: `Run one of Hadoop's example programs, without Java.

Programs:
  wordcount IN... OUT
  grep IN OUT REGEX [GROUP]
  teragen ROWS OUT
  terasort IN OUT
  teravalidate IN OUT`,
		Example: `  lifeboat builtin --report report.html wordcount books counts
  lifeboat builtin --memory 1Gi terasort -D mapreduce.job.reduces=4 rows sorted`,
		ValidArgs: builtin.Names(),
	})
}

func jobCommand(cmd *cobra.Command) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return runJob(cmd.Name(), args) }
	return hadoopStyle(cmd, slices.Concat(cmdline.Flags, cmdline.GenericOptions))
}

// runJob runs `lifeboat VERB ARGS...` for the verbs that name a job.
func runJob(verb string, args []string) error {
	start := map[string]func(context.Context, []string) error{
		"builtin": runBuiltin,
	}[verb]
	c, args, err := cmdline.Parse(args)
	if c == nil {
		return err
	}
	// A bad option goes through the harness too, so that a pod reports it.
	return exitStatus(harness.Run(c, func(ctx context.Context) error {
		if err != nil {
			return err
		}
		return start(ctx, args)
	}))
}

func runBuiltin(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return failure.New(failure.InvalidJob, "name a program: %v", builtin.Names())
	}
	rest, err := cmdline.ParseInto(attempt.From(ctx).Conf, args[1:])
	if err != nil {
		return err
	}
	return builtin.Run(ctx, args[0], rest)
}
