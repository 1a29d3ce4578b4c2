package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// serversDir is where hack/servers keeps its state and site files.
func serversDir() string { return must(filepath.Abs("bin/servers")) }

// A storeJob is a work whose input has been copied to a store.
type storeJob struct {
	name, store   string
	local, remote work
}

// anew returns the work on the store, with an output that does not exist yet.
func (j *storeJob) anew() work {
	j.remote.output = j.store + rand.Text()
	return j.remote
}

// A storeRow is a job to run on each store, and the same for hadoopsAnswer.
type storeRow struct {
	name string
	job  row
}

func (b *bench) storeRows() []storeRow {
	return []storeRow{{"wordcount", row{"words", b.wordcount}}, {"terasort", row{"tera", b.terasort}}}
}

// onStores has each row measured on HDFS and on S3, and then checks its latest output.
func (b *bench) onStores(rows []storeRow, serverOptions []string, measure func(*storeJob)) {
	answers := map[string]string{}
	for _, row := range rows {
		answers[row.name] = b.hadoopsAnswer(row.job)
	}
	ask(append([]string{"hack/servers", "start"}, serverOptions...)...)
	defer ask("hack/servers", "stop")
	check(os.Setenv("HADOOP_CONF_DIR", serversDir()))
	defer os.Unsetenv("HADOOP_CONF_DIR")
	for _, store := range []struct{ name, root string }{{"HDFS", "hdfs:///"}, {"S3", "s3a://data/"}} {
		for _, row := range rows {
			name := row.name + " on " + store.name
			if !b.only.MatchString(name) {
				continue
			}
			j := &storeJob{name, store.root, row.job.work(), row.job.work()}
			if j.local.program == "terasort" {
				// Its samples, and so where each part begins, follow the splits, which are 32 MiB on local disk.
				j.remote = j.remote.with("mapreduce.input.fileinputformat.split.maxsize=33554432")
			}
			j.local.input, j.local.output, j.remote.input = "file:"+j.local.input, "file:"+b.out(), store.root+row.job.name
			b.copyInput(j.local, j.remote.input)
			measure(j)
			if answer := answers[row.name]; answer != "" {
				b.wantAnswer(name, "file:"+answer, j.remote.output)
			}
		}
	}
}

// stores compares jobs on HDFS and S3 with the same on local disk. The servers share
// this machine, so their CPU time is added to the local job's.
func (b *bench) stores() {
	printHeader("Work", "On the store", "On local disk", "The servers' CPU time", "Ratio", "Peak RSS")
	var wideRows [][]any
	b.onStores(b.storeRows(), nil, func(j *storeJob) {
		servers := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(serversDir(), "pid")))))))
		var serving []result
		r := b.inTurns(j.name, b.timing(b.command(j.local, "2Gi", twoReducers...)...), func() result {
			before := cpuBelow(servers)
			defer func() { serving = append(serving, result{took: cpuBelow(servers) - before}) }()
			return b.once(b.command(j.anew(), "2Gi", twoReducers...))
		})
		wantWithin(j.name, r[1], budgetMiB)
		served := middle(serving, []string{"servers"})
		limit := result{took: r[0].took + served.took/time.Duration(runtime.NumCPU())}
		printRow(j.name, r[1], r[0], served, times(r[1].over(limit)), r[1].peak())
		wideRows = append(wideRows, append([]any{j.name}, b.wideCells(j.name, j.anew)...))
	})
	fmt.Println()
	printHeader(wideHeader...)
	for _, row := range wideRows {
		printRow(row...)
	}
}

// link puts 20 ms between a job and the stores. Waiting takes no CPU, so the job gets a parallelism of eight.
func (b *bench) link() {
	printHeader("Work", "With no delay", "With a round trip of 20 ms", "Ratio", "Peak RSS")
	files := storeRow{"wordcount of 2,000 files", row{"files", func() work { return work{program: "wordcount", input: b.smallFiles(2000, 4096)} }}}
	options := slices.Concat(twoReducers, define("mapreduce.local.map.tasks.maximum=8"))
	b.onStores(append(b.storeRows(), files), []string{"-delay", "20ms"}, func(j *storeJob) {
		with := func(site string) func() result {
			return func() result {
				return b.once(append([]string{"env", "HADOOP_CONF_DIR=" + site}, b.command(j.anew(), "8Gi", options...)...))
			}
		}
		r := b.inTurns(j.name, with(serversDir()), with(filepath.Join(serversDir(), "distant")))
		wantWithin(j.name, r[1], wideBudgetMiB)
		printRow(j.name, r[0], r[1], times(r[1].over(r[0])), r[1].peak())
	})
}

// copyInput writes the same records to a store.
func (b *bench) copyInput(w work, to string) {
	if w.program == "terasort" {
		b.once([]string{b.lifeboat, "builtin", "teragen", fmt.Sprint(rowsPerGB), to})
		return
	}
	copying := work{program: "streaming", input: w.input, output: to, streaming: []string{"-mapper", "cat", "-numReduceTasks", "0"}}
	b.once(b.command(copying.with("stream.map.output=keyonlytext"), "2Gi"))
}
