package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// stores compares jobs on HDFS and S3 with the same on local disk. The servers share
// this machine, so their CPU time is added to the local job's.
func (b *bench) stores() {
	ask("hack/servers", "start")
	defer ask("hack/servers", "stop")
	state := must(filepath.Abs("bin/servers"))
	servers := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(state, "pid")))))))
	answers := map[string]string{
		"wordcount": b.hadoopsAnswer(row{"words", b.wordcount}), "terasort": b.hadoopsAnswer(row{"tera", b.terasort}),
	}
	check(os.Setenv("HADOOP_CONF_DIR", state))
	defer os.Unsetenv("HADOOP_CONF_DIR")

	printHeader("Work", "On the store", "On local disk", "The servers' CPU time", "Ratio", "Peak RSS")
	var wideRows [][]any
	for _, store := range []string{"hdfs:///", "s3a://data/"} {
		for _, local := range []work{b.wordcount(), b.terasort()} {
			name := local.program + " on " + strings.Split(store, ":")[0]
			if !b.only.MatchString(name) {
				continue
			}
			remote := local
			if local.program == "terasort" {
				// Its samples, and so where each part begins, follow the splits, which are 32 MiB on local disk.
				remote = local.with("mapreduce.input.fileinputformat.split.maxsize=33554432")
			}
			local.input, local.output, remote.input = "file:"+local.input, "file:"+b.out(), store+local.program
			b.copyInput(local, remote.input)
			anew := func() work {
				remote.output = store + rand.Text()
				return remote
			}
			var serving []result
			r := b.inTurns(name, b.timing(b.command(local, "2Gi", twoReducers...)...), func() result {
				before := cpuBelow(servers)
				defer func() { serving = append(serving, result{took: cpuBelow(servers) - before}) }()
				return b.once(b.command(anew(), "2Gi", twoReducers...))
			})
			if answer := answers[local.program]; answer != "" {
				b.wantAnswer(name, "file:"+answer, remote.output)
			}
			wantWithin(name, r[1], budgetMiB)
			served := middle(serving, []string{"servers"})
			limit := result{took: r[0].took + served.took/time.Duration(runtime.NumCPU())}
			printRow(name, r[1], r[0], served, times(r[1].over(limit)), r[1].peak())
			wideRows = append(wideRows, append([]any{name}, b.wideCells(name, anew)...))
		}
	}
	fmt.Println()
	printHeader(wideHeader...)
	for _, row := range wideRows {
		printRow(row...)
	}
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
