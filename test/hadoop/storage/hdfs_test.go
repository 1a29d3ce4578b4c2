//go:build hadoop

package storage

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gohdfs "github.com/colinmarc/hdfs/v2"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit/committest"
	"github.com/lifeboat-mr/lifeboat/internal/storage/faulty"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// cluster has two NameNodes and three DataNodes, small blocks, and a key for
// encryption zones. Tests that break it mend it.
var cluster = shared(func() (*servers.HDFS, error) {
	keys := servers.Site{"hadoop.security.key.provider.path": "jceks://file" + filepath.Join(group.Dir, "keys.jceks")}
	dir, err := group.ConfDir(keys.Files())
	if err != nil {
		return nil, err
	}
	create, err := group.Java(dir, "org.apache.hadoop.crypto.key.KeyShell", "create", "key")
	if err != nil {
		return nil, err
	}
	if out, err := create.CombinedOutput(); err != nil {
		return nil, errors.Join(err, errors.New(string(out)))
	}
	return group.StartHDFS(servers.HDFSOptions{HA: true, DataNodes: 3, DataNodeHost: servers.RelayHost, Site: keys.With(servers.Site{
		"dfs.blocksize":                         "1m",
		"dfs.namenode.ec.system.default.policy": "XOR-2-1-1024k",
	})})
})

// relayDataNodes returns the settings that lead to the cluster's DataNodes by way of carry.
func relayDataNodes(t *testing.T, carry func(client, server net.Conn)) servers.Site {
	for _, address := range cluster(t).DataAddresses {
		listener, err := servers.Relay(servers.Relayed(address), address, carry)
		must(t, err)
		t.Cleanup(func() { listener.Close() })
	}
	return cluster(t).Site.With(servers.Site{"dfs.client.use.datanode.hostname": "true"})
}

// superuser returns a client for what only tests do.
func superuser(t *testing.T, h *servers.HDFS) *gohdfs.Client {
	const prefix = "dfs.namenode.rpc-address." + servers.NameService
	client, err := gohdfs.NewClient(gohdfs.ClientOptions{
		User: servers.Superuser, Addresses: []string{h.Site[prefix+".nn0"], h.Site[prefix+".nn1"]},
	})
	must(t, err)
	t.Cleanup(func() { client.Close() })
	return client
}

func check(t *testing.T) func(out string, err error) string {
	return func(out string, err error) string {
		t.Helper()
		must(t, err)
		return out
	}
}

func TestHDFSStoreContract(t *testing.T) {
	fs, dir := open(t, cluster(t).Site)
	storetest.Contract(t, fs, dir)
}

func TestHDFSCommitContract(t *testing.T) {
	// One replica keeps the hundreds of small files quick.
	fs, dir := open(t, cluster(t).Site.With(servers.Site{"dfs.replication": "1"}))
	committest.Contract(t, fs, dir, faulty.Crash)
}

func TestGlobsMatchWhatHadoopsDo(t *testing.T) {
	h := cluster(t)
	fs, dir := open(t, h.Site)
	for _, name := range storetest.GlobFiles {
		storetest.Write(t, fs, dir, map[string]string{name: ""})
	}
	args, want := []string{"-ls", "-C", "-d"}, ""
	for pattern, matches := range storetest.GlobCases {
		args = append(args, dir.Name+"/"+pattern)
		for _, name := range matches {
			want += dir.Join(name).Name + "\n"
		}
	}
	// It exits with 1 because some patterns match nothing.
	if got, _ := h.Shell(args...); got != want {
		t.Errorf("for %q Hadoop lists\n%s\nwant\n%s", args, got, want)
	}
}

func TestNewFilesFollowTheSiteFilesAndDefaultACLs(t *testing.T) {
	h := cluster(t)
	admin := superuser(t, h)
	store, dir := open(t, h.Site.With(servers.Site{"dfs.replication": "2", "dfs.blocksize": "2m", "fs.permissions.umask-mode": "077"}))
	must(t, store.Mkdir(t.Context(), dir.Join("acl")))
	must(t, admin.ModifyAclEntries(dir.Join("acl").Name, []gohdfs.AclEntry{
		{Scope: gohdfs.AclDefaultScope, Type: gohdfs.AclUserEntry, Name: "analyst", Permissions: 5},
	}))
	// With an ACL, the group's bits are the mask that lets the analyst in.
	for parent, want := range map[string][2]fs.FileMode{"plain": {0o700, 0o600}, "acl": {0o750, 0o640}} {
		out := dir.Join(parent, "out")
		must(t, committest.Job{FS: store, Output: out, Run: "run"}.Do(t))
		folder, err := admin.Stat(out.Name)
		must(t, err)
		info, err := admin.Stat(out.Join("part-00000").Name)
		must(t, err)
		part := info.(*gohdfs.FileInfo)
		if got := [2]fs.FileMode{folder.Mode().Perm(), part.Mode().Perm()}; got != want {
			t.Errorf("%s: modes %o, want %o", parent, got, want)
		}
		if part.Owner() != "etl" || part.Replication() != 2 || part.BlockSize() != 2<<20 {
			t.Errorf("%s: owned by %s, %d replicas, blocks of %d", parent, part.Owner(), part.Replication(), part.BlockSize())
		}
	}
}

func TestRefusalsOfHDFSHaveTheirReasons(t *testing.T) {
	h := cluster(t)
	store, dir := open(t, h.Site)
	storetest.Write(t, store, dir, map[string]string{"quota/out/part": "old", "snap/part": "old", "in/a": "data"})
	must(t, superuser(t, h).MkdirAll(dir.Join("private").Name, 0o700))
	must(t, superuser(t, h).AllowSnapshots(dir.Join("snap").Name))
	check(t)(h.Admin("-setSpaceQuota", "1k", dir.Join("quota").Name, dir.Join("quota/out").Name))

	job := func(name string) committest.Job {
		return committest.Job{FS: store, Output: dir.Join(name), Run: "run", Policy: "Replace"}
	}
	wantReason(t, job("private/out").Do(t), failure.Forbidden)
	wantReason(t, job("quota/new").Do(t), failure.DiskFull)
	wantReason(t, job("a:b/out").Do(t), failure.InvalidJob)

	// The same folder, by way of one NameNode instead of the name service.
	overlapping := job("in")
	overlapping.Inputs = []storage.Path{dir.Join("in")}
	overlapping.Inputs[0].Authority = h.Site["dfs.namenode.rpc-address."+servers.NameService+".nn0"]
	for want, j := range map[string]committest.Job{"quota": job("quota/out"), "snapshot": job("snap"), "overlaps": overlapping} {
		if err := j.Do(t); err == nil || !strings.Contains(err.Error(), "will not replace") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a refusal with %q", j.Output, err, want)
		}
	}
}

func TestWhatOnlyJavaCanReadIsNeverMisread(t *testing.T) {
	h := cluster(t)
	store, dir := open(t, h.Site)
	for _, name := range []string{"coded", "zone"} {
		must(t, store.Mkdir(t.Context(), dir.Join(name)))
	}
	check(t)(h.Tool("org.apache.hadoop.hdfs.tools.ECAdmin", "-setPolicy", "-path", dir.Join("coded").Name))
	makeZone := func(name string) {
		check(t)(h.Tool("org.apache.hadoop.hdfs.tools.CryptoAdmin", "-createZone", "-keyName", "key", "-path", dir.Join(name).Name))
	}
	makeZone("zone")
	text, source := numberedLines(3<<20), filepath.Join(t.TempDir(), "text")
	must(t, os.WriteFile(source, []byte(text), 0o644))

	for name, want := range map[string]string{"coded": "erasure-coded", "zone": "encryption zone"} {
		check(t)(h.Shell("-put", source, dir.Join(name).Name))
		_, err := store.Open(t.Context(), storage.Info{Path: dir.Join(name, "text")})
		wantReason(t, err, failure.NeedsJava)
		wantReason(t, committest.Job{FS: store, Output: dir.Join(name, "new/out"), Run: "run"}.Do(t), failure.NeedsJava)
		result := lifeboat.Run(t, command(t, h.Site, "builtin", "wordcount", dir.Join(name, "text").Name, dir.Join("counts").Name))
		if result.ExitCode == 0 || !strings.Contains(result.Stderr, want) {
			t.Errorf("wordcount over %s: exit code %d\n%s", name, result.ExitCode, result.Stderr)
		}
	}

	t.Run("StreamingTakesTheJavaRoad", func(t *testing.T) {
		out := dir.Join("coded", "out")
		cmd := command(t, h.Site, "streaming", "-input", dir.Join("coded", "text").Name, "-output", out.Name, "-mapper", "cat", "-reducer", "cat")
		cmd.Env = append(cmd.Env, "LIFEBOAT_HADOOP_CLASSPATH="+check(t)(servers.Hack("hadoop-jars", "client"))+"/*")
		lifeboat.Succeed(t, cmd)
		if got := check(t)(h.Shell("-cat", out.Name+"/*")); got != text || !slices.Contains(storetest.Names(t, store, out), "_SUCCESS") {
			t.Errorf("Hadoop reads %d bytes, want %d and _SUCCESS", len(got), len(text))
		}
	})

	for _, name := range []string{"zone/plain", "zone/inner"} {
		must(t, store.Mkdir(t.Context(), dir.Join(name)))
	}
	makeZone("zone/inner")
	for name, want := range map[string]bool{"zone": true, "zone/inner": true, "zone/plain": false} {
		if anchor, err := store.Anchor(t.Context(), dir.Join(name)); err != nil || strings.Contains(anchor, "encryption zone") != want {
			t.Errorf("%s is anchored as %q, %v", name, anchor, err)
		}
	}
}
