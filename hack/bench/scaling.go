package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// cores compares one core with two, with a single reducer. No core speeds up a
// disk, so it also times the disk alone, and the sorts with their output in memory.
func (b *bench) cores() {
	printHeader("1 GB, with one reducer", "One core", "Two cores", "Gain", "Serial share", "dd of the output's size")
	inMemory := *b
	inMemory.workDir = must(os.MkdirTemp("/dev/shm", "lifeboat-bench-"))
	defer os.RemoveAll(inMemory.workDir)
	tera, rows := b.terasort(), b.sortRows()
	b.coresRow("wordcount", b.wordcount())
	b.coresRow("streaming", rows)
	b.coresRow("terasort", tera)
	inMemory.coresRow("streaming, output in memory", rows)
	inMemory.coresRow("terasort, output in memory", tera)
}

func (b *bench) coresRow(name string, w work) {
	if !b.only.MatchString(name) {
		return
	}
	on := func(cpus string) []string { return append([]string{"taskset", "-c", cpus}, b.command(w, "2Gi")...) }
	var alone []result
	outputs := map[digest]bool{}
	// The same steps follow every run, because a virtual machine hands out memory
	// that was just freed sooner than any other.
	run := func(cpus string) func() result {
		return func() result {
			r := b.once(on(cpus))
			outputs[digestOf(b.out(), w.recordSize)] = true
			alone = append(alone, b.writeAlone())
			return r
		}
	}
	r := b.inTurns(name, run("0"), run("0,1"))
	if len(outputs) > 1 {
		log.Fatalf("bench: %s gives other output on two cores than on one", name)
	}
	printRow(name, r[0], r[1], times(r[0].over(r[1])), serialShare(r[0], r[1]), middle(alone, []string{"dd"}))
}

// serialShare solves Amdahl's law for the share that a second core does not shorten.
func serialShare(oneCore, twoCores result) string {
	return fmt.Sprintf("%.0f%%", 100*max(0, 2*twoCores.over(oneCore)-1))
}

// writeAlone times dd as it writes and syncs as many bytes as the latest command
// did, past the page cache if there is a disk behind it.
func (b *bench) writeAlone() result {
	var size int64
	for _, part := range must(filepath.Glob(filepath.Join(b.out(), "part-*"))) {
		size += must(os.Stat(part)).Size()
	}
	command := []string{"dd", "if=/dev/zero", "of=" + out, "bs=8M", fmt.Sprint("count=", size), "iflag=count_bytes", "conv=fsync"}
	if b.workDir == b.dir {
		command = append(command, "oflag=direct")
	}
	return b.once(command)
}

// growth compares 1 GB with 10 GB in the same memory. The larger input cannot stay
// in the page cache beside its spills, so both are read from disk.
func (b *bench) growth() {
	printHeader("Work, in 2 GiB", "1 GB", "10 GB", "Time for each byte", "Peak RSS at 10 GB")
	for _, row := range []struct {
		name, program string
		input         func(gigabytes int) string
		options       []string
	}{
		{"wordcount", "wordcount", b.text, nil},
		{"terasort", "terasort", b.tera, nil},
		{"terasort, spills compressed", "terasort", b.tera, []string{"-D", "mapreduce.map.output.compress=true"}},
	} {
		if !b.only.MatchString(row.name) {
			continue
		}
		of := func(gigabytes int) result {
			w := work{program: row.program, input: row.input(gigabytes)}
			uncache(w.input)
			r := b.once(b.bounded(w, budgetMiB, 2, row.options...))
			b.wantWhole(row.name, w, r, budgetMiB)
			return r
		}
		var smalls, larges []result
		for range b.runs {
			smalls, larges = append(smalls, of(1)), append(larges, of(10))
		}
		small, large := middle(smalls, []string{row.name, "at 1 GB"}), middle(larges, []string{row.name, "at 10 GB"})
		printRow(row.name, small, large, times(large.over(small)/10), large.peak())
	}
}

func uncache(dir string) {
	for _, file := range must(filepath.Glob(filepath.Join(dir, "*"))) {
		ask("dd", "if="+file, "iflag=nocache", "count=0", "status=none")
	}
}

// limits runs awkward inputs once each.
func (b *bench) limits() {
	words := func(input func() string) func() work {
		return func() work { return work{program: "wordcount", input: input()} }
	}
	printHeader("Work", "Budget", "Peak RSS", "Time")
	for _, row := range []struct {
		name      string
		budgetMiB int64
		reducers  int
		work      func() work
	}{
		{"wordcount, 1.3 GB of distinct words", 128, 2, words(b.distinctWords)},
		{"streaming, 1 GB with one key in half the rows", 256, 2, func() work { return work{program: "streaming", input: b.rows("hot-rows", 0.5)} }},
		{"wordcount, 1 GB in one gzip file", 256, 2, words(b.gzippedText)},
		{"wordcount, 100,000 files", 256, 2, words(func() string { return b.smallFiles(100_000, 1024) })},
		{"terasort, 1 GB to 1,000 reducers", 256, 1000, b.terasort},
	} {
		if !b.only.MatchString(row.name) {
			continue
		}
		w := row.work()
		r := b.once(b.bounded(w, row.budgetMiB, row.reducers))
		printRow(row.name, fmt.Sprint(row.budgetMiB, " MiB"), r.peak(), r)
		b.wantWhole(row.name, w, r, row.budgetMiB)
	}
}

// bounded is the command for a work with 1,024 open files at most.
func (b *bench) bounded(w work, budgetMiB int64, reducers int, options ...string) []string {
	options = append([]string{"-D", fmt.Sprint("mapreduce.job.reduces=", reducers)}, options...)
	command := b.command(w, fmt.Sprint(budgetMiB, "Mi"), options...)
	return slices.Concat([]string{"prlimit", "--nofile=1024"}, command)
}

// wantWhole fails if the latest command left its budget or lost a record.
func (b *bench) wantWhole(name string, w work, r result, budgetMiB int64) {
	wantWithin(name, r, budgetMiB)
	shuffled := "Map output records"
	if w.program == "wordcount" {
		shuffled = "Combine output records"
	}
	if sent, received := b.counter(shuffled), b.counter("Reduce input records"); sent != received {
		log.Fatalf("bench: %s: the maps sent %s records and the reducers received %s", name, sent, received)
	}
}

// counter reads a counter of the latest command.
func (b *bench) counter(name string) string {
	found := regexp.MustCompile(`\t` + name + `=(\d+)`).FindSubmatch(must(os.ReadFile(filepath.Join(b.dir, "log"))))
	if found == nil {
		log.Fatalf("bench: the job printed no counter %q", name)
	}
	return string(found[1])
}
