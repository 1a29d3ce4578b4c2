//go:build hadoop

package storage

import (
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// gatedMapper copies its input, and stops partway until the file "go" exists.
const gatedMapper = `#!/usr/bin/env python3
import os, sys, time
here = os.path.dirname(os.path.realpath(__file__))
sys.stdout.buffer.write(sys.stdin.buffer.read(4_600_000))
sys.stdout.flush()
open(here + "/reached", "w").close()
while not os.path.exists(here + "/go"):
    time.sleep(0.02)
sys.stdout.buffer.writelines(sys.stdin.buffer)
`

// copyAcross runs a job whose one task copies a file of many blocks, and which
// may not be retried. disrupt is called while the task has a block open on both
// sides, and calls release to let it go on. Hadoop's own client checks the copy.
func copyAcross(t *testing.T, h *servers.HDFS, site servers.Site, disrupt func(job *running, release func())) storage.Path {
	t.Helper()
	store, dir := open(t, site)
	text, gate := numberedLines(12<<20), t.TempDir()
	storetest.Write(t, store, dir, map[string]string{"in": text})
	must(t, os.WriteFile(filepath.Join(gate, "mapper"), []byte(gatedMapper), 0o755))

	job := start(t, command(t, site, "streaming", "-D", "mapreduce.map.maxattempts=1",
		"-D", "mapreduce.input.fileinputformat.split.minsize=1000000000", "-numReduceTasks", "0",
		"-input", dir.Join("in").Name, "-output", dir.Join("out").Name, "-mapper", filepath.Join(gate, "mapper")))
	job.await("the gate", func() bool {
		_, err := os.Stat(filepath.Join(gate, "reached"))
		drafts, _ := storage.Glob(t.Context(), store, dir.Join(".lifeboat-*", ".try-*"))
		return err == nil && len(drafts) == 1 && drafts[0].Size >= 3<<20
	})
	disrupt(job, func() { must(t, os.WriteFile(filepath.Join(gate, "go"), nil, 0o644)) })
	job.succeed()

	if got := check(t)(h.Shell("-cat", dir.Join("out").Name+"/*")); got != text {
		t.Errorf("Hadoop reads %d bytes that differ from the input's %d\n%s", len(got), len(text), job.stderr())
	}
	return dir.Join("out", "part-00000")
}

func TestSafeModeIsWaitedOutByName(t *testing.T) {
	h := cluster(t)
	copyAcross(t, h, h.Site, func(job *running, release func()) {
		check(t)(h.Admin("-safemode", "enter"))
		defer func() { check(t)(h.Admin("-safemode", "leave")) }()
		release()
		job.awaitLog(string(failure.HDFSSafeMode))

		store, dir := open(t, h.Site.With(servers.Site{"lifeboat.storage.wait": "1s"}))
		wantReason(t, store.Mkdir(t.Context(), dir.Join("new")), failure.HDFSSafeMode)
	})
}

// damage changes every replica of the one block that is as long as content.
func damage(t *testing.T, content string) {
	damaged := 0
	must(t, filepath.WalkDir(group.Dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && strings.HasPrefix(entry.Name(), "blk_") {
			if info, err := entry.Info(); err == nil && info.Size() == int64(len(content)) {
				damaged++
				return os.WriteFile(path, []byte(strings.ToUpper(content)), 0o644)
			}
		}
		return nil
	}))
	if damaged != 3 {
		t.Fatalf("found %d replicas", damaged)
	}
}

func TestHalfAPacketIsNeverHandedOnUnchecked(t *testing.T) {
	var cuts atomic.Int64
	site := relayDataNodes(t, func(client, server net.Conn) {
		var answers io.Reader = server
		if cuts.Add(-1) >= 0 {
			answers = io.LimitReader(server, 20_000)
		}
		servers.Join(client, server, client, answers)
	})
	direct, dir := open(t, cluster(t).Site)
	defer func() { must(t, direct.RemoveAll(t.Context(), dir)) }()
	content := numberedLines(50_000)
	storetest.Write(t, direct, dir, map[string]string{"in": content})
	store, _ := open(t, site.With(servers.Site{"lifeboat.storage.wait": "1s"}))
	readWith := func(cutConnections int64) (string, error) {
		cuts.Store(cutConnections)
		info, err := store.Stat(t.Context(), dir.Join("in"))
		must(t, err)
		r, err := store.Open(t.Context(), info)
		must(t, err)
		defer r.Close()
		got, err := io.ReadAll(r)
		return string(got), err
	}

	if got, err := readWith(1); got != content || err != nil || cuts.Load() >= 0 {
		t.Errorf("after a cut it read %d of %d bytes, with %d cuts left: %v", len(got), len(content), cuts.Load(), err)
	}
	damage(t, content)
	for _, cutConnections := range []int64{1, 1000} {
		got, err := readWith(cutConnections)
		if got != "" {
			t.Errorf("with %d cuts it handed on %d damaged bytes", cutConnections, len(got))
		}
		wantReason(t, err, failure.HDFSMissingBlock)
	}
}

func TestMissingBlockIsNamedAfterABoundedWait(t *testing.T) {
	site := cluster(t).Site.With(servers.Site{"lifeboat.storage.wait": "2s"})
	store, dir := open(t, site)
	const content = "the only copies of this line are about to go\n"
	storetest.Write(t, store, dir, map[string]string{"in": content})
	damage(t, content)
	result := lifeboat.Run(t, command(t, site, "builtin", "wordcount", dir.Join("in").Name, dir.Join("out").Name))
	if result.ExitCode != 1 || !strings.Contains(result.Stderr, string(failure.HDFSMissingBlock)) {
		t.Errorf("exit code %d\n%s", result.ExitCode, result.Stderr)
	}
	if left := storetest.Names(t, store, dir); !slices.Equal(left, []string{"in"}) {
		t.Errorf("the job left %q", left)
	}
	must(t, store.RemoveAll(t.Context(), dir))
}

func TestPathMappingGetsRoundADeadCluster(t *testing.T) {
	dead, backup := "hdfs://"+group.Address(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(backup, "day"), []byte("b a b\n"), 0o644))
	site := servers.Site{"fs.defaultFS": dead, "lifeboat.storage.wait": "1s"}
	job := []string{"wordcount", "/logs/d*", "file:" + backup + "/_out"}

	result := lifeboat.Run(t, command(t, site, append([]string{"builtin"}, job...)...))
	if result.ExitCode != 1 || !strings.Contains(result.Stderr, string(failure.HDFSUnavailable)) {
		t.Errorf("without a mapping: exit code %d\n%s", result.ExitCode, result.Stderr)
	}
	lifeboat.Succeed(t, command(t, site, append([]string{"builtin", "--path-mapping", dead + "/logs=file:" + backup}, job...)...))
	if got, err := os.ReadFile(backup + "/_out/part-r-00000"); string(got) != "a\t1\nb\t2\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestJobSurvivesFrozenDaemons(t *testing.T) {
	h := cluster(t)
	impatient := h.Site.With(servers.Site{"ipc.client.rpc-timeout.ms": "1500", "dfs.client.socket-timeout": "1500"})
	copyAcross(t, h, impatient, func(job *running, release func()) {
		for _, daemon := range []*servers.Daemon{h.NameNodes[0], h.DataNodes[0]} {
			must(t, daemon.Freeze())
			defer func() { must(t, daemon.Thaw()) }()
		}
		release()
		job.awaitLog("waiting up to")
	})
}

func TestJobSurvivesALostDataNode(t *testing.T) {
	h := cluster(t)
	defer func() { must(t, h.DataNodes[1].Start()) }()
	part := copyAcross(t, h, h.Site, func(_ *running, release func()) {
		h.DataNodes[1].Kill()
		release()
	})
	info, err := superuser(t, h).Stat(part.Name)
	must(t, err)
	if got := info.(*gohdfs.FileInfo).Replication(); got != 3 {
		t.Errorf("the part is to have %d replicas", got)
	}
}

// This test leaves the first NameNode dead, so it is the last to use the cluster.
func TestJobSurvivesANameNodeFailover(t *testing.T) {
	h := cluster(t)
	copyAcross(t, h, h.Site, func(job *running, release func()) {
		h.NameNodes[0].Kill()
		release()
		job.awaitLog(string(failure.HDFSUnavailable))
		must(t, h.Activate(1))
	})
}
