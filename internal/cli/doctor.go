package cli

import (
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/harness"
	"github.com/lifeboat-mr/lifeboat/internal/cli/doctor"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

func doctorCommand() *cobra.Command {
	return hadoopStyle(&cobra.Command{
		Use:   "doctor [flags] [generic options] FOLDER",
		Short: "Check that jobs could run here, before they have to",
		Long: `Check the site files, scratch space, the login, HDFS, Java and Hadoop's client, and
run a small job on each road in a new folder inside FOLDER, which is then removed.

It prints a line for each check, and exits with 1 if any has failed.`,
		Example: "  lifeboat doctor hdfs:///tmp",
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGINT, syscall.SIGTERM)
			defer stop()
			healthy, err := doctor.Run(ctx, args, cmd.OutOrStdout())
			if err == nil && !healthy {
				return exitStatus(harness.ExitFailed)
			}
			return err
		},
	}, slices.Concat(cmdline.Flags, cmdline.GenericOptions))
}
