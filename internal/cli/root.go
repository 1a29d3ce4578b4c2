// Package cli defines the commands of the lifeboat binary.
package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/harness"
	"github.com/lifeboat-mr/lifeboat/internal/cli/standin"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

const about = `Lifeboat runs Hadoop MapReduce jobs when Hadoop is down: the same jar or
Streaming command, with the same output, on this machine or in one pod.

Exit codes:
  0      the job succeeded
  1      it failed, and another try may succeed
  2      the command line, spec or settings must change
  3      something else must change: an input, the output, a permission, a limit
  128+N  signal N stopped it
A jar's driver that fails by itself keeps its own code, and exec exits with its
command's.`

// Main runs the command line argv, and returns the code to exit with.
func Main(version string, argv []string) (exitCode int) {
	if name := filepath.Base(argv[0]); slices.Contains(grammar.Launchers, name) {
		return standin.Main(name, argv)
	}
	root, args := rootCommand(version), argv[1:]
	// kubectl finds a plugin, and its completion, by these names.
	switch filepath.Base(argv[0]) {
	case "kubectl_complete-lifeboat":
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
		fallthrough
	case "kubectl-lifeboat":
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl lifeboat"}
	}
	// Whatever fails before a command starts is a mistake in the command line.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		if !started {
			err = failure.New(failure.InvalidJob, "%w\nRun '%s --help' for usage.", err, cmd.CommandPath())
		}
		printError(err)
	}
	return harness.ExitCode(err)
}

// An exitStatus ends the program with that code and no further message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func printError(err error) { fmt.Fprintln(os.Stderr, "lifeboat:", report.Printable(err.Error())) }

func rootCommand(version string) *cobra.Command {
	root := &cobra.Command{
		Use:   "lifeboat",
		Short: "Run Hadoop MapReduce jobs when Hadoop is down",
		Long:  about,
		Example: `  # A script or tool that calls hadoop, unchanged:
  lifeboat exec -- ./nightly.sh 2026-12-24

  # Where you typed "hadoop jar" or "mapred streaming":
  lifeboat jar etl.jar com.example.Etl /logs /reports
  lifeboat streaming -files map.py -input /logs -output /reports -mapper map.py

  # The same job on Kubernetes:
  kubectl lifeboat submit -- hadoop jar hdfs:///apps/etl.jar /logs /reports`,
		Version:       fmt.Sprintf("%s (%s, %s/%s)", version, runtime.Version(), runtime.GOOS, runtime.GOARCH),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("On this machine:",
		execCommand(),
		hadoopHomeCommand(),
		streamingCommand(),
		jarCommand(),
		builtinCommand(),
		runCommand(),
		waitCommand(),
		diffCommand(),
		doctorCommand(),
	)
	group("On Kubernetes:",
		convertCommand(),
		submitCommand(),
		statusCommand(),
		logsCommand(),
		rerunCommand(),
		triggerCommand(),
		operatorCommand(),
	)
	root.AddCommand(copySelfCommand(), &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintln(cmd.OutOrStdout(), root.DisplayName(), "version", root.Version)
		},
	})
	return root
}
