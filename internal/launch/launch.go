// Package launch picks the road that a job takes: the Go engine where it can,
// and otherwise Hadoop's own code, locally or on YARN.
package launch

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/lifeboat-mr/lifeboat/executor/builtin"
	"github.com/lifeboat-mr/lifeboat/executor/streaming"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/jvm"
	"github.com/lifeboat-mr/lifeboat/internal/launch/placement"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// Builtin runs the program that args start with.
func Builtin(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return failure.New(failure.InvalidJob, "name a program: %s", strings.Join(builtin.Names(), ", "))
	}
	c := attempt.From(ctx).Conf
	rest, err := cmdline.ParseInto(c, args[1:])
	if err != nil {
		return err
	}
	if where := strings.TrimSpace(c.Get(conf.Placement, "Local")); !strings.EqualFold(where, "Local") {
		return failure.New(failure.InvalidJob, "placement %s is for streaming jobs and jars; a builtin runs locally", where)
	}
	err = builtin.Run(ctx, args[0], rest)
	if failure.ReasonOf(err) == failure.NeedsJava {
		return fmt.Errorf("%w; `lifeboat jar` can run %s from Hadoop's examples jar", err, args[0])
	}
	return err
}

// Streaming runs a Streaming job. args are its options, after the generic ones.
func Streaming(ctx context.Context, args []string) error {
	a := attempt.From(ctx)
	places, err := placement.New(a.Conf)
	if err != nil {
		return err
	}
	native := func(ctx context.Context) error { return streaming.Run(ctx, args) }
	if places != nil {
		return jvm.Run(ctx, jvm.Driver{Args: args, Native: native}, places)
	}
	declined := native(ctx)
	if failure.ReasonOf(declined) != failure.NeedsJava {
		return declined
	}
	a.Log.Info("using the Java runner: " + declined.Error())
	err = jvm.Run(ctx, jvm.Driver{Args: args}, nil)
	if failure.ReasonOf(err) == failure.NeedsJava {
		return fmt.Errorf("%w; %w", declined, err)
	}
	return err
}

// Jar runs what follows `hadoop jar`.
func Jar(ctx context.Context, args []string) error {
	if len(args) == 0 || args[0] == "" {
		return failure.New(failure.InvalidJob, "usage: lifeboat jar [flags] APP.jar [MainClass] ARGS...")
	}
	c := attempt.From(ctx).Conf
	if IsStreamingJar(args[0]) {
		rest, err := cmdline.ParseInto(c, args[1:])
		if err != nil {
			return err
		}
		return Streaming(ctx, rest)
	}
	places, err := placement.New(c)
	if err != nil {
		return err
	}
	return jvm.Run(ctx, jvm.Driver{Jar: args[0], Args: args[1:]}, places)
}

// IsStreamingJar reports whether a path or URI names Hadoop's Streaming jar. The
// file need not exist, since the Go engine has no use for it.
func IsStreamingJar(name string) bool {
	base := strings.ToLower(path.Base(name))
	version, ok := strings.CutPrefix(base, "hadoop-streaming")
	version, isJar := strings.CutSuffix(version, ".jar")
	// A version starts with a digit, or is a pattern that no shell expanded.
	// Anything else, such as hadoop-streaming-formats.jar, is someone's own.
	version = strings.TrimPrefix(version, "-")
	return ok && isJar && (version == "" || strings.ContainsAny(version[:1], "0123456789*"))
}
