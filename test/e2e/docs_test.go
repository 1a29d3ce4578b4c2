//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/manual"
)

// kubeconfig returns a KUBECONFIG= assignment that makes the sandbox the default namespace.
func (s *sandbox) kubeconfig() string {
	s.t.Helper()
	config, err := clientcmd.NewDefaultClientConfigLoadingRules().Load()
	s.must(err)
	config.Contexts[config.CurrentContext].Namespace = s.namespace
	file := filepath.Join(s.t.TempDir(), "kubeconfig")
	s.must(clientcmd.WriteToFile(*config, file))
	return "KUBECONFIG=" + file
}

// newSamplesSandbox has the samples' claim already, in case no storage class can make it.
func newSamplesSandbox(t *testing.T) *sandbox {
	s := newSandbox(t)
	s.claim("samples")
	return s
}

func TestLastStepOfMakeKind(t *testing.T) {
	t.Parallel()
	s := newSamplesSandbox(t)
	cmd := exec.Command(lifeboat.Root(t, "hack", "sample"))
	cmd.Env = append(os.Environ(), s.kubeconfig())
	s.mentions(lifeboat.Succeed(t, cmd).Stdout, "cluster\t3\n", "the\t6\n")
}

func TestCommandsInTheManual(t *testing.T) {
	t.Parallel()
	manual.RunAll(t, manual.Cluster, func(t *testing.T) []string { return []string{newSamplesSandbox(t).kubeconfig()} })
}
