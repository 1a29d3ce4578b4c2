//go:build e2e && minicluster

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// Both jobs log in with a keytab from a Secret, and start while HDFS is in safe mode.
func TestStreamingAndJarGoFromHDFSToHDFS(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	hdfs := s.withSecureHDFS()
	hadoop := func(out string, err error) string {
		t.Helper()
		s.must(err)
		return out
	}
	input := filepath.Join(t.TempDir(), "text")
	s.must(os.WriteFile(input, []byte(strings.Repeat("ebb flow ebb\n", 200_000)), 0o644))
	examples := hadoop(servers.Hack("hadoop-jars", "examples"))
	hadoop(hdfs.Shell("-put", input, examples, "/"))
	hadoop(hdfs.Admin("-safemode", "enter"))

	const common = `
  backoffLimit: 0
  hadoop:
    configMapRef: {name: hadoop-conf}
    kerberos: {principal: etl@` + servers.Realm + `, keytabSecretKeyRef: {name: etl, key: keytab}}
  pod: {resources: {requests: {memory: 256Mi}, limits: {memory: 1Gi}}}`
	s.submit("streaming", `
  streaming: {mapper: "tr ' ' '\\n'", reducer: uniq -c}
  input: ["hdfs:///text"]
  output: /out/streaming`+common)
	s.submit("jar", `
  jar: {uri: "hdfs:///%s", args: [wordcount, /text, /out/jar]}`+common, filepath.Base(examples))

	s.await("streaming", "a wait for safe mode to end", func(job *v1alpha1.MapReduceJob) bool {
		waiting := meta.FindStatusCondition(job.Status.Conditions, v1alpha1.ConditionWaiting)
		return waiting != nil && waiting.Reason == string(failure.HDFSSafeMode)
	})
	hadoop(hdfs.Admin("-safemode", "leave"))
	s.succeeds("streaming")
	s.succeeds("jar")

	// -cat of _SUCCESS fails if it is missing, and the glob takes in the marker too.
	got := hadoop(hdfs.Shell("-cat", "/out/streaming/_SUCCESS", "/out/streaming/*", "/out/jar/_SUCCESS", "/out/jar/*"))
	if want := "400000 ebb 200000 flow ebb 400000 flow 200000"; strings.Join(strings.Fields(got), " ") != want {
		t.Errorf("Hadoop reads %q, want %s", got, want)
	}
	if got := hadoop(hdfs.Shell("-stat", "%n %u", "/out/*")); got != "jar etl\nstreaming etl\n" {
		t.Errorf("/out holds %q, want just the two outputs, owned by etl", got)
	}

	hdfs.NameNodes[0].Kill()
	s.switchesToTheStandbyCopy()
}

// switchesToTheStandbyCopy needs an HDFS that is down. The switch takes a second pod, at no cost to backoffLimit.
func (s *sandbox) switchesToTheStandbyCopy() {
	s.put("copy/text", strings.NewReader("ebb\nflow\nebb\n"))
	s.submit("standby", `
  streaming: {mapper: cat, reducer: uniq}
  input: ["hdfs:///text"]
  output: /out/standby
  backoffLimit: 0
  placement: Auto
  fallback: {afterSeconds: 2}
  hadoop:
    configMapRef: {name: hadoop-conf}
    kerberos: {principal: etl@%s, keytabSecretKeyRef: {name: etl, key: keytab}}
    standbyMappings: [{from: "hdfs:///", to: "file:///data/copy/"}]
  pod: {%s}`, servers.Realm, mountData)
	if status := s.succeeds("standby").Status; status.Attempt != 2 || !strings.Contains(status.StandbyReason, "HDFS was down") {
		s.t.Errorf("attempt %d ended with the standby reason %q", status.Attempt, status.StandbyReason)
	}
	if got := s.read("copy/out/standby/part-*"); got != "ebb\t\nflow\t\n" {
		s.t.Errorf("the standby copy holds %q", got)
	}
}

// withSecureHDFS starts HDFS and its KDC where pods can reach them, and adds the
// ConfigMap "hadoop-conf" and the Secret "etl".
func (s *sandbox) withSecureHDFS() *servers.HDFS {
	host := os.Getenv("MINICLUSTER_NODE_IP")
	if host == "" {
		s.t.Fatal("MINICLUSTER_NODE_IP is not set: it is the address of this machine that pods can reach")
	}
	group, err := servers.NewGroup(host)
	s.must(err)
	s.t.Cleanup(func() { _ = group.Close() })
	kdc, err := group.StartKDC()
	s.must(err)
	hdfs, err := group.StartHDFS(servers.HDFSOptions{KDC: kdc, Site: servers.Site{"dfs.blocksize": "1m"}})
	s.must(err)
	keytabFile, err := kdc.AddPrincipal("etl")
	s.must(err)
	keytab, err := os.ReadFile(keytabFile)
	s.must(err)
	realms, err := os.ReadFile(kdc.Config)
	s.must(err)

	files := map[string]string{"krb5.conf": string(realms)}
	for name, site := range hdfs.Site.Files() {
		files[name] = site.XML()
	}
	s.create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "hadoop-conf"}, Data: files})
	s.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "etl"}, Data: map[string][]byte{"keytab": keytab}})
	return hdfs
}
