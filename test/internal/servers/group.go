// Package servers runs the real servers that tests need, each as a process of
// its own: HDFS, a Kerberos KDC and an S3 store. They listen on one address,
// call no other, and die with the process that started them.
package servers

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
)

// Loopback is the address for servers that no pod has to reach.
const Loopback = "127.0.0.1"

// A Group is a set of daemons with one address, one folder and one end. It takes
// no testing.T, so that TestMain can share it. It is safe for concurrent use.
type Group struct {
	Host string
	// Dir holds the daemons' data and logs.
	Dir string
	// Release may be set before any daemon is added.
	Release

	mu      sync.Mutex
	daemons []*Daemon
}

// NewGroup returns a group whose daemons will listen on host.
func NewGroup(host string) (*Group, error) {
	dir, err := os.MkdirTemp("", "lifeboat-servers-")
	if err != nil {
		return nil, err
	}
	return &Group{Host: host, Dir: dir}, nil
}

// Close kills the daemons and removes their folder.
func (g *Group) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, daemon := range g.daemons {
		daemon.Kill()
	}
	return os.RemoveAll(g.Dir)
}

// Folder makes a new folder inside Dir.
func (g *Group) Folder(name string) (string, error) {
	return os.MkdirTemp(g.Dir, name+"-")
}

var takenPorts sync.Map

// Address returns host:port for a port that is free. The port lies below the
// kernel's own range, so no client takes it while a daemon starts or is down.
func (g *Group) Address() string {
	var err error
	for range 1000 {
		port := 20000 + rand.IntN(10000)
		if _, taken := takenPorts.LoadOrStore(port, true); taken {
			continue
		}
		var listener net.Listener
		if listener, err = net.Listen("tcp", net.JoinHostPort(g.Host, strconv.Itoa(port))); err == nil {
			listener.Close()
			return listener.Addr().String()
		}
	}
	panic(fmt.Sprintf("no port is free on %s: %v", g.Host, err))
}

// Port returns the port of an address.
func Port(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}

// Hack runs a script of the repository's hack folder and returns what it prints.
func Hack(script string, args ...string) (string, error) {
	root, err := moduleRoot()
	if err != nil {
		return "", err
	}
	cmd := exec.Command(filepath.Join(root, "hack", script), args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(out)), nil
}

var moduleRoot = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(out))), err
})

func run(cmd *exec.Cmd) error {
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, tail(out))
	}
	return nil
}

func tail(log []byte) []byte { return log[max(0, len(log)-4000):] }
