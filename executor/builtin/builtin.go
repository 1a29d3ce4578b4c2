// Package builtin holds the programs of Hadoop's examples jar that people use to
// try and to measure a cluster. They are written on the public API alone.
package builtin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

type program struct {
	arguments string
	// run returns errUsage if args do not fit.
	run func(ctx context.Context, args []string) error
}

var errUsage = errors.New("wrong arguments")

var programs = map[string]program{
	"grep":         {"INPUT OUTPUT REGEX [GROUP]", grep},
	"teragen":      {"ROWS OUTPUT", teraGen},
	"terasort":     {"INPUT OUTPUT", teraSort},
	"teravalidate": {"INPUT REPORT", teraValidate},
	"wordcount":    {"INPUT... OUTPUT", wordCount},
}

// Names lists the programs.
func Names() []string { return slices.Sorted(maps.Keys(programs)) }

// Run runs a program as a driver under executor.MainFunc would. args are those
// of Hadoop's program of that name, without the generic options.
func Run(ctx context.Context, name string, args []string) error {
	p, known := programs[name]
	if !known {
		return failure.New(failure.InvalidJob, "there is no builtin %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	a := attempt.From(ctx)
	a.Conf.Pin(conf.ProgramDigest, fmt.Sprintf("%s %q", name, args))
	err := p.run(attempt.With(ctx, a), args)
	if errors.Is(err, errUsage) {
		return failure.New(failure.InvalidJob, "usage: lifeboat builtin %s [generic options] %s", name, p.arguments)
	}
	return err
}
