//go:build linux && hadoop

package sweep

import (
	"context"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/settings/settingstest"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

var must = storetest.Must

// A world is what all trials share. Each server starts when a trial first needs it.
type world struct {
	t                   *testing.T
	stores              map[string]*store
	durations           map[road]time.Duration
	classPath, examples string
	// sharedClasses shortens the start of every JVM.
	sharedClasses string
}

// A store is a server, or the local disk.
type store struct {
	// fs is the test's own way in, which no fault touches.
	fs storage.FS
	// root is the server's top folder, for the test and for a job. A job's way leads
	// through cable.
	root, jobRoot string
	site          servers.Site
	cable         *cable
	daemons       []*servers.Daemon
	// overwrite replaces an object of a bucket, which Lifeboat's own client never does.
	overwrite func(ctx context.Context, key, content string) error
}

// impatient makes clients give up within the time for which a fault lasts.
var impatient = servers.Site{
	"lifeboat.storage.wait": "500ms", "fs.s3a.connection.timeout": "1000",
	"ipc.client.rpc-timeout.ms": "1000", "ipc.ping.interval": "1000", "ipc.client.connect.max.retries": "0",
	"dfs.client.socket-timeout": "1000", "dfs.client.retry.window.base": "10", "dfs.client.max.block.acquire.failures": "1",
}

func newWorld(t *testing.T) *world {
	return &world{
		t: t, stores: map[string]*store{}, durations: map[road]time.Duration{},
		classPath: jars.Hadoop(t, "client", "") + "/*", examples: jars.Hadoop(t, "examples", ""), sharedClasses: t.TempDir(),
	}
}

func (w *world) store(t *testing.T, name string) *store {
	if s := w.stores[name]; s != nil {
		return s
	}
	s := &store{root: "file:", jobRoot: "file:"}
	switch name {
	case "hdfs":
		h, err := group.StartHDFS(servers.HDFSOptions{})
		must(t, err)
		s.site, s.daemons = h.Site, append(h.NameNodes, h.DataNodes...)
		s.cable = newCable(w.t, strings.TrimPrefix(h.URI, "hdfs://"))
		s.root, s.jobRoot = h.URI, "hdfs://"+s.cable.address
	case "s3":
		server, err := group.StartS3()
		must(t, err)
		s.site, s.daemons = server.Site, []*servers.Daemon{server.Daemon}
		s.cable = newCable(w.t, strings.TrimPrefix(server.Endpoint, "http://"))
		s.root, s.jobRoot = "s3a://"+servers.Bucket, "s3a://"+servers.Bucket
		s.overwrite = func(ctx context.Context, key, content string) error {
			_, err := server.Client.PutObject(ctx, &s3.PutObjectInput{Bucket: new(servers.Bucket), Key: &key, Body: strings.NewReader(content)})
			return err
		}
	}
	c := conf.New()
	for name, value := range s.site {
		c.Set(name, value)
	}
	var err error
	s.fs, err = router.Open(settingstest.Read(t, c))
	must(t, err)
	w.t.Cleanup(func() { s.fs.Close() })
	switch name {
	case "hdfs":
		s.site = s.site.With(servers.Site{"fs.defaultFS": s.jobRoot})
	case "s3":
		s.site = s.site.With(servers.Site{"fs.s3a.endpoint": "http://" + s.cable.address})
	}
	w.stores[name] = s
	return s
}

// cleanDuration is how long a road's job takes with no fault, when it must succeed.
// Without that run, a build that always failed would pass the sweep.
func (w *world) cleanDuration(t *testing.T, r road) time.Duration {
	// The first run warms the servers and caches.
	for runs := 0; w.durations[r] == 0; runs++ {
		trial := w.newTrial(t, r, rand.New(rand.NewPCG(0, 0)))
		started := time.Now()
		job := trial.start(1)
		if job.wait(); job.err != nil {
			t.Fatalf("with no fault: %v\n%s", job.err, &job.log)
		}
		if runs > 0 {
			w.durations[r] = time.Since(started)
		}
		trial.judge(job, false)
	}
	return w.durations[r]
}

// A cable carries connections to a server. While it is cut, the server is as good
// as dead, and mending it is far quicker than a restart.
type cable struct {
	address string

	mu   sync.Mutex
	cut  bool
	open map[net.Conn]bool
}

func newCable(t *testing.T, server string) *cable {
	c := &cable{address: group.Address(), open: map[net.Conn]bool{}}
	listener, err := servers.Relay(c.address, server, c.carry)
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	return c
}

func (c *cable) carry(client, server net.Conn) {
	c.mu.Lock()
	cut := c.cut
	c.open[client] = true
	c.mu.Unlock()
	if !cut {
		servers.Join(client, server, client, server)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.open, client)
}

func (c *cable) setCut(cut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cut = cut; cut {
		for client := range c.open {
			client.Close()
		}
	}
}
