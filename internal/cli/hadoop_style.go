package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/harness"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// hadoopStyle turns off cobra's flag parsing for cmd, which would misread Hadoop's
// single-dash options, and gives it help and completion for options instead.
func hadoopStyle(cmd *cobra.Command, options []cmdline.Flag) *cobra.Command {
	cmd.DisableFlagParsing, cmd.DisableFlagsInUseLine = true, true
	run, names := cmd.RunE, cmd.ValidArgs
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			_ = cmd.Usage()
			return exitStatus(harness.ExitUsage)
		}
		if slices.Contains([]string{"-h", "-help", "--help", "-info"}, args[0]) {
			return cmd.Help()
		}
		return run(cmd, args)
	}
	cmd.SetUsageFunc(func(cmd *cobra.Command) error {
		table := tabwriter.NewWriter(cmd.OutOrStderr(), 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "Usage:\n  %s\n\nExamples:\n%s\n\nFlags and generic options:\n", cmd.UseLine(), cmd.Example)
		for _, option := range options {
			fmt.Fprintf(table, "  %s %s\t%s\n", option, option.Value, option.Usage)
		}
		return table.Flush()
	})
	cmd.ValidArgs = nil
	cmd.ValidArgsFunction = func(_ *cobra.Command, before []string, word string) ([]string, cobra.ShellCompDirective) {
		candidates := slices.DeleteFunc(completions(options, names, before, word), func(c string) bool { return !strings.HasPrefix(c, word) })
		if len(candidates) == 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return candidates, cobra.ShellCompDirectiveNoFileComp
	}
	return cmd
}

// completions returns what may follow the words before; nil means a file.
func completions(options []cmdline.Flag, names, before []string, word string) (candidates []string) {
	for _, option := range options {
		if len(before) > 0 && before[len(before)-1] == option.String() && option.Value != "" {
			return slices.Clone(option.Choices)
		}
		candidates = append(candidates, cobra.CompletionWithDesc(option.String(), option.Usage))
	}
	switch {
	case strings.HasPrefix(word, "-"):
		return candidates
	case slices.ContainsFunc(before, func(w string) bool { return slices.Contains(names, w) }):
		return nil
	}
	return slices.Clone(names)
}
