//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// mountData is the part of a job's "pod: {...}" that mounts withData's claim at /data.
const mountData = `volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], volumeMounts: [{name: data, mountPath: /data}]`

// withData adds the claim "data", and a pod through which sh, put and read reach it.
func (s *sandbox) withData() *sandbox {
	s.t.Helper()
	s.claim("data")
	s.apply(fmt.Sprintf(`
apiVersion: v1
kind: Pod
metadata: {name: toolbox}
spec:
  terminationGracePeriodSeconds: 0
  automountServiceAccountToken: false
  securityContext: {runAsNonRoot: true, fsGroup: 65532, seccompProfile: {type: RuntimeDefault}}
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers:
  - name: toolbox
    image: %s
    command: [sleep, "3600"]
    volumeMounts: [{name: data, mountPath: /data}]
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
`, image("lifeboat")))
	s.eventually("the toolbox pod", func() bool {
		pod := &corev1.Pod{}
		return s.get("toolbox", pod) && pod.Status.Phase == corev1.PodRunning
	})
	return s
}

// claim makes a PersistentVolumeClaim. A cluster with no storage class is taken
// to run on this machine, as the minicluster does, and gets a volume from here.
func (s *sandbox) claim(name string) {
	s.t.Helper()
	size := corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}
	claim := &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: name},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: size},
		},
	}
	var classes storagev1.StorageClassList
	s.must(s.client.List(s.t.Context(), &classes))
	if len(classes.Items) > 0 {
		s.create(claim)
		return
	}

	dir, err := os.MkdirTemp("", "lifeboat-e2e-")
	s.must(err)
	s.t.Cleanup(func() { _ = os.RemoveAll(dir) })
	s.must(os.Chmod(dir, 0o777))
	volume := &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{Name: s.namespace + "-" + name},
		Spec: corev1.PersistentVolumeSpec{
			AccessModes:            claim.Spec.AccessModes,
			Capacity:               size,
			ClaimRef:               &corev1.ObjectReference{Namespace: s.namespace, Name: name},
			PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: dir}},
		},
	}
	s.create(volume)
	// A claim that comes too early waits for the binder's next round, 15 s later.
	s.eventually("the volume", func() bool { return s.get(volume.Name, volume) && volume.Status.Phase == corev1.VolumeAvailable })
	s.create(claim)
	s.eventually("the claim", func() bool { return s.get(name, claim) && claim.Status.Phase == corev1.ClaimBound })
}

// sh runs a script in /data and returns its output.
func (s *sandbox) sh(script string) string {
	s.t.Helper()
	return s.kubectl("exec", "toolbox", "--", "sh", "-ec", "cd /data\n"+script)
}

// put writes a file below /data, and any folders that it needs.
func (s *sandbox) put(name string, content io.Reader) {
	s.t.Helper()
	data, err := io.ReadAll(content)
	s.must(err)
	// As the last command, cat would replace the shell and close its output, at
	// which the runtime stops passing input on.
	const script = `cd /data; mkdir -p "$(dirname "$0")"; cat >"$0"; wc -c <"$0"`
	size, err := s.tryKubectl(bytes.NewReader(data), "exec", "-i", "toolbox", "--", "sh", "-ec", script, name)
	s.must(err)
	if strings.TrimSpace(size) != fmt.Sprint(len(data)) {
		s.t.Fatalf("%s has %s of %d bytes", name, size, len(data))
	}
}

// read returns the files below /data that a shell pattern matches, joined.
func (s *sandbox) read(pattern string) string {
	s.t.Helper()
	return s.sh("cat " + pattern)
}

// list returns the names in a folder below /data, hidden ones too, on one line.
func (s *sandbox) list(dir string) string {
	s.t.Helper()
	return strings.Join(strings.Fields(s.sh("ls -A "+dir)), " ")
}
