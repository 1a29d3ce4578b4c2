package docs

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestSamplesRunWithNoCluster(t *testing.T) {
	t.Parallel()
	args := []string{"run"}
	samples, _ := filepath.Glob(lifeboat.Root(t, "config", "samples", "*.yaml"))
	for _, sample := range samples {
		args = append(args, "-f", sample)
	}
	cmd := lifeboat.Command(t, args...)
	cmd.Dir = t.TempDir()
	lifeboat.Succeed(t, cmd)

	got := map[string]string{}
	parts, _ := filepath.Glob(filepath.Join(cmd.Dir, "out", "*", "part-*"))
	for _, part := range parts {
		text, err := os.ReadFile(part)
		if err != nil {
			t.Fatal(err)
		}
		got[filepath.Base(filepath.Dir(part))] += string(text)
	}
	want := map[string]string{
		"wordcount": "cluster\t3\ndown\t1\nin\t1\nis\t2\njob\t2\nlifeboat\t1\non\t1\nruns\t2\nthe\t6\nup\t1\n",
		"traffic":   "200\t7800\n404\t150\n500\t80\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
