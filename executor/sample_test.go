package executor_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/executor"
)

func TestSampleKeepsTheOrderOfSplitsAtAnyParallelism(t *testing.T) {
	var texts []string
	for file := range 12 {
		// Earlier files take longer to read.
		texts = append(texts, fmt.Sprintf("%d\n%s\nunread\n", file, strings.Repeat("-", (12-file)<<14)))
	}
	job := newJob(t, texts...)
	for _, parallelism := range []string{"1", "2", "8"} {
		job.Properties["mapreduce.local.map.tasks.maximum"] = parallelism
		keys, err := executor.Sample(t.Context(), job, 4, 8)
		must(t, err)
		if got := strings.ReplaceAll(string(bytes.Join(keys, []byte("|"))), "-", ""); got != "0||3||6||9|" {
			t.Errorf("with a parallelism of %s, the sample is %q", parallelism, got)
		}
	}
}

func TestSampleNamesTheFileThatItCannotRead(t *testing.T) {
	job := newJob(t, "a\n", "b\n")
	must(t, os.WriteFile(filepath.Join(job.Input[0], "damaged.gz"), []byte("no gzip"), 0o666))
	if keys, err := executor.Sample(t.Context(), job, 3, 3); err == nil || !strings.Contains(err.Error(), "damaged.gz") {
		t.Errorf("got %q and %v", keys, err)
	}
}
