package streaming

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"
)

// findLeftovers looks at the processes that hold pipe. stdin is the task's own input.
// A process that ends meanwhile, or is another user's, is left out.
func findLeftovers(pipe, stdin *os.File) leftovers {
	held, taskInput := pipeName(pipe), pipeName(stdin)
	type process struct {
		procfs.ProcStat
		pipeEnds
	}
	var processes []process
	holdingGroups, written := map[int]bool{}, map[string]bool{}
	all, _ := procfs.AllProcs()
	for _, p := range all {
		stat, err := p.Stat()
		if err != nil || p.PID == os.Getpid() {
			continue
		}
		ends := pipeEndsOf(p.PID)
		for _, name := range ends.outputs {
			written[name] = true
		}
		if slices.Contains(ends.outputs, held) {
			holdingGroups[stat.PGRP] = true
		}
		processes = append(processes, process{stat, ends})
	}
	found := leftovers{cpu: map[int]time.Duration{}}
	for _, p := range processes {
		if holdingGroups[p.PGRP] {
			found.cpu[p.PID] = time.Duration(p.CPUTime() * float64(time.Second))
			inputHasEnded := p.input != "" && p.input != taskInput && !written[p.input]
			// The group's guard reads a pipe from this process, but prints to none.
			found.working = found.working || p.State == "R" || p.State == "D" || inputHasEnded && p.printsToPipe
		}
	}
	return found
}

// pipeEnds names the pipes of one process, as /proc does.
type pipeEnds struct {
	// input is empty unless stdin is a pipe.
	input   string
	outputs []string
	// printsToPipe is set if stdout or stderr is among the outputs.
	printsToPipe bool
}

func pipeEndsOf(pid int) (ends pipeEnds) {
	links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	for _, link := range links {
		name, _ := os.Readlink(link)
		if !strings.HasPrefix(name, "pipe:") {
			continue
		}
		fd := filepath.Base(link)
		// The link's own mode says how the file was opened.
		if info, err := os.Lstat(link); err == nil && info.Mode()&0o200 != 0 {
			ends.outputs = append(ends.outputs, name)
			ends.printsToPipe = ends.printsToPipe || fd == "1" || fd == "2"
		} else if fd == "0" {
			ends.input = name
		}
	}
	return ends
}

func pipeName(pipe *os.File) (name string) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { name, _ = os.Readlink(fmt.Sprint("/proc/self/fd/", fd)) })
	}
	return name
}
