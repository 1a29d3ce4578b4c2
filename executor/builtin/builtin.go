// Package builtin holds the programs of Hadoop's examples jar that people use to
// try and to measure a cluster. Each is written on the public API alone.
package builtin

import (
	"context"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/grammar"
)

const reducersProperty = "mapreduce.job.reduces"

// programs take their paths, and the other arguments that grammar.Examples lists.
var programs = map[string]func(ctx context.Context, input []string, output string, args []string) error{
	"grep": grep, "teragen": teraGen, "terasort": teraSort, "teravalidate": teraValidate, "wordcount": wordCount,
}

// Names lists the programs.
func Names() []string { return grammar.ExampleNames() }

// Run runs a program as a driver under executor.MainFunc would. args are those
// of Hadoop's program of that name, without the generic options.
func Run(ctx context.Context, name string, args []string) error {
	call, err := grammar.ReadExample(name, args)
	if err != nil {
		return err
	}
	return programs[name](ctx, call.Input, call.Output, call.Own)
}
