//go:build hadoop

// Package storage tests the stores against real HDFS, Kerberos and S3 servers.
package storage

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/settings/settingstest"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

var (
	group *servers.Group

	must       = storetest.Must
	wantReason = storetest.WantReason
)

func TestMain(m *testing.M) {
	var err error
	if group, err = servers.NewGroup(servers.Loopback); err != nil {
		log.Fatal(err)
	}
	defer group.Close()
	for _, fetch := range [][]string{{"tool", "weed"}, {"hadoop-jars", "server"}, {"hadoop-jars", "client"}} {
		if _, err := servers.Hack(fetch[0], fetch[1]); err != nil {
			log.Fatal(err)
		}
	}
	// From here on, a request for anywhere but loopback goes to a closed port.
	nowhere := "http://" + group.Address()
	for name, value := range map[string]string{"HTTP_PROXY": nowhere, "HTTPS_PROXY": nowhere, "NO_PROXY": servers.Loopback} {
		os.Setenv(name, value)
	}
	// Nothing of the machine's own may lead a test to a real account.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			os.Unsetenv(name)
		}
	}
	os.Setenv("AWS_CONFIG_FILE", os.DevNull)
	os.Setenv("AWS_SHARED_CREDENTIALS_FILE", os.DevNull)
	os.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	os.Setenv("HADOOP_USER_NAME", "etl")
	m.Run()
}

// shared starts a server for the first test that asks for it.
func shared[T any](start func() (T, error)) func(*testing.T) T {
	once := sync.OnceValues(start)
	return func(t *testing.T) T {
		t.Helper()
		server, err := once()
		must(t, err)
		return server
	}
}

// open returns the stores that site describes, and a folder for this test alone.
func open(t *testing.T, site servers.Site) (storage.FS, storage.Path) {
	t.Helper()
	c := conf.New()
	for name, value := range site {
		c.Set(name, value)
	}
	fs, err := router.Open(settingstest.Read(t, c))
	must(t, err)
	t.Cleanup(func() { fs.Close() })
	dir, err := fs.Resolve("/" + t.Name())
	must(t, err)
	return fs, dir
}

// command prepares the binary, with site as its site files.
func command(t *testing.T, site servers.Site, args ...string) *exec.Cmd {
	t.Helper()
	dir, err := group.ConfDir(site.Files())
	must(t, err)
	cmd := lifeboat.Command(t, args...)
	cmd.Env = append(cmd.Env, "HADOOP_CONF_DIR="+dir)
	return cmd
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(4 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// A running job is the binary in the background.
type running struct {
	t    *testing.T
	log  string
	done chan struct{}
	err  error
}

func start(t *testing.T, cmd *exec.Cmd) *running {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	cmd.Stderr = log
	must(t, cmd.Start())
	r := &running{t: t, log: log.Name(), done: make(chan struct{})}
	go func() {
		r.err = cmd.Wait()
		close(r.done)
	}()
	return r
}

func (r *running) stderr() string {
	text, _ := os.ReadFile(r.log)
	return string(text)
}

// await waits for a condition that must come about before the job ends.
func (r *running) await(what string, done func() bool) {
	r.t.Helper()
	eventually(r.t, what, func() bool {
		select {
		case <-r.done:
			r.t.Fatalf("the job ended (%v) before %s:\n%s", r.err, what, r.stderr())
		default:
		}
		return done()
	})
}

func (r *running) awaitLog(text string) {
	r.t.Helper()
	r.await(text, func() bool { return strings.Contains(r.stderr(), text) })
}

func (r *running) succeed() {
	r.t.Helper()
	if <-r.done; r.err != nil {
		r.t.Fatalf("%v\n%s", r.err, r.stderr())
	}
}

// numberedLines returns about size bytes of lines that a streaming job leaves as they are.
func numberedLines(size int) string {
	var text strings.Builder
	for n := 0; text.Len() < size; n++ {
		fmt.Fprintf(&text, "%09d\tthe value of line %d, and some words to fill it\n", n, n)
	}
	return text.String()
}

// sortedLines returns the lines of all the parts in a tree.
func sortedLines(files map[string]string) []string {
	var lines []string
	for _, content := range files {
		lines = slices.AppendSeq(lines, strings.Lines(content))
	}
	slices.Sort(lines)
	return lines
}
