// Package operator tests the built binary against a real API server with no
// kubelet (envtest). The operator has the rights of config/rbac and no others.
package operator

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// patience bounds every wait. It is only ever used up by a test that fails.
const patience = 2 * time.Minute

var (
	server *envtest.Environment
	admin  client.WithWatch
)

func TestMain(m *testing.M) {
	if err := runWithServer(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithServer(m *testing.M) (err error) {
	log.SetLogger(logr.Discard())
	find := exec.Command("../../hack/envtest")
	find.Stderr = os.Stderr
	assets, err := find.Output()
	if err != nil {
		return fmt.Errorf("hack/envtest: %w", err)
	}
	server = &envtest.Environment{
		BinaryAssetsDirectory:    strings.TrimSpace(string(assets)),
		CRDDirectoryPaths:        []string{"../../config/crd"},
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: patience,
		ControlPlaneStopTimeout:  patience,
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: patience},
	}
	// With this, as on OpenShift, an owner reference needs a right of its own.
	server.ControlPlane.GetAPIServer().Configure().Append("enable-admission-plugins", "OwnerReferencesPermissionEnforcement")
	config, err := server.Start()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	config.QPS = -1
	if err := v1alpha1.AddToScheme(scheme.Scheme); err != nil {
		return err
	}
	if admin, err = client.NewWithWatch(config, client.Options{}); err != nil {
		return err
	}
	if err := errors.Join(createRoles("operator.yaml"), createRoles("users.yaml")); err != nil {
		return err
	}
	if m.Run() != 0 {
		return errors.New("some tests failed")
	}
	return nil
}

// createRoles creates the ClusterRoles in one file of config/rbac.
func createRoles(name string) error {
	file, err := os.Open("../../config/rbac/" + name)
	if err != nil {
		return err
	}
	defer file.Close()
	for documents := yaml.NewYAMLToJSONDecoder(file); ; {
		role := &rbacv1.ClusterRole{}
		err := documents.Decode(role)
		if err == nil && role.Kind == "ClusterRole" {
			err = admin.Create(context.Background(), role)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// A sandbox is one test's namespace, at the restricted Pod Security level.
type sandbox struct {
	t         testing.TB
	namespace string
}

func newSandbox(t testing.TB) *sandbox {
	t.Helper()
	s := &sandbox{t, "test-" + strings.ToLower(rand.Text()[:8])}
	s.must(admin.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: s.namespace, Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}))
	return s
}

func (s *sandbox) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *sandbox) eventually(what string, done func() bool) {
	s.t.Helper()
	err := wait.PollUntilContextTimeout(s.t.Context(), 50*time.Millisecond, patience, true,
		func(context.Context) (bool, error) { return done(), nil })
	if err != nil {
		s.t.Fatalf("gave up waiting for %s", what)
	}
}

func jobManifest(name, spec string) string {
	return fmt.Sprintf("{apiVersion: lifeboat.dev/v1alpha1, kind: MapReduceJob, metadata: {name: %s}, spec: {%s}}", name, spec)
}

// tryCreate sends a job as kubectl would. spec is the inside of a flow mapping.
func (s *sandbox) tryCreate(name, spec string, options ...client.CreateOption) error {
	job := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(jobManifest(name, spec)), job); err != nil {
		return err
	}
	job.SetNamespace(s.namespace)
	return admin.Create(s.t.Context(), job, append(options, client.FieldValidation("Strict"))...)
}

// An operator is one `lifeboat operator` process that serves one sandbox.
type operator struct {
	*sandbox
	cmd     *exec.Cmd
	metrics string
}

func (s *sandbox) startOperator(flags ...string) *operator {
	s.t.Helper()
	file := s.userWith("lifeboat-operator", "operator-"+strings.ToLower(rand.Text()[:8]))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.must(listener.Close())

	o := &operator{sandbox: s, metrics: listener.Addr().String()}
	o.cmd = lifeboat.Command(s.t, append([]string{
		"operator", "--executor-image=lifeboat:test", "--kubeconfig=" + file, "--namespace=" + s.namespace, "--metrics-address=" + o.metrics,
	}, flags...)...)
	var output strings.Builder
	o.cmd.Stderr = &output
	s.must(o.cmd.Start())
	s.t.Cleanup(func() {
		_ = o.cmd.Wait()
		if s.t.Failed() {
			s.t.Logf("the operator's log:\n%.20000s", &output)
		}
	})
	s.eventually("the operator to start", func() bool { return o.metric("controller_runtime_max_concurrent_reconciles") > 0 })
	return o
}

func (o *operator) stop() {
	o.t.Helper()
	o.must(o.cmd.Process.Signal(syscall.SIGTERM))
	o.must(o.cmd.Wait())
}

// metric sums the series of that name that have all of labels.
func (o *operator) metric(name string, labels ...string) (sum float64) {
	response, err := http.Get("http://" + o.metrics + "/metrics")
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	o.must(err)
	for line := range strings.Lines(string(page)) {
		matches := strings.HasPrefix(line, name+"{")
		for _, label := range labels {
			matches = matches && strings.Contains(line, label)
		}
		if matches {
			value, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, '}')+1:]), 64)
			o.must(err)
			sum += value
		}
	}
	return sum
}
