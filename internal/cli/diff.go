package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/internal/cli/diff"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

// The exit codes of diff(1).
const (
	diffDifferent exitStatus = 1
	diffTrouble   exitStatus = 2
)

var ignoreOrder = cmdline.Flag{Name: "ignore-order", Usage: "compare the records whatever their order or part file"}

func diffCommand() *cobra.Command {
	options := []cmdline.Flag{ignoreOrder}
	for _, option := range cmdline.GenericOptions {
		if slices.Contains([]string{"D", "conf", "fs"}, option.Name) {
			options = append(options, option)
		}
	}
	return hadoopStyle(&cobra.Command{
		Use:   "diff [--ignore-order] [generic options] A B",
		Short: "Compare two output folders",
		Long: `Compare two output folders, on any store, by their decoded records. Files whose
names start with _ or . are left out.

It exits with 0 if they are the same, 1 if they differ and 2 if it cannot tell.`,
		Example: `  # Rehearse the fallback against last night's output from the cluster:
  lifeboat diff --ignore-order hdfs:///reports/2026-12-24 file:///tmp/rehearsal`,
		RunE: func(cmd *cobra.Command, args []string) error {
			same, err := compare(cmd, args)
			if err != nil {
				printError(err)
				return diffTrouble
			}
			if !same {
				return diffDifferent
			}
			return nil
		},
	}, options)
}

func compare(cmd *cobra.Command, args []string) (same bool, err error) {
	others := slices.DeleteFunc(slices.Clone(args), func(word string) bool { return word == ignoreOrder.String() })
	c, folders, err := cmdline.Parse(others)
	if err != nil {
		return false, err
	}
	if len(folders) != 2 {
		return false, errors.New("give two folders, after any options: " + cmd.UseLine())
	}
	s, err := settings.Read(c)
	if err != nil {
		return false, err
	}
	fs, err := router.Open(s)
	if err != nil {
		return false, err
	}
	defer fs.Close()
	return diff.Compare(cmd.Context(), fs, folders[0], folders[1], len(others) < len(args), cmd.OutOrStdout())
}
