// Package hack_test checks the commands that the scripts in hack give to tools that CI lacks.
package hack_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// recorder stands in for a tool. It prints nothing, so kind seems to have no cluster.
const recorder = `#!/bin/sh
{ printf %s "${0##*/}"; printf ' [%s]' "$@"; echo; } >>"$CALLS"
case "$*" in "apply -f - "*) cat >/dev/null ;; esac
`

// The scripts run in the bash that is first on PATH, so this also tries them in another version.
func TestKindTakesANodeImage(t *testing.T) {
	dir := t.TempDir()
	bin, calls := filepath.Join(dir, "bin"), filepath.Join(dir, "calls")
	err := os.Mkdir(bin, 0o755)
	for _, folder := range []string{"hack", "config"} {
		err = errors.Join(err, os.CopyFS(filepath.Join(dir, folder), os.DirFS(lifeboat.Root(t, folder))))
	}
	for _, tool := range []string{"kind", "docker", "kubectl", "make", "lifeboat"} {
		err = errors.Join(err, os.WriteFile(filepath.Join(bin, tool), []byte(recorder), 0o755))
	}
	if err != nil {
		t.Fatal(err)
	}
	for image, want := range map[string]string{"": "[--wait] [5m]\n", "my node:v1": "[--wait] [5m] [--image] [my node:v1]\n"} {
		cmd := exec.Command(filepath.Join(dir, "hack", "kind"))
		cmd.Env = append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"), "CALLS="+calls, "KIND_NODE_IMAGE="+image, "E2E_REGISTRY=")
		lifeboat.Succeed(t, cmd)
		made, err := os.ReadFile(calls)
		if err := errors.Join(err, os.Remove(calls)); err != nil {
			t.Fatal(err)
		}
		for _, call := range []string{want, "docker [build] [--file] [Dockerfile] [--target] [lifeboat-hadoop]",
			"kind [load] [docker-image] [--name] [lifeboat] [lifeboat-hadoop:dev]", "kubectl [apply] [--kustomize]", "kubectl [exec] [samples]"} {
			if !strings.Contains(string(made), call) {
				t.Errorf("with the image %q, want %q among:\n%s", image, call, made)
			}
		}
	}
}
