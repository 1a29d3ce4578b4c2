package process

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// roles are what the test binary does when a test starts it again.
var roles = map[string]func() error{"parent": beParent}

func TestMain(m *testing.M) {
	if role := roles[os.Getenv("ROLE")]; role != nil {
		if err := role(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	goleak.VerifyTestMain(m)
}

func inRole(role string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "ROLE="+role)
	return cmd
}

// A family is the output of a command and of all its descendants, so it ends
// only when every one of them has gone.
type family struct {
	t *testing.T
	*bufio.Reader
}

func startFamily(t *testing.T, cmd *exec.Cmd, start func() error) family {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	defer w.Close()
	cmd.Stdout = w
	if err := errors.Join(r.SetDeadline(time.Now().Add(time.Minute)), start()); err != nil {
		t.Fatal(err)
	}
	return family{t, bufio.NewReader(r)}
}

func (f family) says(want string) {
	f.t.Helper()
	if got, err := f.ReadString('\n'); got != want+"\n" {
		f.t.Fatalf("read %q, %v; want %q", got, err, want)
	}
}

func (f family) ends() {
	f.t.Helper()
	if _, err := io.ReadAll(f); err != nil {
		f.t.Fatalf("a descendant is still alive: %v", err)
	}
}

func startScript(t *testing.T, ctx context.Context, grace time.Duration, script string) (p *Process, f family) {
	cmd := exec.Command("sh", "-c", script)
	cmd.WaitDelay = grace
	f = startFamily(t, cmd, func() (err error) { p, err = Start(ctx, cmd); return err })
	t.Cleanup(p.Close)
	return p, f
}

func TestCloseKillsWhatTheCommandLeftBehind(t *testing.T) {
	p, f := startScript(t, t.Context(), 0, "sleep 600 & exit 7")
	if exit, ok := errors.AsType[*exec.ExitError](p.Wait()); !ok || exit.ExitCode() != 7 {
		t.Errorf("Wait gave %v, want exit status 7", exit)
	}
	p.Close()
	f.ends()
}

func TestCancelAsksFirst(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p, f := startScript(t, ctx, time.Hour, "trap 'echo bye; exit' TERM; echo ready; while :; do sleep 0.05; done")
	f.says("ready")
	cancel()
	f.says("bye")
	f.ends()
	_ = p.Wait()
}

func TestCancelKillsAGroupThatIgnoresTerm(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p, f := startScript(t, ctx, time.Millisecond, "trap '' TERM; sleep 600 & echo ready; wait")
	f.says("ready")
	cancel()
	f.ends()
	if err := p.Wait(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Errorf("Wait gave %v, want a kill", err)
	}
}

func TestBackgroundChildCannotHangRun(t *testing.T) {
	var out strings.Builder
	cmd := exec.Command("sh", "-c", "sleep 600 & echo done")
	cmd.Stdout, cmd.WaitDelay = &out, time.Second
	if err := Run(t.Context(), cmd); err != nil || out.String() != "done\n" {
		t.Errorf("Run gave %q, %v", out.String(), err)
	}
}

// beParent is nearly always in the middle of starting a command.
func beParent() error {
	for range 100 {
		cmd := exec.Command("sh", "-c", "sleep 600 & echo forked; wait")
		cmd.Stdout = os.Stdout
		p, err := Start(context.Background(), cmd)
		if err != nil {
			return err
		}
		defer p.Close()
	}
	time.Sleep(time.Hour)
	return nil
}

func TestGrandchildrenDieWheneverWeAreKilled(t *testing.T) {
	for round := range 20 {
		parent := inRole("parent")
		f := startFamily(t, parent, parent.Start)
		for range 1 + round%4 {
			f.says("forked")
		}
		if err := parent.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		_ = parent.Wait()
		f.ends()
	}
}
