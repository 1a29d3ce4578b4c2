package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// copySelfCommand is how an init container brings Lifeboat into an image that
// lacks it, with no need for cp in its own.
func copySelfCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "copy-self FILE",
		Short:  "Copy this binary to FILE",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE:   func(_ *cobra.Command, args []string) error { return failure.OfDisk(copySelf(args[0])) },
	}
}

func copySelf(target string) error {
	name, err := os.Executable()
	if err != nil {
		return err
	}
	self, err := os.Open(name)
	if err != nil {
		return err
	}
	defer self.Close()
	partial, err := os.CreateTemp(filepath.Dir(target), ".lifeboat-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	_, err = io.Copy(partial, self)
	if err := errors.Join(err, partial.Chmod(0o755), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), target)
}
