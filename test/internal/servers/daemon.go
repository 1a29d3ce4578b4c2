package servers

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/process"
)

// patience is generous because JVMs start slowly on a busy machine.
const patience = 4 * time.Minute

// A Daemon is a server process that can be stopped and started again. It is not
// safe for concurrent use.
type Daemon struct {
	Name string
	// Log is the file that gathers the output of all its runs.
	Log string

	command *exec.Cmd
	ready   func() error
	process *process.Process
	pid     int
	exited  chan struct{}
}

// Daemon adds a daemon that is not started yet. Each start copies the path,
// arguments and environment of command. ready returns nil once the daemon serves.
func (g *Group) Daemon(name string, command *exec.Cmd, ready func() error) (*Daemon, error) {
	log, err := os.CreateTemp(g.Dir, name+"-*.log")
	if err != nil {
		return nil, err
	}
	daemon := &Daemon{Name: name, Log: log.Name(), command: command, ready: ready}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.daemons = append(g.daemons, daemon)
	return daemon, log.Close()
}

// Start starts the daemon, unless it runs, and waits until it is ready.
func (d *Daemon) Start() error { return StartAll(d) }

// StartAll starts the daemons side by side and waits until all are ready.
func StartAll(daemons ...*Daemon) error {
	for _, d := range daemons {
		if err := d.launch(); err != nil {
			return fmt.Errorf("start %s: %w", d.Name, err)
		}
	}
	for _, d := range daemons {
		if err := d.Await(d.ready); err != nil {
			return err
		}
	}
	return nil
}

func (d *Daemon) launch() error {
	if d.process != nil {
		return nil
	}
	log, err := os.OpenFile(d.Log, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(d.command.Path, d.command.Args[1:]...)
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.Stderr = d.command.Env, d.command.Dir, log, log
	started, err := process.Start(context.Background(), cmd)
	if err != nil {
		return err
	}
	exited := make(chan struct{})
	go func() {
		_ = started.Wait() // The log says why.
		close(exited)
	}()
	d.process, d.pid, d.exited = started, cmd.Process.Pid, exited
	return nil
}

// Await polls until condition returns nil. It fails, with the end of the log, if
// the daemon exits or several minutes pass first.
func (d *Daemon) Await(condition func() error) error {
	timeout := time.After(patience)
	for {
		err := condition()
		if err == nil {
			return nil
		}
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case <-d.exited:
			err = fmt.Errorf("exited: %w", err)
		case <-timeout:
		}
		log, _ := os.ReadFile(d.Log)
		return fmt.Errorf("%s: %w\n%s", d.Name, err, tail(log))
	}
}

// Kill ends the daemon with SIGKILL, and returns when it has gone.
func (d *Daemon) Kill() {
	if d.process != nil {
		d.process.Close()
		<-d.exited
		d.process = nil
	}
}

// Freeze stops the daemon with its sockets open, as a long pause or a cut cable would.
func (d *Daemon) Freeze() error { return d.signal(syscall.SIGSTOP) }

// Thaw undoes Freeze.
func (d *Daemon) Thaw() error { return d.signal(syscall.SIGCONT) }

func (d *Daemon) signal(signal syscall.Signal) error {
	if d.process == nil {
		return fmt.Errorf("%s is not running", d.Name)
	}
	return syscall.Kill(d.pid, signal)
}

// Listening is a readiness check that passes once address takes connections.
func Listening(address string) func() error {
	return func() error {
		conn, err := net.DialTimeout("tcp", address, 10*time.Second)
		if err != nil {
			return err
		}
		return conn.Close()
	}
}

// Get fetches a daemon's page, never through a proxy.
func Get(url string) ([]byte, error) {
	client := http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(url)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	return io.ReadAll(response.Body)
}
