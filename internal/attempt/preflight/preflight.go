// Package preflight says what a job is about to do, and whether there is room for it.
package preflight

import (
	"fmt"
	"io"
	"path/filepath"
	"syscall"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A Plan describes a job whose output and scratch folder have proved writable.
type Plan struct {
	Job string
	// Where names the engine or the cluster.
	Where                     string
	Inputs                    string
	InputBytes                int64
	Maps, Reduces             int
	MapWorkers, ReduceWorkers int
	MemoryBytes               int64
	Output                    storage.Path
	Scratch                   string
	// ScratchBytes is the space needed if the maps write as much as they read.
	ScratchBytes int64
}

// CheckSpace fails when a disk that the job needs is full. Nobody knows how
// much a job will write, so a disk that only looks too small gets a warning.
func (p Plan) CheckSpace() (warnings []string, err error) {
	for _, use := range p.disks() {
		free, known := FreeBytes(use.path)
		switch {
		case !known || free >= use.bytes:
		case free == 0:
			return nil, failure.New(failure.DiskFull, "the disk of the %s folder %s is full", use.role, use.path)
		default:
			warnings = append(warnings, fmt.Sprintf("the %s folder %s has %s free, and needs %s if the job writes as much as it reads",
				use.role, use.path, render.Bytes(free), render.Bytes(use.bytes)))
		}
	}
	return warnings, nil
}

type diskUse struct {
	role, path string
	bytes      int64
}

func (p Plan) disks() []diskUse {
	uses := []diskUse{{"scratch", p.Scratch, p.ScratchBytes}}
	if p.Output.Scheme == "file" {
		uses = append(uses, diskUse{"output", p.Output.Name, p.InputBytes})
	}
	return uses
}

// Print writes the plan for a person.
func (p Plan) Print(w io.Writer) error {
	outputRoom := ""
	if p.Output.Scheme == "file" {
		outputRoom = room(p.Output.Name)
	}
	_, err := fmt.Fprintf(w, `Job:      %s
Runs on:  %s
Input:    %s (%s)
Maps:     %d, %d at once
Reduces:  %d, %d at once
Memory:   %s
Output:   %s (writable%s)
Scratch:  %s (writable%s)
`, report.OneLine(p.Job), p.Where, report.OneLine(p.Inputs), render.Bytes(p.InputBytes), p.Maps, p.MapWorkers, p.Reduces, p.ReduceWorkers,
		render.Bytes(p.MemoryBytes), report.OneLine(p.Output.String()), outputRoom, report.OneLine(p.Scratch), room(p.Scratch))
	return err
}

func room(path string) string {
	if free, known := FreeBytes(path); known {
		return ", " + render.Bytes(free) + " free"
	}
	return ""
}

// FreeBytes measures the disk that holds path, or will once path exists.
func FreeBytes(path string) (n int64, known bool) {
	var disk syscall.Statfs_t
	for syscall.Statfs(path, &disk) != nil {
		if path == filepath.Dir(path) {
			return 0, false
		}
		path = filepath.Dir(path)
	}
	// Some network file systems report no size at all.
	return int64(disk.Bavail * uint64(disk.Bsize)), disk.Blocks > 0
}
