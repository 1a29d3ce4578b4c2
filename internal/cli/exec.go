package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/internal/cli/standin"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

func execCommand() *cobra.Command {
	flags := slices.DeleteFunc(slices.Clone(cmdline.Flags), func(flag cmdline.Flag) bool { return flag.Name == "dry-run" })
	return hadoopStyle(&cobra.Command{
		Use:   "exec [flags] [generic options] -- COMMAND [ARGS...]",
		Short: "Run a script or tool that calls hadoop, unchanged",
		Long: `Run a command with stand-ins for hadoop, hdfs, mapred and yarn on its PATH and in
its HADOOP_HOME, and exit with its code.

jar, streaming, distcp, archive and a class name run through Lifeboat, with these
flags. fs, dfs, version, classpath and the rest go to Hadoop's own code, with the
path mappings in force. With -files or -archives, the command runs in a new folder
that holds them.`,
		Example: `  lifeboat exec -- ./nightly.sh 2026-12-24
  lifeboat exec --placement Auto -- python3 count.py -r hadoop hdfs:///logs`,
		RunE: func(_ *cobra.Command, args []string) error { return exitStatus(standin.Exec(args)) },
	}, slices.Concat(flags, cmdline.GenericOptions))
}

func hadoopHomeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hadoop-home DIR",
		Short: "Install the stand-ins for hadoop, hdfs, mapred and yarn",
		Long: `Make DIR a HADOOP_HOME whose bin folder holds the stand-ins of "lifeboat exec".
The rest of it links to this machine's Hadoop, so run it again after an upgrade.
Settings come from the lifeboat.* properties in the site files.`,
		Example: `  lifeboat hadoop-home /opt/lifeboat-home`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := filepath.Abs(args[0])
			if err == nil {
				err = standin.WriteHome(dir)
			}
			if err == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "To use it, put %s first on PATH, and set HADOOP_HOME to %s.\n", filepath.Join(dir, "bin"), dir)
			}
			return err
		},
	}
}
