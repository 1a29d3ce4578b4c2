//go:build hadoop

package storage

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

func TestOutputsOnDifferentStoresAreCompared(t *testing.T) {
	site := bucket(t).Site.With(cluster(t).Site)
	store, dir := open(t, site)
	storetest.Write(t, store, dir, map[string]string{"in": numberedLines(3 << 20), "more": "one\tmore\n"})
	onHDFS, onS3 := dir.Join("out").String(), "s3a://"+servers.Bucket+dir.Join("out").Name
	onDisk := "file://" + filepath.Join(t.TempDir(), "out")
	for output, input := range map[string]string{onHDFS: "in", onS3: "in", onDisk: "{in,more}"} {
		lifeboat.Succeed(t, command(t, site, "streaming", "-input", dir.Join(input).String(), "-output", output,
			"-mapper", "cat", "-reducer", "cat", "-numReduceTasks", "2"))
	}

	lifeboat.Succeed(t, command(t, site, "diff", onHDFS, onS3))
	for _, remote := range []string{onHDFS, onS3} {
		got := lifeboat.Run(t, command(t, site, "diff", "--ignore-order", remote, onDisk))
		if got.ExitCode != 1 || !strings.Contains(got.Stdout, `one\tmore`) {
			t.Errorf("%s against a folder with one more record: %+v", remote, got)
		}
	}
}
