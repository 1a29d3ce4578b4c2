//go:build e2e

// Package e2e tests the operator and its images on a real cluster. hack/e2e
// prepares the cluster and runs it.
package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// patience bounds every wait. It is only ever used up by a test that fails.
const patience = 4 * time.Minute

// connect never falls back on ~/.kube/config, which may name a cluster that matters.
var connect = sync.OnceValues(func() (client.WithWatch, error) {
	if os.Getenv("KUBECONFIG") == "" {
		return nil, fmt.Errorf("KUBECONFIG is not set: run these tests with hack/e2e")
	}
	log.SetLogger(logr.Discard())
	config, err := clientcmd.BuildConfigFromKubeconfigGetter("", clientcmd.NewDefaultClientConfigLoadingRules().Load)
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	if err := v1alpha1.AddToScheme(scheme.Scheme); err != nil {
		return nil, err
	}
	return client.NewWithWatch(config, client.Options{})
})

// image returns the full name of an image that hack/e2e builds: lifeboat,
// lifeboat-hadoop, lifeboat-e2e-program or lifeboat-e2e-python.
func image(name string) string { return os.Getenv("E2E_IMAGE_PREFIX") + name + ":dev" }

// A sandbox is one test's namespace, at the restricted Pod Security level.
type sandbox struct {
	t         *testing.T
	client    client.WithWatch
	namespace string
}

func newSandbox(t *testing.T) *sandbox {
	t.Helper()
	c, err := connect()
	if err != nil {
		t.Fatal(err)
	}
	s := &sandbox{t: t, client: c, namespace: "e2e-" + strings.ToLower(rand.Text()[:8])}
	s.create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name:   s.namespace,
		Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}})
	t.Cleanup(func() {
		if t.Failed() {
			s.describe()
		}
	})
	s.eventually("the default service account", func() bool { return s.get("default", &corev1.ServiceAccount{}) })
	return s
}

func (s *sandbox) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// create makes an object that is deleted when the test ends.
func (s *sandbox) create(object client.Object) {
	s.t.Helper()
	s.must(s.client.Create(s.t.Context(), object))
	s.t.Cleanup(func() { _ = s.client.Delete(context.Background(), object) })
}

// get reads an object of the sandbox, and reports whether it exists.
func (s *sandbox) get(name string, object client.Object) bool {
	s.t.Helper()
	err := s.client.Get(s.t.Context(), client.ObjectKey{Namespace: s.namespace, Name: name}, object)
	s.must(client.IgnoreNotFound(err))
	return err == nil
}

func (s *sandbox) eventually(what string, done func() bool) {
	s.t.Helper()
	err := wait.PollUntilContextTimeout(s.t.Context(), 200*time.Millisecond, patience, true,
		func(context.Context) (bool, error) { return done(), nil })
	if err != nil {
		s.t.Fatalf("gave up waiting for %s", what)
	}
}

// tryKubectl returns stdout, and an error that holds stderr.
func (s *sandbox) tryKubectl(stdin io.Reader, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command("kubectl", append([]string{"--namespace", s.namespace}, args...)...)
	cmd.Stdin, cmd.Stderr = stdin, &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("kubectl %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(out), err
}

func (s *sandbox) kubectl(args ...string) string {
	s.t.Helper()
	out, err := s.tryKubectl(nil, args...)
	s.must(err)
	return out
}

// apply is kubectl apply.
func (s *sandbox) apply(manifest string) {
	s.t.Helper()
	_, err := s.tryKubectl(strings.NewReader(manifest), "apply", "-f", "-")
	s.must(err)
}

// describe logs what a person would look at after a failure.
func (s *sandbox) describe() {
	for _, args := range [][]string{
		{"get", "mapreducejobs,pods", "-o", "wide"},
		{"get", "mapreducejobs", "-o", `jsonpath={range .items[*]}{.metadata.name} {.status}{"\n"}{end}`},
		{"get", "events", "--field-selector", "type=Warning"},
		{"logs", "--selector", v1alpha1.LabelJobUID, "--prefix", "--tail", "60", "--ignore-errors"},
	} {
		out, err := s.tryKubectl(nil, args...)
		if err != nil {
			out += err.Error()
		}
		s.t.Logf("kubectl %s\n%s", strings.Join(args, " "), out)
	}
}
