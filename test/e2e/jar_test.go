//go:build e2e

package e2e

import (
	"bytes"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// The driver has no ToolRunner, and asks for YARN and for one task at a time. Each
// task waits in /data/meeting for another of its kind, so the job ends only if two
// maps, and then two reduces, run at once.
func TestClassicWordCountJar(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	source := lifeboat.Root(t, "test", "hadoop", "jar", "testdata", "app", "ClassicWordCount.java")
	s.put("wordcount.jar", bytes.NewReader(jars.Compile(t, source).Jar(t)))
	s.put("in/a", strings.NewReader("to be 10 or\nnot 1st\n"))
	s.put("in/b", strings.NewReader("to be 10\n"))

	s.submit("classic", `
  jar: {uri: "file:///data/wordcount.jar", mainClass: app.ClassicWordCount, args: [/data/in, /data/out, /data/meeting]}
  mapParallelism: 2
  reduceParallelism: 2
  pod: {resources: {limits: {memory: 512Mi}}, %s}`, mountData)
	job := s.succeeds("classic")

	for part, want := range map[string]string{"part-r-00000": "be\t2\nnot\t1\nor\t1\nto\t2\n", "part-r-00001": "10\t2\n1st\t1\n"} {
		if got := s.read("out/" + part); got != want {
			t.Errorf("%s holds %q, want %q", part, got, want)
		}
	}
	if names := s.list("out"); len(strings.Fields(names)) != 4 || strings.Contains(names, ".crc") {
		t.Errorf("the output holds %s", names)
	}
	both := v1alpha1.TaskProgress{Tasks: 2, Done: 2, Workers: 2, Progress: "100%"}
	if status := job.Status; status.Maps == nil || *status.Maps != both || status.Reduces == nil || *status.Reduces != both ||
		status.Counters[report.FrameworkGroup][report.MapOutputRecords] != 9 {
		t.Errorf("the status is %+v", status)
	}
	if pods := s.pods(job); len(pods) != 1 || pods[0].Spec.Containers[0].Image != image("lifeboat-hadoop") {
		t.Errorf("want one pod, on the image with Hadoop; have %d", len(pods))
	}
}
