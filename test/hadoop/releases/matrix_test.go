//go:build hadoop

package releases_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/codec"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
	"github.com/lifeboat-mr/lifeboat/test/internal/yarnjobs"
)

// A cluster is the servers of one pair, and an edge node with the same.
type cluster struct {
	store
	client
	group *servers.Group
	jar   string
}

func TestMatrix(t *testing.T) {
	jar := buildJar(t, testdata(t, "Flaky.java"), lifeboat.Root(t, "test", "internal", "yarnjobs", "testdata", "Words.java"))
	for _, p := range pairs {
		t.Run(p.String(), func(t *testing.T) {
			c := startCluster(t, p, jar)
			for name, scenario := range map[string]func(*testing.T){"YARN": c.followYARN, "Here": c.runHere} {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					scenario(t)
				})
			}
		})
	}
}

func (p pair) hasErasureCoding() bool { return !p.isOlderThan("3") }

func startCluster(t *testing.T, p pair, jar string) cluster {
	group := newGroup(t, p)
	keys := "jceks://file" + filepath.Join(group.Dir, "keys.jceks")
	create, err := group.Java(group.Dir, "org.apache.hadoop.crypto.key.KeyShell", "create", "key", "-provider", keys)
	must(t, err)
	lifeboat.Succeed(t, create)
	options := servers.HDFSOptions{Site: servers.Site{"hadoop.security.key.provider.path": keys, "dfs.replication": "1"}}
	if p.hasErasureCoding() {
		options.DataNodes, options.Site["dfs.namenode.ec.system.default.policy"] = 2, "XOR-2-1-1024k"
	}
	s := startStore(t, group, options)
	must(t, s.Put(s.files, "/input", []byte(yarnjobs.Input)))
	return cluster{s, newClient(t, p, group, s.Site), group, jar}
}

func (c cluster) runHere(t *testing.T) {
	t.Run("StreamingOnHDFS", func(t *testing.T) {
		c.stream(t, "/input", "/streamed").succeeds(report.GoEngine)
		c.holds(t, "/streamed", yarnjobs.Output)
		c.stream(t, "/streamed", "/replaced").succeeds(report.GoEngine)
		c.stream(t, "/input", "/replaced", "--output-policy", "Replace").succeeds(report.GoEngine)
		c.holds(t, "/replaced", yarnjobs.Output)
	})
	t.Run("JarWithARetriedTask", c.retryATask)
	if thorough || c.isOlderThan(stock.hadoop) {
		t.Run("HandOver", c.handOver)
	}
}

// The input has a file in each codec, since the older releases lack code for three of them.
func (c cluster) retryATask(t *testing.T) {
	for _, compression := range codec.All() {
		var packed bytes.Buffer
		encoder := compression.NewEncoder()
		encoder.Reset(&packed)
		_, err := io.WriteString(encoder, "word\n")
		must(t, errors.Join(err, encoder.Close()))
		must(t, c.Put(c.files, "/packed/words"+compression.Extension, packed.Bytes()))
	}
	final := c.start(t, "jar", "--map-parallelism", "1", c.jar, "Flaky", "/packed", "/retried").succeeds(report.JavaRunner)
	c.holds(t, "/retried", fmt.Sprintf("word\t%d\n", len(codec.All())))
	retried := slices.ContainsFunc(final.Jobs[0].Tasks, func(task report.Task) bool { return strings.Contains(task.Error, "the first try fails") })
	if !retried || len(final.Notes) > 0 {
		t.Errorf("the tasks are %+v, and the notes %q", final.Jobs[0].Tasks, final.Notes)
	}
}

// Two jobs in a row take the words through viewfs, an encryption zone and erasure coding.
func (c cluster) handOver(t *testing.T) {
	asSuperuser := func(class string, args ...string) string {
		t.Helper()
		said, err := c.Tool("org.apache.hadoop."+class, args...)
		must(t, err)
		return said
	}
	must(t, c.Put(c.files, "/mounted/input", []byte(yarnjobs.Input)))
	must(t, errors.Join(c.files.Mkdir("/mounted/zone", 0o777), c.files.Mkdir("/coded", 0o777)))
	asSuperuser("hdfs.tools.CryptoAdmin", "-createZone", "-keyName", "key", "-path", "/mounted/zone")
	onlyJavaReads := map[string]string{"encryption zone": "/mounted/zone/counts"}
	if c.hasErasureCoding() {
		asSuperuser("hdfs.tools.ECAdmin", "-setPolicy", "-path", "/coded")
		onlyJavaReads["erasure-coded"] = "/coded/counts"
	}

	mountTable := "-Dfs.viewfs.mounttable.all.link./data=" + c.URI + "/mounted"
	c.stream(t, "viewfs://all/data/input", "viewfs://all/data/zone/counts", mountTable).succeeds(report.JavaRunner)
	c.stream(t, "/mounted/zone/counts", "/coded/counts").succeeds(report.JavaRunner)
	got := asSuperuser("fs.FsShell", "-cat", c.holdsOutput(t, "/mounted/zone/counts"), c.holdsOutput(t, "/coded/counts"))
	if want := yarnjobs.Output + yarnjobs.OutputOfOutput; got != want {
		t.Errorf("Hadoop reads %q, want %q", got, want)
	}

	// Replacing this folder would lose its snapshots, whichever client does it.
	must(t, c.files.Mkdir("/mounted/kept", 0o777))
	asSuperuser("hdfs.tools.DFSAdmin", "-allowSnapshot", "/mounted/kept")
	for _, output := range []string{"/mounted/kept", "viewfs://all/data/kept"} {
		cause := c.stream(t, "/input", output, "--output-policy", "Replace", mountTable).wait().Failure
		if cause == nil || !strings.Contains(cause.Message, "snapshot root") {
			t.Errorf("replacing %s ended with %+v", output, cause)
		}
	}

	// A builtin has no Java road, so it shows that the Go engine knows each kind of folder for itself.
	for kind, dir := range onlyJavaReads {
		for _, paths := range [][]string{{dir, "/unwritten"}, {"/input", dir + "2"}} {
			cause := c.start(t, "builtin", "wordcount", paths[0], paths[1]).wait().Failure
			if cause == nil || cause.Reason != failure.NeedsJava || !strings.Contains(cause.Message, kind) {
				t.Errorf("wordcount from %s to %s ended with %+v", paths[0], paths[1], cause)
			}
		}
	}
}

// followYARN has each client run a Streaming job on YARN, and then a chain of two
// jobs whose ResourceManager is killed during the second.
func (c cluster) followYARN(t *testing.T) {
	yarn, err := c.group.NewYARN(c.HDFS, servers.YARNOptions{})
	must(t, err)
	t.Cleanup(func() {
		if yarn.Stop(); t.Failed() {
			t.Log(yarn.ContainerErrors())
		}
	})
	must(t, yarn.Start())
	// A site that is content with Hadoop's sizes of containers gets the client's defaults for them.
	site := yarn.Site.With(nil)
	delete(site, "mapreduce.map.memory.mb")
	delete(site, "mapreduce.reduce.memory.mb")
	var clients []client
	if c.isOlderThan(stock.hadoop) {
		clients = append(clients, newClient(t, stock, c.group, site))
	}
	clients = append(clients, newClient(t, c.pair, c.group, site))
	open, shut := yarnjobs.Gate(filepath.Join(t.TempDir(), "open")), t.TempDir()
	must(t, open.Open(yarnjobs.Proceed))
	gate := func(each client) yarnjobs.Gate { return yarnjobs.Gate(filepath.Join(shut, each.String())) }
	folder := func(each client) string { return "/" + each.String() }

	streamers := clients
	if !thorough {
		streamers = clients[:1]
	}
	for _, each := range streamers {
		// Its tasks get containers of their own, and shuffle through the NodeManager.
		each.stream(t, "/input", folder(each)+"/streamed", "--placement", "Auto", "--fallback-after", "10m",
			"-D", "mapreduce.job.ubertask.enable=false", "-D", "mapred.child.env=GATE="+string(open)).succeeds(report.YARN)
		c.holds(t, folder(each)+"/streamed", yarnjobs.Output)
	}

	var chains []*run
	for _, each := range clients {
		chain := each.start(t, "jar", "--placement", "Auto", "--fallback-after", "20s", "-D", "mapreduce.map.memory.mb=256", "-D", "mapreduce.reduce.memory.mb=256",
			c.jar, "Words", string(gate(each)), "/input", folder(each)+"/first", folder(each)+"/second")
		chains = append(chains, chain)
		must(t, yarn.NodeManager.Await(func() error {
			select {
			case <-chain.exited:
				t.Fatalf("%s ended before its second job had begun on YARN", each)
			default:
			}
			return gate(each).Reached()
		}))
	}
	yarn.ResourceManagers[0].Kill()
	for i, each := range clients {
		jobs := chains[i].succeeds(report.YARN, report.JavaRunner).Jobs
		if words := jobs[0].Counters[report.FrameworkGroup]["Map output records"]; words != 6 || !strings.Contains(jobs[1].Fallback, yarn.Addresses[0]) {
			t.Errorf("%s: YARN counted %d words, and the second job fell back for %q", each, words, jobs[1].Fallback)
		}
		c.holds(t, folder(each)+"/first", yarnjobs.Output)
		c.holds(t, folder(each)+"/second", yarnjobs.OutputOfOutput)
	}
}

func TestJarUnderKerberos(t *testing.T) {
	jar := buildJar(t, testdata(t, "Flaky.java"))
	for _, p := range pairsWithKerberos {
		t.Run(p.String(), func(t *testing.T) {
			group := newGroup(t, p)
			kdc, err := group.StartKDC()
			must(t, err)
			secure, err := group.StartHDFS(servers.HDFSOptions{KDC: kdc})
			must(t, err)
			keytab, err := kdc.AddPrincipal(user)
			must(t, err)
			input := filepath.Join(t.TempDir(), "input")
			must(t, os.WriteFile(input, []byte(yarnjobs.Input), 0o644))
			c := newClient(t, p, group, secure.Site.With(servers.Site{
				"lifeboat.kerberos.principal": user + "@" + servers.Realm, "lifeboat.kerberos.keytab": keytab,
			}), "KRB5_CONFIG="+kdc.Config)

			// The Go engine writes what the jar reads, and reads what it writes.
			c.stream(t, "file:"+input, "/first").succeeds(report.GoEngine)
			c.start(t, "jar", jar, "Flaky", "/first", "/second").succeeds(report.JavaRunner)
			c.start(t, "streaming", "-input", "/second", "-output", "file:"+input+".out", "-mapper", "cat").succeeds(report.GoEngine)
			if got, err := os.ReadFile(input + ".out/part-00000"); err != nil || string(got) != yarnjobs.OutputOfOutput {
				t.Errorf("the jar wrote %q, %v", got, err)
			}
		})
	}
}
