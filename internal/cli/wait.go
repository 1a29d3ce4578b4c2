package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/harness"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/waitfor"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

func waitCommand() *cobra.Command {
	flags := slices.DeleteFunc(slices.Clone(cmdline.Flags), func(flag cmdline.Flag) bool {
		return !slices.Contains([]string{"path-mapping", "standby-mapping", "fallback-after", "report"}, flag.Name)
	})
	timeout := cmdline.Flag{Name: "timeout", Value: "DURATION", Usage: "how long to wait; 0 looks once (default: 24h)"}
	return hadoopStyle(&cobra.Command{
		Use:   "wait [flags] [generic options] PATH...",
		Short: "Wait until some paths exist",
		Long: `Wait until each file, folder or glob matches something, as a job's waitFor does.
It waits through an outage of the store too, and exits with 3 after the timeout.`,
		Example: `  lifeboat wait --timeout 6h hdfs:///logs/2026-12-24/_SUCCESS && ./nightly.sh 2026-12-24`,
		RunE: func(_ *cobra.Command, args []string) error {
			limit, args, badTimeout := cutTimeout(args)
			c, paths, badOption := cmdline.Parse(args)
			if i := slices.IndexFunc(paths, cmdline.IsOption); i >= 0 {
				badOption = cmp.Or(badOption, failure.New(failure.InvalidJob, "%s must come before the paths", paths[i]))
			}
			return exitStatus(harness.Run(c, cmp.Or(badTimeout, badOption), func(ctx context.Context, a *attempt.Attempt) error {
				return waitfor.Paths(ctx, a, paths, limit)
			}))
		},
	}, slices.Concat([]cmdline.Flag{timeout}, flags, cmdline.GenericOptions))
}

// cutTimeout takes --timeout out of args. It is no setting, since no job has it.
func cutTimeout(args []string) (limit time.Duration, rest []string, err error) {
	limit = waitfor.DefaultTimeout
	for i := 0; i < len(args); i++ {
		flag, text, joined := strings.Cut(args[i], "=")
		if flag != "--timeout" {
			rest = append(rest, args[i])
			continue
		}
		if !joined && i+1 < len(args) {
			i++
			text = args[i]
		}
		var bad error
		if limit, bad = conf.ParseDuration(text, time.Second); bad != nil || limit < 0 {
			err = failure.New(failure.InvalidJob, "--timeout: %q is not a duration such as 6h", text)
		}
	}
	return limit, rest, err
}
