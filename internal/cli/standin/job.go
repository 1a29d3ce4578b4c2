package standin

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/harness"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/launch"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// The exit codes of Hadoop Streaming for a job that was not submitted.
const exitOutputExists, exitNotLaunched = 4, 5

// runJobs runs a call that may submit jobs, and returns Hadoop's exit code for it.
func runJobs(call grammar.Call, s script, c *conf.Conf, badOption error) (exitCode int) {
	if call.Verb == grammar.VerbStreaming {
		var err error
		call.Args, err = cmdline.ParseInto(c, call.Args)
		badOption = cmp.Or(badOption, err)
	}
	s.identify(c)
	if from, _ := settings.StandbyMappingProperties(0); c.Get(from, "") != "" {
		// A job that chose the copy alone would part from its script's hadoop fs commands.
		c.Pin(settings.StandbyBarredProperty, "true")
	}
	if _, chosen := c.Raw(settings.OutputMarkerProperty); !chosen {
		// Scripts count an output's files, and load all of them.
		c.Set(settings.OutputMarkerProperty, settings.Auto)
	}

	kills := make(chan int)
	client := &clientLog{kills: kills}
	send := reportTo(s.Listener)
	final, err := harness.RunAs(harness.Voice{
		NewLog: func(console *render.Console, redact func(string) string) *slog.Logger {
			client.log = newLog4j(console, redact)
			return client.log
		},
		Show: func(r report.Report) {
			client.show(r)
			send(r)
		},
	}, c, badOption, func(ctx context.Context, a *attempt.Attempt) error {
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		go obeyKills(ctx, cancel, a, kills)
		return start(ctx, a, call)
	})

	if cause := final.Failure; cause != nil {
		client.log.Error(string(cause.Reason) + ": " + cause.Message)
	}
	switch {
	case failure.ReasonOf(err) == failure.Interrupted:
		return harness.ExitCode(err)
	case call.Verb == grammar.VerbStreaming:
		return endStreaming(client.log, call.Args, final)
	case final.DriverExitCode != nil:
		return *final.DriverExitCode
	case err == nil:
		return 0
	case call.Verb == grammar.VerbJar && !isFile(call.Args):
		if len(call.Args) > 0 && failure.ReasonOf(err) == failure.InputMissing {
			fmt.Fprintln(os.Stderr, "JAR does not exist or is not a normal file:", report.Printable(call.Args[0]))
		}
		return exitRefused
	}
	return exitFailed
}

func start(ctx context.Context, a *attempt.Attempt, call grammar.Call) error {
	memory, release, err := claimMemory(a.Settings)
	if err != nil {
		return err
	}
	defer release()
	a.Set(settings.MemoryProperty, strconv.FormatInt(memory, 10))
	if a, err = a.ForJob(a.Conf); err != nil {
		return err
	}
	switch call.Verb {
	case grammar.VerbStreaming:
		return launch.Streaming(ctx, a, call.Args)
	case grammar.VerbJar:
		return launch.Jar(ctx, a, call.Args)
	}
	return launch.Class(ctx, a, call.Class, call.Args)
}

// isFile reports whether the arguments of `hadoop jar` start with a local file.
func isFile(args []string) bool {
	if len(args) == 0 {
		return false
	}
	info, err := os.Stat(args[0])
	return err == nil && info.Mode().IsRegular()
}

// endStreaming prints the last lines of Hadoop Streaming, and returns its exit code.
func endStreaming(log *slog.Logger, args []string, final report.Report) (exitCode int) {
	log = log.With(loggerKey, "streaming.StreamJob")
	if final.Failure == nil {
		if options, err := cmdline.ParseStreaming(args); err == nil {
			log.Info("Output directory: " + options.Output)
		}
		return 0
	}
	exitCode, lastWords := exitFailed, "Job not successful!"
	switch reason := final.Failure.Reason; {
	case reason == failure.OutputExists:
		exitCode, lastWords = exitOutputExists, "Error launching job , Output path already exists : "+final.Failure.Message
	case len(final.Jobs) > 0, reason == failure.InvalidJob:
	default:
		exitCode, lastWords = exitNotLaunched, "Error Launching job : "+final.Failure.Message
	}
	// Where Hadoop's own driver ran, it has said all this.
	if final.DriverExitCode == nil || *final.DriverExitCode == 0 {
		log.Error(lastWords)
		fmt.Fprintln(os.Stderr, "Streaming Command Failed!")
	}
	return exitCode
}
