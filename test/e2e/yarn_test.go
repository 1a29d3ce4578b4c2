//go:build e2e && minicluster

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/test/internal/manual"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

// A yarnSandbox has a Hadoop cluster that its pods can reach. Each of its steps
// takes a streaming job and a jar, named after the step, through the same fault.
type yarnSandbox struct {
	*sandbox
	hdfs  *servers.HDFS
	yarn  *servers.YARN
	gates string
}

func newYARNSandbox(t *testing.T, options servers.YARNOptions) *yarnSandbox {
	s := &yarnSandbox{sandbox: newSandbox(t), gates: t.TempDir()}
	host := os.Getenv("MINICLUSTER_NODE_IP")
	if host == "" {
		t.Fatal("MINICLUSTER_NODE_IP is not set: this test serves YARN on the minicluster's own network")
	}
	group, err := servers.NewGroup(host)
	s.must(err)
	t.Cleanup(func() { _ = group.Close() })
	s.hdfs, err = group.StartHDFS(servers.HDFSOptions{})
	s.must(err)
	s.yarn, err = group.NewYARN(s.hdfs, options)
	s.must(err)
	t.Cleanup(s.yarn.Stop)
	s.must(s.yarn.Start())

	jars, err := servers.ServerJars()
	s.must(err)
	jar, err := yarnjobs.BuildJar(group.Dir, jars)
	s.must(err)
	input := filepath.Join(group.Dir, "input")
	s.must(os.WriteFile(input, []byte(yarnjobs.Input), 0o644))
	_, err = s.hdfs.Shell("-put", jar, input, "/")
	s.must(err)

	site := map[string]string{}
	for name, properties := range s.yarn.Site.YARNFiles() {
		site[name] = properties.XML()
	}
	for name, data := range map[string]map[string]string{
		"hadoop-conf": site, "scripts": {"split.sh": yarnjobs.Mapper, "sum.sh": yarnjobs.Reducer},
	} {
		s.create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: name}, Data: data})
	}
	return s
}

func (s *yarnSandbox) gate(name string) yarnjobs.Gate {
	return yarnjobs.Gate(filepath.Join(s.gates, name))
}

// Parts of a spec.
const (
	etlPod = `
  pod:
    resources: {limits: {memory: 768Mi}, requests: {memory: 256Mi}}
    env: [{name: HADOOP_USER_NAME, value: etl}, {name: JAVA_TOOL_OPTIONS, value: "` + servers.QuickJVM + `"}]`
	largerPod = `resources: {limits: {memory: 1Gi}, requests: {memory: 256Mi}}`
)

func (s *yarnSandbox) streamingSpec(name, output string) string {
	return fmt.Sprintf(`
  streaming: {mapper: split.sh, reducer: sum.sh, env: {GATE: %q}}
  files: [{configMapRef: {name: scripts}}]
  conf: {mapreduce.job.maps: "1"}
  input: ["hdfs:///input"]
  output: hdfs://%s`, s.gate(name), output)
}

// submitBoth returns the names of the two jobs. The jar follows YARN from a small pod.
func (s *yarnSandbox) submitBoth(step string, afterSeconds int) []string {
	s.t.Helper()
	const common = `
  placement: Auto
  backoffLimit: 0
  hadoop: {configMapRef: {name: hadoop-conf}}` + etlPod
	streaming, jar := step+"-streaming", step+"-jar"
	s.submit(streaming, `%s
  fallback: {afterSeconds: %d}%s`, s.streamingSpec(streaming, "/out/"+streaming), afterSeconds, common)
	s.submit(jar, `
  jar: {uri: "hdfs:///words.jar", args: [%q, /input, /out/%s]}
  fallback: {afterSeconds: %d, %s}%s`, s.gate(jar), jar, afterSeconds, largerPod, common)
	return []string{streaming, jar}
}

func (s *yarnSandbox) ranLocally(name string) *v1alpha1.MapReduceJob {
	s.t.Helper()
	job := s.succeeds(name)
	engine := "Java"
	if job.Spec.Streaming != nil {
		engine = "Go"
	}
	address := s.yarn.Addresses[0]
	if got := job.Status; got.Placement != v1alpha1.PlacementLocal || got.Engine != engine || !strings.Contains(got.FallbackReason, address) {
		s.t.Errorf("%s: want a fallback from %s to the %s engine, got %+v", name, address, engine, got.Progress)
	}
	if len(job.Status.Notes) > 0 {
		s.t.Errorf("%s has the notes %q", name, job.Status.Notes)
	}
	if job.Spec.Fallback.Resources != nil {
		pod := &corev1.Pod{}
		if s.get(job.Status.PodName, pod); job.Status.Attempt != 2 || pod.Spec.Containers[0].Resources.Limits.Memory().String() != "1Gi" {
			s.t.Errorf("%s ended in attempt %d, with %+v", name, job.Status.Attempt, pod.Spec.Containers[0].Resources)
		}
	}
	s.eventually("the event of "+name+"'s fallback", func() bool {
		return strings.Contains(s.kubectl("get", "events", "--field-selector", "reason=FellBack,involvedObject.name="+name), address)
	})
	return job
}

func (s *yarnSandbox) applications(job *v1alpha1.MapReduceJob) []servers.Application {
	s.t.Helper()
	apps, err := s.yarn.Applications("lifeboat-resource-" + string(job.UID))
	s.must(err)
	return apps
}

// awaitTask returns the job once its status shows an application whose task has begun.
func (s *yarnSandbox) awaitTask(name string) *v1alpha1.MapReduceJob {
	s.t.Helper()
	return s.await(name, "a task on YARN", func(job *v1alpha1.MapReduceJob) bool {
		return job.Status.Application != nil && s.gate(name).Reached() == nil
	})
}

// awaitEnd returns the one application of a job, once it has ended.
func (s *yarnSandbox) awaitEnd(job *v1alpha1.MapReduceJob) servers.Application {
	s.t.Helper()
	var apps []servers.Application
	s.eventually("the end of "+job.Name+"'s application", func() bool {
		apps = s.applications(job)
		return len(apps) == 1 && apps[0].Ended()
	})
	return apps[0]
}

// applyManifestInTheManual applies the first manifest of the page on placement, as it stands.
func (s *yarnSandbox) applyManifestInTheManual() {
	dir := s.t.TempDir()
	for _, folder := range []string{"apps", "logs"} {
		s.must(os.Mkdir(filepath.Join(dir, folder), 0o755))
	}
	yarnjobs.EtlJar(s.t, filepath.Join(dir, "apps"))
	s.must(os.WriteFile(filepath.Join(dir, "logs", "2026-12-24"), []byte(yarnjobs.Input), 0o644))
	_, err := s.hdfs.Shell("-put", filepath.Join(dir, "apps"), filepath.Join(dir, "logs"), "/")
	s.must(err)
	blocks := manual.Blocks(s.t, "yaml")
	s.apply(blocks[slices.IndexFunc(blocks, func(b manual.Block) bool { return strings.HasPrefix(b.Where, "docs/placement.md:") })].Text)
}

func TestYARNAndFallback(t *testing.T) {
	t.Parallel()
	s := newYARNSandbox(t, servers.YARNOptions{})

	s.applyManifestInTheManual()

	// A drain takes both pods while YARN is healthy.
	healthy := s.submitBoth("healthy", 600)
	for _, name := range healthy {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: s.awaitTask(name).Status.PodName}}
		s.must(s.client.SubResource("eviction").Create(t.Context(), pod, &policyv1.Eviction{}))
	}
	for _, name := range healthy {
		s.await(name, "an adoption", func(job *v1alpha1.MapReduceJob) bool {
			return job.Status.Application != nil && job.Status.Application.Adopted
		})
		s.must(s.gate(name).Open(yarnjobs.Proceed))
	}
	for _, name := range healthy {
		job := s.succeeds(name)
		got, app := job.Status, s.awaitEnd(job)
		if got.Placement != v1alpha1.PlacementYARN || got.FallbackReason != "" || got.Counters["Map-Reduce Framework"]["Map output records"] != 6 ||
			got.Application == nil || got.Application.ID != app.ID || !strings.Contains(got.Application.TrackingURL, app.ID) {
			t.Errorf("%s ran as %s, and its status has %+v", name, app.ID, got.Progress)
		}
		if tries := s.gate(name).Arrivals(); tries != 1 || got.Attempt != 2 {
			t.Errorf("%s ran its map %d times in %d attempts", name, tries, got.Attempt)
		}
	}

	if status := s.succeeds("daily-report").Status; status.Placement != v1alpha1.PlacementYARN || status.Attempt != 1 {
		t.Errorf("the manual's job ended as %+v", status)
	}

	unwanted := s.submitBoth("unwanted", 600)
	var stopped []*v1alpha1.MapReduceJob
	for _, name := range unwanted {
		stopped = append(stopped, s.await(name, "an application", func(job *v1alpha1.MapReduceJob) bool { return job.Status.Application != nil }))
	}
	s.kubectl("delete", "mrj", unwanted[0])
	s.kubectl("patch", "mrj", unwanted[1], "--type=merge", "--patch", `{"spec":{"suspend":true}}`)
	for _, job := range stopped {
		if app := s.awaitEnd(job); app.State != "KILLED" {
			t.Errorf("%s left its application %s", job.Name, app.State)
		}
	}

	lost := s.submitBoth("lost", 25)
	for _, name := range lost {
		s.awaitTask(name)
	}
	s.yarn.ResourceManagers[0].Kill()
	for _, name := range s.submitBoth("dead", 3) {
		s.ranLocally(name)
	}
	var abandoned []*v1alpha1.MapReduceJob
	for _, name := range lost {
		abandoned = append(abandoned, s.ranLocally(name))
		s.must(s.gate(name).Open(yarnjobs.Poison))
	}
	s.must(s.yarn.Start())
	for _, job := range abandoned {
		s.awaitEnd(job)
	}

	got, err := s.hdfs.Shell("-cat", "/out/*-{streaming,jar}/*")
	s.must(err)
	if want := strings.Repeat(yarnjobs.Output, 6); got != want {
		t.Errorf("the six outputs hold\n%s\nwant\n%s", got, want)
	}
}
