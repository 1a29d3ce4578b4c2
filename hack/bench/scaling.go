package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// cores compares one core with two, with a single reducer.
func (b *bench) cores() {
	printHeader("Work, with one reducer", "One core", "Two cores", "Gain", "Serial share")
	for _, w := range []work{{program: "wordcount", input: b.text(1)}, {"terasort", b.tera(1), 100}, {program: "streaming", input: b.rows("rows", 0)}} {
		if !b.only.MatchString(w.program) {
			continue
		}
		on := func(cpus string) (result, digest) {
			r := b.median(append([]string{"taskset", "-c", cpus}, b.goEngine(w, "2Gi")...))
			return r, digestOf(b.out(), w.recordSize)
		}
		one, want := on("0")
		two, got := on("0,1")
		if got != want {
			log.Fatalf("bench: %s gives other output on two cores than on one", w.program)
		}
		// Amdahl's law, solved for the share that a second core does not shorten.
		serial := max(0, 2*two.over(one)-1)
		printRow(w.program+", 1 GB", one, two, times(one.over(two)), fmt.Sprintf("%.0f%%", 100*serial))
	}
}

// limits runs awkward and large inputs once each, with 1,024 open files at most.
// It fails if one leaves its budget or loses a record.
func (b *bench) limits() {
	words := func(input func() string) func() work {
		return func() work { return work{program: "wordcount", input: input()} }
	}
	text := func(gigabytes int) func() work { return words(func() string { return b.text(gigabytes) }) }
	tera := func(gigabytes int) func() work {
		return func() work { return work{"terasort", b.tera(gigabytes), 100} }
	}
	printHeader("Work", "Budget", "Peak RSS", "Time")
	for _, row := range []struct {
		name      string
		budgetMiB int64
		reducers  int
		work      func() work
	}{
		{"wordcount, 1 GB", 2048, 2, text(1)},
		{"wordcount, 10 GB", 2048, 2, text(10)},
		{"terasort, 1 GB", 2048, 2, tera(1)},
		{"terasort, 10 GB", 2048, 2, tera(10)},
		{"wordcount, 1.3 GB of distinct words", 128, 2, words(b.distinctWords)},
		{"streaming, 1 GB with one key in half the rows", 256, 2, func() work { return work{program: "streaming", input: b.rows("hot-rows", 0.5)} }},
		{"wordcount, 1 GB in one gzip file", 256, 2, words(b.gzippedText)},
		{"wordcount, 100,000 files", 256, 2, words(func() string { return b.smallFiles(100_000, 1024) })},
		{"terasort, 1 GB to 1,000 reducers", 256, 1000, tera(1)},
	} {
		if !b.only.MatchString(row.name) {
			continue
		}
		w := row.work()
		command := b.goEngine(w, fmt.Sprint(row.budgetMiB, "Mi"), "-D", fmt.Sprint("mapreduce.job.reduces=", row.reducers))
		r := b.once(slices.Concat([]string{"prlimit", "--nofile=1024"}, command))
		printRow(row.name, fmt.Sprint(row.budgetMiB, " MiB"), fmt.Sprint(r.peakMiB, " MiB"), r)
		if r.peakMiB > row.budgetMiB {
			log.Fatalf("bench: %s left its budget", row.name)
		}
		shuffled := "Map output records"
		if w.program == "wordcount" {
			shuffled = "Combine output records"
		}
		if sent, received := b.counter(shuffled), b.counter("Reduce input records"); sent != received {
			log.Fatalf("bench: %s: the maps sent %s records and the reducers received %s", row.name, sent, received)
		}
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
