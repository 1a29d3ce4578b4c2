package operator

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// onlyFile returns the content of the one file that pattern matches, or "".
func onlyFile(pattern ...string) string {
	names, _ := filepath.Glob(filepath.Join(pattern...))
	if len(names) != 1 {
		return ""
	}
	text, _ := os.ReadFile(names[0])
	return string(text)
}

func TestHistoryHasAllThatAScriptPrintedButItsSecrets(t *testing.T) {
	t.Parallel()
	cmd := lifeboat.Command(t, "run", "-f", "-")
	cmd.Dir = t.TempDir()
	cmd.Stdin = strings.NewReader(classManifest("default", "history: {uri: kept}") + "\n---\n" + jobManifest("nightly",
		`script: {command: [sh, -c, 'echo "out $DB_PASSWORD"; echo err >&2; exit 7']}, pod: {env: [{name: DB_PASSWORD, value: hunter22}]}`))
	if result := lifeboat.Run(t, cmd); result.ExitCode != 7 || result.Stdout != "out hunter22\n" || !strings.Contains(result.Stderr, "err\n") {
		t.Errorf("got %+v", result)
	}
	log := onlyFile(cmd.Dir, "kept/default/nightly/*/attempt-*.log")
	for _, want := range []string{"out <redacted>\n", "err\n", "exit status 7"} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %q:\n%s", want, log)
		}
	}
	if r, err := report.Decode([]byte(onlyFile(cmd.Dir, "kept/default/nightly/*/attempt-*.json"))); err != nil || r.Outcome != report.Failed {
		t.Errorf("the report is %+v, %v", r, err)
	}
}

func TestAnAttemptThatIsKilledLeavesItsLog(t *testing.T) {
	t.Parallel()
	s, dir := &sandbox{t: t}, t.TempDir()
	cmd := lifeboat.Command(t, "exec", "--history", dir, "--run-id", "run", "-D", "lifeboat.attempt=3", "--", "sh", "-c",
		"echo begun; while kill -0 $PPID; do sleep 0.1; done")
	s.must(cmd.Start())
	s.eventually("a save in mid-run", func() bool { return onlyFile(dir, "run/attempt-3.json") != "" })
	s.eventually("the script's words", func() bool { return strings.Contains(onlyFile(dir, "run/attempt-3.log"), "begun\n") })
	s.must(cmd.Process.Kill())
	_ = cmd.Wait()
	if log := onlyFile(dir, "run/attempt-3.log"); !strings.Contains(log, "begun\n") {
		t.Errorf("the log is %q", log)
	}
}

func TestAHistoryThatCannotBeKeptFailsNoJob(t *testing.T) {
	t.Parallel()
	for options, want := range map[string]string{
		"--history /dev/null/a":                          "not a directory",
		"--history ftp://a/b":                            "ftp:",
		"--history kept -D lifeboat.persistent.paths=/a": "would vanish",
	} {
		cmd := lifeboat.Command(t, strings.Fields("exec "+options+" -- true")...)
		cmd.Dir = t.TempDir()
		if log := lifeboat.Succeed(t, cmd).Stderr; !strings.Contains(log, "history was not saved") || !strings.Contains(log, want) {
			t.Errorf("%s: the log is:\n%s", options, log)
		}
	}
}
