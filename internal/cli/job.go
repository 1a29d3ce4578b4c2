package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/executor/builtin"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/harness"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/launch"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

func streamingCommand() *cobra.Command {
	return jobCommand(&cobra.Command{
		Use:   "streaming [flags] [generic options] -input PATH -output DIR [options]",
		Short: "Run a Hadoop Streaming job",
		Long: `Run a Hadoop Streaming job. It takes what "mapred streaming" takes, and needs no
Java unless the job names a Java class that Lifeboat lacks.

Streaming options:
  -input PATH          a file, folder or glob; may be repeated
  -output DIR          the folder to write
  -mapper COMMAND      also -combiner and -reducer; a reducer may be NONE or aggregate
  -numReduceTasks N    the number of part files; 0 is map-only
  -file FILE           ship one file to the tasks
  -cmdenv NAME=VALUE   a variable for the commands
  -inputformat CLASS   also -outputformat and -partitioner
  -lazyOutput          write no empty part files`,
		Example: `  lifeboat streaming -input logs -output lines -mapper cat -reducer 'uniq -c'

  # On YARN while it is healthy, and here when it is not:
  lifeboat streaming --placement Auto -files map.py,sum.py \
    -input hdfs:///logs -output hdfs:///reports -mapper map.py -reducer sum.py`,
	})
}

func jarCommand() *cobra.Command {
	return jobCommand(&cobra.Command{
		Use:   "jar [flags] [generic options] APP.jar [MainClass] [ARGS...]",
		Short: "Run a Hadoop job jar, unchanged",
		Long: `Run a Hadoop job jar, unchanged. It takes what "hadoop jar" takes. Flags go before
the jar; every word after it belongs to the driver.

It needs Java, and Hadoop's jars from LIFEBOAT_HADOOP_CLASSPATH or "hadoop classpath".`,
		Example: `  lifeboat jar --map-parallelism 8 --memory 4Gi etl.jar com.example.Etl /logs /reports

  # With HDFS down too, read a backup and write to a local disk:
  lifeboat jar --path-mapping hdfs://prod/=file:///backup/ etl.jar /logs /reports`,
	})
}

func builtinCommand() *cobra.Command {
	programs := ""
	for _, name := range builtin.Names() {
		programs += "\n  " + name + " " + grammar.Examples[name]
	}
	return jobCommand(&cobra.Command{
		Use:   "builtin [flags] NAME [generic options] ARGS...",
		Short: "Run one of Hadoop's example programs, without Java",
		Long:  "Run one of Hadoop's example programs, without Java.\n\nPrograms:" + programs,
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
	start := map[string]func(context.Context, *attempt.Attempt, []string) error{
		"streaming": launch.Streaming, "jar": launch.Jar, "builtin": launch.Builtin,
	}[verb]
	c, args, err := cmdline.Parse(args)
	return exitStatus(harness.Run(c, err, func(ctx context.Context, a *attempt.Attempt) error { return start(ctx, a, args) }))
}
