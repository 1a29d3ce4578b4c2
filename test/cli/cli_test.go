// Package cli tries the binary as a person at a shell would.
package cli

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestScripts(t *testing.T) {
	bin := filepath.Dir(lifeboat.Binary(t))
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+":"+env.Getenv("PATH"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is "exits CODE COMMAND...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit code %s", err, args[0])
	}
}

// onTerminal runs its arguments on a terminal of 100 columns, and creates the
// file "seen" once a bar has been drawn.
const onTerminal = `
import os, pty, sys, fcntl, struct, termios
pid, terminal = pty.fork()
if pid == 0:
    fcntl.ioctl(2, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    os.execv(sys.argv[1], sys.argv[1:])
screen = b""
try:
    while chunk := os.read(terminal, 4096):
        screen += chunk
        if b"reduce [" in screen:
            open("seen", "w").close()
except OSError:
    pass
sys.stdout.buffer.write(screen)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
`

func TestTerminalGetsBarsAndKeepsNone(t *testing.T) {
	dir := t.TempDir()
	job := lifeboat.Command(t, "streaming", "-D", "mapreduce.task.timeout=60000", "-D", "mapreduce.map.maxattempts=1",
		"-cmdenv", "SEEN="+filepath.Join(dir, "seen"), "-input", lifeboat.Root(t, "LICENSE"), "-output", "out",
		"-mapper", `sh -c 'until [ -e "$SEEN" ]; do sleep 0.05; done; cat'`)
	cmd := exec.Command("python3", append([]string{"-c", onTerminal}, job.Args...)...)
	cmd.Dir, cmd.Env = dir, append(job.Env, "TERM=xterm")
	screen := lifeboat.Succeed(t, cmd).Stdout
	for line := range strings.Lines(screen) {
		if erased := strings.Split(line, "\r\x1b[K"); strings.Contains(erased[len(erased)-1], "map [") {
			t.Errorf("a bar stays on the screen: %q", line)
		}
	}
}
