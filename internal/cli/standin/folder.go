package standin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// privateFolder returns this user's folder for what their stand-ins share. It
// does not follow TMPDIR where it can help it, since a scheduler's and a shell's differ.
func privateFolder() (dir string, err error) {
	for _, parent := range []string{"/tmp", os.TempDir()} {
		dir = filepath.Join(parent, fmt.Sprint("lifeboat-user-", os.Getuid()))
		if err = makePrivate(dir); err == nil {
			return filepath.Abs(dir)
		}
	}
	return "", err
}

// makePrivate refuses a folder that someone else could fill, since programs are run from it.
func makePrivate(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(dir)
	if err == nil && (!info.IsDir() || info.Mode().Perm() != 0o700 || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid()) {
		return fmt.Errorf("%s is not a folder that only you can use: remove it, or set TMPDIR to another place", dir)
	}
	return err
}
