package executor_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/lifeboat-mr/lifeboat/executor"
)

// asDriver makes the test binary run chainTwoJobs when a test starts it again.
const asDriver = "RUN_AS_DRIVER"

// chainTwoJobs writes the distinct lines of args[0] to args[1], then copies those to args[2].
func chainTwoJobs(ctx context.Context, args []string) error {
	lines := executor.MapFunc(func(t *executor.Task, _, line []byte) error { return t.Emit(line, nil) })
	once := executor.ReduceFunc(func(t *executor.Task, line []byte, _ *executor.Values) error { return t.Emit(line, nil) })
	_, err := executor.Run(ctx, &executor.Job{Input: args[:1], Output: args[1], NewMapper: lines.New, NewReducer: once.New})
	if err == nil {
		_, err = executor.Run(ctx, &executor.Job{Input: args[1:2], Output: args[2], NewMapper: lines.New, MapOnly: true})
	}
	return err
}

func TestMainFuncGivesEachJobTheCommandLinesSettings(t *testing.T) {
	dir := t.TempDir()
	in, first, second := filepath.Join(dir, "in"), filepath.Join(dir, "first"), filepath.Join(dir, "second")
	must(t, os.WriteFile(in, []byte("b\na\nb\n"), 0o666))
	cmd := exec.CommandContext(t.Context(), os.Args[0], "--memory", "256Mi", "-D", "mapreduce.output.basename=words", in, first, second)
	cmd.Env = append(os.Environ(), asDriver+"=1", "HADOOP_CONF_DIR=")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, part := range []string{filepath.Join(first, "words-r-00000"), filepath.Join(second, "words-m-00000")} {
		if got, err := os.ReadFile(part); string(got) != "a\nb\n" {
			t.Errorf("%s holds %q: %v", part, got, err)
		}
	}
}
