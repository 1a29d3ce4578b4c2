package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// out is where every command writes, relative to its working folder.
const out = "out"

// A result is a whole process, from its start to its end.
type result struct {
	took, cpu time.Duration
	// peakMiB is the most that all of its processes held at once.
	peakMiB int64
}

func (r result) String() string {
	if r.took < time.Second {
		return fmt.Sprintf("%d ms", r.took.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", r.took.Seconds())
}

func (r result) over(other result) float64 { return r.took.Seconds() / other.took.Seconds() }

func (r result) cpuOver(other result) float64 { return r.cpu.Seconds() / other.cpu.Seconds() }

func (r result) peak() string { return fmt.Sprint(r.peakMiB, " MiB") }

func (b *bench) out() string { return filepath.Join(b.workDir, out) }

// once runs a command and leaves its output in place.
func (b *bench) once(command []string) result {
	check(os.RemoveAll(b.out()))
	// No command pays for writing back the pages of the one before.
	syscall.Sync()
	if b.readyMemory {
		// A virtual machine's host may take back memory that has been free for a few seconds, and charges
		// whoever touches it next. This touches enough for a job's heap and files, in huge pages for speed.
		ask("env", "GLIBC_TUNABLES=glibc.malloc.hugetlb=1", "dd", "if=/dev/zero", "of=/dev/null", "bs=3G", "count=1", "iflag=fullblock", "status=none")
	}
	peakFile, logFile := filepath.Join(b.dir, "peak"), must(os.Create(filepath.Join(b.dir, "log")))
	defer logFile.Close()
	// A child of ours would inherit our own peak, and a child of time does not.
	cmd := exec.Command("/usr/bin/time", append([]string{"-f", "%M", "-o", peakFile}, command...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.workDir, logFile, logFile
	started := time.Now()
	check(cmd.Start())
	sampledPeak := watchMemory(cmd.Process.Pid)
	if err := cmd.Wait(); err != nil {
		log.Fatalf("bench: %q: %v; see %s", command, err, logFile.Name())
	}
	took := time.Since(started)
	// Samples can miss a short peak, and the kernel keeps only that of the largest process.
	largestKiB := must(strconv.ParseInt(strings.TrimSpace(string(must(os.ReadFile(peakFile)))), 10, 64))
	return result{took, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), max(largestKiB>>10, sampledPeak())}
}

func (b *bench) median(command []string) result {
	results := make([]result, b.runs)
	for i := range results {
		results[i] = b.once(command)
	}
	return middle(results, command)
}

// inTurns alternates between measurements, because a shared machine's speed drifts by
// more than their ratio can bear.
func (b *bench) inTurns(name string, measures ...func() result) (medians []result) {
	results := make([][]result, len(measures))
	for range b.runs {
		for i, measure := range measures {
			results[i] = append(results[i], measure())
		}
	}
	for _, runs := range results {
		medians = append(medians, middle(runs, []string{name}))
	}
	return medians
}

func (b *bench) timing(command ...string) func() result {
	return func() result { return b.once(command) }
}

// middle logs a command's runs, and has their middle time and their highest peak.
func middle(results []result, command []string) result {
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.took, b.took) })
	log.Printf("%v for %.150s", results, strings.Join(command, " "))
	highest := slices.MaxFunc(results, func(a, b result) int { return cmp.Compare(a.peakMiB, b.peakMiB) })
	median := results[len(results)/2]
	return result{median.took, median.cpu, highest.peakMiB}
}

func printRow(cells ...any) {
	for _, cell := range cells {
		fmt.Print("| ", cell, " ")
	}
	fmt.Println("|")
}

func printHeader(cells ...any) {
	printRow(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}

func times(ratio float64) string { return fmt.Sprintf("%.2fx", ratio) }
