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
	servers := strings.TrimSpace(string(must(os.ReadFile(filepath.Join(state, "pid")))))
	answers := map[string]string{
		"wordcount": b.hadoopsAnswer(row{"words", b.wordcount}), "terasort": b.hadoopsAnswer(row{"tera", b.terasort}),
	}
	check(os.Setenv("HADOOP_CONF_DIR", state))
	defer os.Unsetenv("HADOOP_CONF_DIR")

	printHeader("Work", "On the store", "On local disk", "The servers' CPU time", "Ratio")
	for _, store := range []string{"hdfs:///", "s3a://data/"} {
		for _, local := range []work{b.wordcount(), b.terasort()} {
			name := local.program + " on " + strings.Split(store, ":")[0]
			if !b.only.MatchString(name) {
				continue
			}
			remote := local
			local.input, local.output, remote.input = "file:"+local.input, "file:"+b.out(), store+local.program
			b.copyInput(local, remote.input)
			var serving []result
			r := b.inTurns(name, b.timing(b.command(local, "2Gi", twoReducers...)...), func() result {
				remote.output = store + rand.Text()
				before := cpuOfChildren(servers)
				defer func() { serving = append(serving, result{took: cpuOfChildren(servers) - before}) }()
				return b.once(b.command(remote, "2Gi", twoReducers...))
			})
			if answer := answers[local.program]; answer != "" {
				b.wantAnswer(name, "file:"+answer, remote.output)
			}
			served := middle(serving, []string{"servers"})
			printRow(name, r[1], r[0], served, times(r[1].over(result{took: r[0].took + served.took/time.Duration(runtime.NumCPU())})))
		}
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

func cpuOfChildren(pid string) (total time.Duration) {
	const tick, userTime, systemTime = 10 * time.Millisecond, 11, 12
	for child := range strings.FieldsSeq(ask("pgrep", "-P", pid)) {
		stat := string(must(os.ReadFile("/proc/" + child + "/stat")))
		fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
		total += tick * time.Duration(must(strconv.Atoi(fields[userTime]))+must(strconv.Atoi(fields[systemTime])))
	}
	return total
}
