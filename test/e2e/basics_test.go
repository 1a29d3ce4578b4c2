//go:build e2e

package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// dictionary comes with Debian's package dict-gcide. It holds 40 MB of text.
const dictionary = "/usr/share/dictd/gcide.dict.dz"

func TestWordCountOfADictionary(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	packed, err := os.ReadFile(dictionary)
	s.must(err)
	s.put("in/gcide.gz", bytes.NewReader(packed))
	s.sh("gunzip in/gcide.gz")

	s.submit("words", `
  builtin: {name: wordcount}
  input: [/data/in]
  output: /data/out
  reducers: 2
  mapParallelism: 3
  conf: {mapreduce.input.fileinputformat.split.maxsize: "8000000"}
  pod: {resources: {limits: {memory: 512Mi}}, %s}`, mountData)
	s.kubectl("wait", "--for=condition=Complete", "--timeout="+patience.String(), "mrj/words")
	job := s.succeeds("words")

	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	s.must(err)
	text, err := io.ReadAll(unpacked)
	s.must(err)
	counts, words := map[string]int{}, int64(0)
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n\r\f", r) }) {
		// Hadoop's WordCount passes each word through a Java string.
		counts[string(bytes.Runes(word))]++
		words++
	}
	var want []string
	for word := range maps.Keys(counts) {
		want = append(want, fmt.Sprintf("%s\t%d\n", word, counts[word]))
	}
	slices.Sort(want)
	if got := slices.Sorted(strings.Lines(s.read("out/part-r-00000 out/part-r-00001"))); !slices.Equal(got, want) {
		t.Errorf("the output's %d lines differ from the %d expected", len(got), len(want))
	}

	status := job.Status
	if got := status.Counters[report.FrameworkGroup][report.MapOutputRecords]; got != words {
		t.Errorf("status counts %d words, want %d", got, words)
	}
	if want := (v1alpha1.TaskProgress{Tasks: 5, Done: 5, Workers: 3, Progress: "100%"}); status.Maps == nil || *status.Maps != want {
		t.Errorf("status.maps is %+v, want %+v", status.Maps, want)
	}
	if pods := s.pods(job); len(pods) != 1 || len(pods[0].Spec.InitContainers) != 0 {
		t.Errorf("want one pod with no init container, have %d pods", len(pods))
	}
	if table := strings.Join(strings.Fields(s.kubectl("get", "mrj")), " "); !strings.Contains(table, "words Succeeded 100% 100% Local") {
		t.Errorf("kubectl get shows %q", table)
	}
}

func TestGoProgramInItsOwnImage(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	s.put("in/a", strings.NewReader("to be or not to be\nthat is\n"))
	s.submit("halves", `
  program: {command: [/app/program]}
  input: [/data/in]
  output: /data/out
  reducers: 2
  pod: {image: %q, %s}`, image("lifeboat-e2e-program"), mountData)
	job := s.succeeds("halves")

	for part, want := range map[string]string{"part-r-00000": "be\t2\nis\t1\n", "part-r-00001": "not\t1\nor\t1\nthat\t1\nto\t2\n"} {
		if got := s.read("out/" + part); got != want {
			t.Errorf("%s holds %q, want %q", part, got, want)
		}
	}
	if got, want := s.list("out"), "_SUCCESS _lifeboat.v1."+job.Status.Run+" part-r-00000 part-r-00001"; got != want {
		t.Errorf("the output holds %q, want %q", got, want)
	}
	if got := job.Status.Counters["Program"]["Words"]; got != 8 {
		t.Errorf("the program's own counter is %d, want 8", got)
	}
}

func TestPythonStreamingInAForeignImage(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	s.put("in/a", strings.NewReader("b a\nb\n"))
	s.apply(`
apiVersion: v1
kind: ConfigMap
metadata: {name: scripts}
data:
  map.py: |
    #!/usr/bin/env python3
    import os, sys, tempfile
    tempfile.TemporaryFile()
    for word in sys.stdin.read().split():
        print(word + os.environ["FROM_CMDENV"] + os.environ["FROM_POD"] + sys.argv[1], 1, sep="\t")
  sum.py: "#!/usr/bin/env python3\r\nimport itertools, sys\r\nfor k, g in itertools.groupby(l.split('\\t')[0] for l in sys.stdin):\r\n    print(k, len(list(g)), sep='\\t')\r\n"
`)
	// The kubelet would expand each of these, were it not escaped.
	s.submit("python", `
  streaming: {mapper: "map.py $$", reducer: sum.py, env: {FROM_CMDENV: "$(FIRST)"}}
  files: [{configMapRef: {name: scripts}}]
  input: [/data/in]
  output: /data/out
  pod: {image: %q, env: [{name: FIRST, value: x}, {name: FROM_POD, value: "$$(FIRST)"}], %s}`, image("lifeboat-e2e-python"), mountData)
	job := s.succeeds("python")

	const suffix = "$(FIRST)$$(FIRST)$$"
	if got, want := s.read("out/part-00000"), "a"+suffix+"\t1\nb"+suffix+"\t2\n"; got != want {
		t.Errorf("the output is %q, want %q", got, want)
	}
	if notes := strings.Join(job.Status.Notes, "\n"); !strings.Contains(notes, "sum.py") {
		t.Errorf("status does not say that sum.py was mended: %q", notes)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	s.sh("mkdir in taken locked; echo a >in/a; echo precious >taken/part-r-00000; chmod 555 locked")
	const wordCount = "  builtin: {name: wordcount}\n  input: [/data/in]\n"
	pod := func(more string) string { return "\n  pod: {" + more + mountData + "}" }
	cases := []struct{ name, spec, reason, message string }{
		{"missing-input", "  builtin: {name: wordcount}\n  input: [/data/nowhere]\n  output: /data/out" + pod(""), "InputMissing", "/data/nowhere"},
		{"existing-output", wordCount + "  output: /data/taken" + pod(""), "OutputExists", "/data/taken"},
		{"unwritable-folder", wordCount + "  output: /data/locked/out" + pod(""), "Forbidden", "/data/locked"},
		{"vanishing-output", wordCount + "  output: /tmp/out" + pod(""), "InvalidJob", "/tmp/out"},
		{"undefined-volume", wordCount + "  output: /data/out\n  pod: {volumeMounts: [{name: dat, mountPath: /data}]}", "InvalidJob", `"dat"`},
		{"malformed-image", wordCount + "  output: /data/out" + pod("image: 'Not An Image', "), "InvalidImageName", "Not An Image"},
		{"missing-command", "  program: {command: [/no/such/program]}\n  backoffLimit: 0", "StartError", "/no/such/program"},
	}
	for _, c := range cases {
		s.submit(c.name, "%s", c.spec)
	}
	// These two wait for a cure until their start deadline.
	s.submit("missing-image", "  program: {command: [x]}\n  pod: {image: 'localhost/missing:1', imagePullPolicy: Never}")
	s.submit("missing-scripts", "%s  output: /data/out\n  files: [{configMapRef: {name: absent}}]", wordCount)

	for _, c := range cases {
		job := s.reaches(c.name, v1alpha1.PhaseFailed)
		if reason, message := verdict(job); reason != c.reason || !strings.Contains(message, c.message) || job.Status.Attempt > 1 {
			t.Errorf("%s: attempt %d gave %s: %s\nwant %s naming %s, with no retry", c.name, job.Status.Attempt, reason, message, c.reason, c.message)
		}
	}
	for name, missing := range map[string]string{"missing-image": "localhost/missing:1", "missing-scripts": `configmap "absent" not found`} {
		s.await(name, "a message naming "+missing, func(job *v1alpha1.MapReduceJob) bool {
			_, message := verdict(job)
			return strings.Contains(message, missing)
		})
	}
	_, err := s.tryKubectl(strings.NewReader(jobManifest("invalid", wordCount+"  output: /data/out\n  mapParallelism: 0")), "apply", "-f", "-")
	if err == nil || !strings.Contains(err.Error(), "spec.mapParallelism") {
		t.Errorf("applying an invalid spec gave: %v", err)
	}
	if got, want := s.sh("find . -mindepth 1 ! -name lost+found | sort; cat taken/*"), "./in\n./in/a\n./locked\n./taken\n./taken/part-r-00000\nprecious\n"; got != want {
		t.Errorf("the volume holds:\n%swant it untouched:\n%s", got, want)
	}
}
