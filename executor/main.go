package executor

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/harness"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// Main runs job as the whole program, and exits. The command line is
//
//	[Lifeboat's flags] [Hadoop's generic options] INPUT... OUTPUT
//
// which is what a MapReduceJob passes to its spec.program. The paths may be left
// out if job names its own.
func Main(job *Job) {
	runProgram(false, func(ctx context.Context, args []string) error {
		withPaths := *job
		switch {
		case len(args) >= 2:
			withPaths.Input, withPaths.Output = nil, args[len(args)-1]
			for _, list := range args[:len(args)-1] {
				withPaths.Input = append(withPaths.Input, conf.SplitPathArgument(list)...)
			}
		case len(args) == 1 || job.Output == "":
			return failure.New(failure.InvalidJob, "usage: %s [flags] [generic options] INPUT... OUTPUT", os.Args[0])
		}
		_, err := Run(ctx, &withPaths)
		return err
	})
}

// MainFunc is [Main] for a driver that reads its own arguments or runs several
// jobs. args is what follows the flags and generic options. Pass ctx to [Run].
// A retry runs the driver again from its start, and replaces what it published.
func MainFunc(driver func(ctx context.Context, args []string) error) {
	runProgram(true, driver)
}

func runProgram(severalJobs bool, driver func(ctx context.Context, args []string) error) {
	c, args, err := cmdline.Parse(os.Args[1:])
	c.Pin(settings.DriverProperty, strconv.FormatBool(severalJobs))
	os.Exit(harness.Run(c, err, func(ctx context.Context, a *attempt.Attempt) error {
		if a.Resume {
			if err := identifyProgram(c, args); err != nil {
				return err
			}
		}
		return driver(attempt.With(ctx, a), args)
	}))
}

// identifyProgram keeps a rebuilt program from resuming its predecessor's work.
func identifyProgram(c *conf.Conf, args []string) error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	binary, err := os.Open(path)
	if err != nil {
		return err
	}
	defer binary.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, binary); err != nil {
		return err
	}
	fmt.Fprintf(digest, "%q", args)
	c.Pin(settings.ProgramDigestProperty, fmt.Sprintf("%x", digest.Sum(nil)))
	return nil
}
