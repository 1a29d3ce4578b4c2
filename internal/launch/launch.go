// Package launch picks the road that a job takes: the Go engine where it can,
// and otherwise Hadoop's own code, here or on YARN. No other package chooses.
package launch

import (
	"context"
	"fmt"
	"strings"

	"github.com/lifeboat-mr/lifeboat/executor/builtin"
	"github.com/lifeboat-mr/lifeboat/executor/streaming"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
	"github.com/lifeboat-mr/lifeboat/internal/jvm"
	"github.com/lifeboat-mr/lifeboat/internal/launch/placement"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// Builtin runs the program that args start with.
func Builtin(ctx context.Context, a *attempt.Attempt, args []string) error {
	if len(args) == 0 {
		return failure.New(failure.InvalidJob, "name a program: %s", strings.Join(builtin.Names(), ", "))
	}
	a, rest, err := withOptions(a, args[1:])
	if err != nil {
		return err
	}
	if a.Placement != settings.Local {
		return failure.New(failure.InvalidJob, "placement %s is for streaming jobs and jars; a builtin runs locally", a.Placement)
	}
	a.Pin(settings.ProgramDigestProperty, fmt.Sprintf("%s %q", args[0], rest))
	err = builtin.Run(attempt.With(ctx, a), args[0], rest)
	if failure.ReasonOf(err) == failure.NeedsJava {
		return fmt.Errorf("%w; `lifeboat jar` can run %s from Hadoop's examples jar", err, args[0])
	}
	return err
}

// Streaming runs a Streaming job. args are its options, after the generic ones.
func Streaming(ctx context.Context, a *attempt.Attempt, args []string) error {
	driver := jvm.Driver{Args: args}
	goEngineElse := func(ctx context.Context, a *attempt.Attempt, javaRunner func() error) error {
		declined := streaming.Run(attempt.With(ctx, a), args)
		if failure.ReasonOf(declined) != failure.NeedsJava {
			return declined
		}
		a.Log.Info("using the Java runner: " + declined.Error())
		err := javaRunner()
		if failure.ReasonOf(err) == failure.NeedsJava {
			return fmt.Errorf("%w; %w", declined, err)
		}
		return err
	}
	if a.Placement == settings.Local {
		return goEngineElse(ctx, a, func() error { return runDriver(ctx, a, driver, jvm.RunLocally) })
	}
	// Only Hadoop's own client can submit to YARN, so its JVM stays beside the Go engine.
	return runDriver(ctx, a, driver, func(ctx context.Context, job *jvm.Job) error {
		beside, err := job.HandOver()
		if err != nil {
			return err
		}
		return goEngineElse(ctx, beside, func() error { return jvm.RunLocally(ctx, job) })
	})
}

// Jar runs what follows `hadoop jar`.
func Jar(ctx context.Context, a *attempt.Attempt, args []string) error {
	if len(args) == 0 || args[0] == "" {
		return failure.New(failure.InvalidJob, "usage: lifeboat jar [flags] APP.jar [MainClass] ARGS...")
	}
	if !grammar.IsStreamingJar(args[0]) {
		return runDriver(ctx, a, jvm.Driver{Jar: args[0], Args: args[1:]}, jvm.RunLocally)
	}
	a, rest, err := withOptions(a, args[1:])
	if err != nil {
		return err
	}
	return Streaming(ctx, a, rest)
}

// Class runs what follows `hadoop CLASS`.
func Class(ctx context.Context, a *attempt.Attempt, class string, args []string) error {
	return runDriver(ctx, a, jvm.Driver{Class: class, Args: args}, jvm.RunLocally)
}

// runDriver runs a Java driver. Its jobs take the road here, unless the placement
// sends them to YARN first.
func runDriver(ctx context.Context, a *attempt.Attempt, driver jvm.Driver, here jvm.Road) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	road, err := placement.Road(a.Settings, here, stop)
	if err != nil {
		return err
	}
	return jvm.Run(ctx, a, driver, road)
}

// withOptions adds the options that lead args, which follow a program's name.
func withOptions(a *attempt.Attempt, args []string) (_ *attempt.Attempt, rest []string, err error) {
	if rest, err = cmdline.ParseInto(a.Conf, args); err == nil {
		a, err = a.ForJob(a.Conf)
	}
	return a, rest, err
}
