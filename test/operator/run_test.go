package operator

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestRunWithNoCluster(t *testing.T) {
	t.Parallel()
	const scripts = "{kind: ConfigMap, metadata: {name: scripts}, data: {shout.sh: \"#!/bin/sh\\ntr a-z A-Z; echo $WORD\\n\"}}\n"
	count := jobManifest("count", "builtin: {name: wordcount}, input: [in], output: counts")
	shout := jobManifest("shout", `streaming: {mapper: shout.sh}, reducers: 0, input: [counts], output: out,
 files: [{configMapRef: {name: scripts}}], pod: {env: [{name: WORD, value: the end}]}`)
	join := func(documents ...string) string { return strings.Join(documents, "\n---\n") }

	for name, c := range map[string]struct {
		stdin, args    string
		exitCode       int
		stderr, output string
	}{
		"jobs in order":      {join(count, shout), "-f scripts.yaml --filename=-", 0, "Map input records=2", "A\t2\nB\t1\nthe end\t\n"},
		"stops at a failure": {join(shout, count), "-f scripts.yaml -f -", 3, "counts", ""},
		"checks all first":   {join(count, jobManifest("bad", "jar: {uri: a}, output: b")), "-f -", 2, "not for jars", ""},
		"a class": {join(classManifest("default", "pod: {env: [{name: WORD, value: beaten}]}, conf: {mapreduce.job.name: shared}"), count, shout),
			"-f scripts.yaml -f -", 0, "Job shared completed", "A\t2\nB\t1\nthe end\t\n"},
		"a missing class": {join(count, jobManifest("bad", jar+", className: etl")), "-f -", 2, `no MapReduceClass "etl"`, ""},
		"a chain": {join(count, strings.Replace(shout, "input:", "waitFor: {paths: [counts/_SUCCESS]}, input:", 1)),
			"-f scripts.yaml -f -", 0, "All of the paths exist", "A\t2\nB\t1\nthe end\t\n"},
		"a wait in vain": {strings.Replace(count, "input:", "waitFor: {paths: [in, absent], timeoutSeconds: 1}, input:", 1), "-f -", 3, "absent did not appear", ""},
		"dry run":        {strings.Replace(count, "input:", "waitFor: {paths: [absent]}, input:", 1), "--dry-run -f -", 0, "", ""},
		"suspended":      {strings.Replace(count, "input:", "suspend: true, input:", 1), "-f -", 0, "suspend is true", ""},
		"deadline": {jobManifest("slow", "streaming: {mapper: sleep 600}, input: [in], output: out, activeDeadlineSeconds: 1"),
			"-f -", 1, "activeDeadlineSeconds (1)", ""},
		"no job":       {"", "-f scripts.yaml", 2, "no MapReduceJob in scripts.yaml", ""},
		"no such file": {"", "-f absent.yaml", 2, "absent.yaml", ""},
		"no -f":        {"", "scripts.yaml", 2, "-f FILE", ""},
		"stray word":   {count, "-f - more.yaml", 2, `"more.yaml"`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir, temp := t.TempDir(), t.TempDir()
			for name, text := range map[string]string{"in": "a b a\n", "scripts.yaml": scripts} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			cmd := lifeboat.Command(t, strings.Fields("run "+c.args)...)
			cmd.Dir, cmd.Stdin, cmd.Env = dir, strings.NewReader(c.stdin), append(cmd.Env, "TMPDIR="+temp)
			if result := lifeboat.Run(t, cmd); result.ExitCode != c.exitCode || !strings.Contains(result.Stderr, c.stderr) {
				t.Errorf("exit code %d, want %d and %q in:\n%s", result.ExitCode, c.exitCode, c.stderr, result.Stderr)
			}
			output, _ := os.ReadFile(filepath.Join(dir, "out", "part-00000"))
			_, err := os.Stat(filepath.Join(dir, "counts"))
			if string(output) != c.output || (err == nil) != (c.output != "") {
				t.Errorf("the output is %q, want %q; the first job's output: %v", output, c.output, err)
			}
			if left, _ := filepath.Glob(filepath.Join(temp, "lifeboat-run-*")); len(left) > 0 {
				t.Errorf("the run has left %q", left)
			}
		})
	}
}
