package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/cli/kubectl"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// kubeconfigFlags gives cmd kubectl's flags, and returns what connects by them.
func kubeconfigFlags(cmd *cobra.Command) (connect func() (*kubectl.Client, error)) {
	rules, overrides := clientcmd.NewDefaultClientConfigLoadingRules(), &clientcmd.ConfigOverrides{}
	cmd.Flags().StringVar(&rules.ExplicitPath, clientcmd.RecommendedConfigPathFlag, "", "the kubeconfig file to use")
	all := &cobra.Command{}
	clientcmd.BindOverrideFlags(overrides, all.Flags(), clientcmd.RecommendedConfigOverrideFlags(""))
	all.Flags().VisitAll(func(flag *pflag.Flag) {
		// The rest work too, but would bury the command's own in its help.
		flag.Hidden = flag.Name != clientcmd.FlagNamespace && flag.Name != clientcmd.FlagContext
		cmd.Flags().AddFlag(flag)
	})
	return func() (*kubectl.Client, error) {
		ctrllog.SetLogger(logr.Discard())
		return kubectl.Connect(clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides))
	}
}

// onJob makes cmd a command that takes the name of a job in the cluster.
func onJob(cmd *cobra.Command, run func(context.Context, *kubectl.Client, *v1alpha1.MapReduceJob) error) *cobra.Command {
	connect := kubeconfigFlags(cmd)
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		client, err := connect()
		if err != nil {
			return err
		}
		job, err := client.Get(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		return run(cmd.Context(), client, job)
	}
	cmd.ValidArgsFunction = completeNames(connect, v1alpha1.Kind)
	return cmd
}

// completeNames completes a command's one argument from the objects of a kind.
func completeNames(connect func() (*kubectl.Client, error), kind string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
		if client, err := connect(); err == nil && len(args) == 0 {
			names, _ = client.Names(cmd.Context(), kind)
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

// follow prints a job's name and, if asked to, waits for its result. As with
// Hadoop's client, a signal ends the waiting and not the job.
func follow(ctx context.Context, client *kubectl.Client, name string, wait bool) error {
	if _, err := fmt.Println(name); err != nil || !wait {
		return err
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	defer signal.Stop(signals)
	done := make(chan error, 1)
	go func() { done <- client.Follow(ctx, name, os.Stderr) }()
	select {
	case err := <-done:
		return err
	case sig := <-signals:
		fmt.Fprintf(os.Stderr, "%s is still in the cluster. To stop it: kubectl delete mrj %[1]s\n", name)
		return exitStatus(128 + sig.(syscall.Signal))
	}
}

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status NAME",
		Short: "Say how a job in the cluster is going",
		Example: `  kubectl lifeboat status daily-words

  # Follow a job that was applied from a manifest, and exit with its result:
  kubectl lifeboat status --wait daily-words`,
	}
	wait := cmd.Flags().Bool("wait", false, "follow the job, and exit with its result")
	return onJob(cmd, func(ctx context.Context, client *kubectl.Client, job *v1alpha1.MapReduceJob) error {
		if *wait {
			return follow(ctx, client, job.Name, true)
		}
		_, err := fmt.Print(kubectl.Describe(job, time.Now()))
		return err
	})
}

func logsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "logs NAME",
		Short: "Print the log of a job in the cluster",
		Long: `Print the log of a job in the cluster. If its pod is gone, or the job itself, the
log comes from its history, with this machine's site files and credentials.`,
		Example: `  kubectl lifeboat logs -f daily-words
  kubectl lifeboat logs --attempt 1 daily-words`,
		Args: cobra.ExactArgs(1),
	}
	var options kubectl.LogOptions
	cmd.Flags().BoolVarP(&options.Follow, "follow", "f", false, "keep printing until the attempt ends")
	cmd.Flags().Int32Var(&options.Attempt, "attempt", 0, "the attempt to show (default: the latest)")
	cmd.Flags().StringVar(&options.History, "history", "", "the job's history.uri, as a `URI` that this machine can reach (default: from the job, its schedule or its class)")
	connect := kubeconfigFlags(cmd)
	cmd.ValidArgsFunction = completeNames(connect, v1alpha1.Kind)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		client, err := connect()
		if err != nil {
			return err
		}
		return client.Logs(cmd.Context(), args[0], options, os.Stdout)
	}
	return cmd
}

func rerunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rerun NAME",
		Short:   "Run a job in the cluster again",
		Long:    "Run a job in the cluster again, by changing spec.rerun. A run in progress is stopped first.",
		Example: "  kubectl lifeboat rerun --wait daily-words",
	}
	wait := cmd.Flags().Bool("wait", false, "follow the new run, and exit with its result")
	return onJob(cmd, func(ctx context.Context, client *kubectl.Client, job *v1alpha1.MapReduceJob) error {
		if job.Status.Phase == v1alpha1.PhaseSucceeded && job.Spec.OutputPolicy == v1alpha1.OutputErrorIfExists {
			printNotes("outputPolicy is ErrorIfExists, so the new run fails if the last one's output is still there.")
		}
		if job.Spec.OutputPolicy == v1alpha1.OutputSkipIfComplete {
			printNotes("outputPolicy is SkipIfComplete, so the new run is skipped if the output is complete. Use Replace to write it again.")
		}
		if err := client.Rerun(ctx, job); err != nil {
			return err
		}
		return follow(ctx, client, job.Name, *wait)
	})
}

func printNotes(notes ...string) {
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, "Note:", report.Printable(note))
	}
}
