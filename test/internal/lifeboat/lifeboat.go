// Package lifeboat runs the built binary for tests.
package lifeboat

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// startDir is noted before any test can change folder. Source paths would not
// do, since builds use -trimpath.
var startDir, _ = os.Getwd()

// Root returns the path of elem below the repository's top folder.
func Root(t testing.TB, elem ...string) string {
	t.Helper()
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(append([]string{dir}, elem...)...)
		}
	}
	t.Fatalf("no go.mod above %s", startDir)
	return ""
}

// Binary returns the path of bin/lifeboat, or of the build that `make test-race` names.
func Binary(t testing.TB) string {
	t.Helper()
	path := Root(t, cmp.Or(os.Getenv("LIFEBOAT_TEST_BIN"), "bin"), "lifeboat")
	// Go's test cache notes this Stat, so a new binary reruns the test.
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("run `make build` first: %v", err)
	}
	return path
}

// Command prepares the binary to run with args, until the test ends at most.
// Its Env starts as the test's own, less any site files.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Binary(t), args...)
	cmd.Env = append(os.Environ(), "HADOOP_CONF_DIR=", "AWS_EC2_METADATA_DISABLED=true")
	return cmd
}

// A Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	// ExitCode is -1 after a signal.
	ExitCode int
}

// Run runs cmd to its end.
func Run(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatalf("%s: %v", cmd, err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Succeed runs cmd and fails the test unless it exits with 0.
func Succeed(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	result := Run(t, cmd)
	if result.ExitCode != 0 {
		t.Fatalf("%s: exit code %d\n%s%s", cmd, result.ExitCode, result.Stdout, result.Stderr)
	}
	return result
}

// Tool returns the path of a development tool, which hack/tool may have to fetch.
func Tool(t testing.TB, name string) string {
	t.Helper()
	return strings.TrimSpace(Succeed(t, exec.Command(Root(t, "hack", "tool"), name)).Stdout)
}
