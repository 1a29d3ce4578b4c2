package operator

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestLogsOutliveAScheduledJob(t *testing.T) {
	t.Parallel()
	s, dir := newSandbox(t).startOperator(), t.TempDir()
	plugin := s.pluginFor("lifeboat-job-editor", dir)
	s.must(s.trySchedule("etl", fmt.Sprintf(`schedule: '@daily', startTime: '2025-01-01T00:00:00Z', endTime: '2025-01-01T00:00:00Z',
		jobTemplate: {spec: {%s, history: {uri: 'file:%s/@{%%Y}'}, podTTLSecondsAfterFinished: 0}}`, someWork, dir)))
	const name = "etl-20250101-0000"
	job := s.awaitFirstPod(name)
	// No kubelet runs the pod here, so the test leaves what its attempts would.
	save := func(attempt int, text string) {
		file := filepath.Join(dir, "2025", s.namespace, name, job.Status.Run, fmt.Sprintf("attempt-%d.log", attempt))
		when := time.Unix(int64(attempt), 0)
		s.must(errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600), os.Chtimes(file, when, when)))
	}
	logs := func(want string, args ...string) {
		t.Helper()
		if got := lifeboat.Run(t, plugin("logs", args...)); !strings.Contains(got.Stdout+got.Stderr, want) || (got.ExitCode == 0) != (got.Stdout != "") {
			t.Errorf("logs %v gave %+v, want %q", args, got, want)
		}
	}
	save(1, "first words")
	s.ends(job, success)
	s.eventually("the pod to be deleted", func() bool { return s.countPods() == 0 })
	logs("first words", name)

	s.awaitSchedule("etl", "Ended")
	s.must(admin.Delete(t.Context(), job))
	save(10, "last words")
	logs("last words", name)
	logs("first words", name, "--attempt", "1")
	logs("holds no attempt-2.log", name, "--attempt", "2")
	logs("--history", "mistyped")

	s.must(os.Rename(filepath.Join(dir, "2025"), filepath.Join(dir, "moved")))
	logs("last words", name, "--history", "moved")
}
