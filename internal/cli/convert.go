package cli

import (
	"os"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/lifeboat-mr/lifeboat/internal/cli/convert"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert [flags] -- hadoop jar ...",
		Short: "Print a Hadoop command as a MapReduceJob or a MapReduceSchedule",
		Long: `Print a "hadoop jar", "mapred streaming", "hadoop distcp" or "hadoop CLASS" command,
a script, or a lifeboat command as a MapReduceJob, for "kubectl apply -f" or
"lifeboat run -f".

Local scripts, small jars and the site files in HADOOP_CONF_DIR become ConfigMaps.
Credentials become references to a Secret, and are not printed.

With --schedule it prints a MapReduceSchedule. A placeholder such as @{-1d %F} in
the command then stands for the day before each run.`,
		Example: `  lifeboat convert --name daily-words --placement Auto --memory 4Gi -- \
    mapred streaming -files map.py -input /logs -output /reports -mapper map.py > job.yaml
  lifeboat convert --schedule '0 2 * * *' --time-zone Europe/Berlin -- ./nightly.sh '@{-1d %F}'`,
	}
	options := convertFlags(cmd)
	cmd.Flags().StringVarP(&options.Namespace, "namespace", "n", "", "the namespace to write in the manifest")
	cmd.Flags().StringVar(&options.Schedule, "schedule", "", "print a MapReduceSchedule with this `CRON` expression")
	cmd.Flags().StringVar(&options.TimeZone, "time-zone", "", "the schedule's `ZONE`, such as Europe/Berlin (default: UTC)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		options.Upload = options.UploadDir != ""
		result, err := convert.Convert(args, *options)
		if err != nil {
			return err
		}
		manifest, notes, err := result.YAML()
		if err != nil {
			return err
		}
		_, err = os.Stdout.Write(manifest)
		printNotes(notes...)
		return err
	}
	return cmd
}

func submitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit [flags] -- hadoop jar ...",
		Short: "Run a Hadoop command in the cluster, and exit with its result",
		Long: `Convert a Hadoop command as "convert" does, apply it, follow it, and exit with its
result. The job's name goes to stdout and its log to stderr.

Each call makes a new job. With --name, a second call follows the first one's job.
Credentials go into a Secret, which is deleted with the job, as are its ConfigMaps.
Local files too large for a ConfigMap are uploaded, and stay for the next call.`,
		Example: `  kubectl lifeboat submit -n etl --placement Auto --cpus 8 --memory 16Gi -- \
    hadoop jar hdfs:///apps/etl.jar com.example.Etl /logs /reports`,
	}
	options, connect := convertFlags(cmd), kubeconfigFlags(cmd)
	wait := cmd.Flags().Bool("wait", true, "follow the job; --wait=false returns once it is created")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options.NameSuffix, options.Upload = "-"+rand.String(8), true
		result, err := convert.Convert(args, *options)
		if err != nil {
			return err
		}
		objects, err := result.Objects(true)
		if err != nil {
			return err
		}
		printNotes(result.Notes...)
		client, err := connect()
		if err != nil {
			return err
		}
		if err := client.Submit(cmd.Context(), objects[len(objects)-1], objects[:len(objects)-1]); err != nil {
			return err
		}
		return follow(cmd.Context(), client, result.Job.Name, *wait)
	}
	return cmd
}

func convertFlags(cmd *cobra.Command) *convert.Options {
	options, flags := &convert.Options{}, cmd.Flags()
	cmd.Args = cobra.MinimumNArgs(1)
	flags.SetInterspersed(false)
	flags.SortFlags = false
	flags.StringVar(&options.Name, "name", "", "the job's `NAME` (default: from the program)")
	flags.StringVar(&options.Class, "class", "", "the `NAME` of a MapReduceClass, whose Hadoop settings are used instead of HADOOP_CONF_DIR")
	flags.StringVar(&options.Image, "image", "", "the `IMAGE` to run in, such as one with your scripts' interpreter")
	flags.StringVar(&options.CPUs, "cpus", "", "the pod's CPU limit, `N`")
	flags.StringArrayVar(&options.Claims, "claim", nil, "mount a PersistentVolumeClaim, as `CLAIM:/PATH`; may be repeated")
	flags.StringVar(&options.HadoopConfigMap, "hadoop-configmap", "", "the `NAME` of a ConfigMap of site files, to use instead of HADOOP_CONF_DIR")
	flags.StringVar(&options.Principal, "principal", "", "the Kerberos `PRINCIPAL` to log in as")
	flags.StringVar(&options.KeytabSecret, "keytab-secret", "", "the Secret with its keytab, as `NAME[:KEY]` (default key: keytab)")
	flags.BoolVar(&options.Repeatable, "repeatable", false, "let another pod run a script again once it has begun")
	flags.StringVar(&options.UploadDir, "upload-to", "", "the folder `URI` for files too large for a ConfigMap (submit's default: .lifeboat/uploads in your home on HDFS)")
	cmd.MarkFlagsRequiredTogether("principal", "keytab-secret")
	for _, flag := range cmdline.Flags {
		if !flag.InManifest {
			continue
		}
		flags.Func(flag.Name, flag.Usage, func(value string) error {
			options.Flags = append(options.Flags, flag.String(), value)
			return nil
		})
		if flag.Choices != nil {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(flag.Choices, cobra.ShellCompDirectiveNoFileComp))
		}
	}
	return options
}
