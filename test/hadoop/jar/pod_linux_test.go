//go:build hadoop

package jar

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// confine is run as root of new user, mount, host-name and network namespaces. It
// makes everything read-only but the folder $1, and becomes a uid with no name.
const confine = `
mount --bind "$1" "$1"
mount -o remount,bind,ro /
if mountpoint -q /tmp; then mount -o remount,bind,ro /tmp; fi
hostname no-such-host
cd "$PWD"
shift
exec unshare --user --map-user 54321 --map-group 54321 "$@"`

// The host's name does not resolve either, and PATH has no chmod, ls or shell.
func TestRunsAsAnyUserOnAReadOnlyRoot(t *testing.T) {
	t.Parallel()
	d := newDesk(t, files{"in/a": "user\nfile stop\n", "in/.a.crc": "crc\x00 of the file before it was edited", "stop": "words"})
	java, err := exec.LookPath("java")
	must(t, err)
	tools := t.TempDir()
	must(t, os.Symlink(java, filepath.Join(tools, "java")))

	cmd := d.command("jar app.jar app.Driver -files stop LooksUp in out")
	cmd.Args = slices.Concat([]string{"unshare", "--map-root-user", "--mount", "--uts", "--net", "sh", "-ec", confine, "confine",
		filepath.Dir(d.dir), "env", "-u", "USER", "-u", "HOME", "-u", "HADOOP_USER_NAME", "PATH=" + tools}, cmd.Args)
	cmd.Path, err = exec.LookPath("unshare")
	must(t, err)
	d.wantSuccess(d.finish(cmd))
	d.want(files{"out/part-r-00000": "file stop\twords\nuser\tuid54321\n"})
	if got := d.names("out"); got != "_SUCCESS _lifeboat part-r-00000" {
		t.Errorf("the output holds %s", got)
	}
}
