package operator

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// userWith makes a user who has one role of config/rbac in the sandbox, and
// returns their kubeconfig file.
func (s *sandbox) userWith(role, name string) string {
	s.t.Helper()
	user, err := server.AddUser(envtest.User{Name: name}, nil)
	s.must(err)
	kubeconfig, err := user.KubeConfig()
	s.must(err)
	file := filepath.Join(s.t.TempDir(), "kubeconfig")
	s.must(os.WriteFile(file, kubeconfig, 0o600))
	s.must(admin.Create(s.t.Context(), &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: name},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: name}},
	}))
	s.eventually("the role to take effect", func() bool {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User:               name,
			ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: s.namespace, Verb: "list", Group: "lifeboat.dev", Resource: "mapreduceclasses"},
		}}
		s.must(admin.Create(s.t.Context(), review))
		return review.Status.Allowed
	})
	return file
}

// pluginFor returns what prepares `lifeboat VERB ARGS...` in dir, for a user with that role.
func (s *sandbox) pluginFor(role, dir string) func(verb string, args ...string) *exec.Cmd {
	kubeconfig := s.userWith(role, role+"-"+s.namespace)
	return func(verb string, args ...string) *exec.Cmd {
		cmd := lifeboat.Command(s.t, append([]string{verb, "--kubeconfig", kubeconfig, "-n", s.namespace}, args...)...)
		cmd.Dir = dir
		return cmd
	}
}

func TestAJobEditorSubmitsFilesAndReadsLogs(t *testing.T) {
	t.Parallel()
	s, dir := newSandbox(t).startOperator(), t.TempDir()
	s.must(os.WriteFile(filepath.Join(dir, "map.sh"), []byte("cat"), 0o700))
	editor, viewer := s.pluginFor("lifeboat-job-editor", dir), s.pluginFor("lifeboat-job-viewer", dir)
	submit := []string{
		"--name=mine", "--wait=false", "--", "mapred", "streaming", "-D", "db.password=made-up", "-files", "map.sh",
		"-input", "s3a://b/in", "-output", "s3a://b/out", "-mapper", "map.sh",
	}
	if refused := lifeboat.Run(t, viewer("submit", submit...)); refused.ExitCode != 3 {
		t.Errorf("a viewer's submit gave %+v", refused)
	}
	// The second call compares its files with those of the first.
	lifeboat.Succeed(t, editor("submit", submit...))
	lifeboat.Succeed(t, editor("submit", submit...))
	job, secret := s.await("mine", "Starting", 1), &corev1.Secret{}
	s.must(admin.Get(t.Context(), s.key("mine-secrets"), secret))
	if len(secret.OwnerReferences) != 1 || secret.OwnerReferences[0].UID != job.UID {
		t.Errorf("the Secret's owners are %v", secret.OwnerReferences)
	}
	lifeboat.Succeed(t, editor("logs", "mine"))
	lifeboat.Succeed(t, viewer("status", "mine"))
}
