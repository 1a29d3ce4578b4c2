package grammar

import (
	"fmt"
	"path"
	"strings"
	"testing"
)

func TestReadCall(t *testing.T) {
	for line, want := range map[string]string{
		"hadoop jar etl.jar Main --config x":                       "true jar  [etl.jar Main --config x]",
		"yarn --debug --config c --loglevel WARN jar etl.jar":      "true jar  [etl.jar] c WARN",
		"hadoop org.apache.hadoop.util.RunJar etl.jar":             "true jar  [etl.jar]",
		"hadoop jar lib/hadoop-streaming-3.4.2.jar -input in":      "true streaming .HadoopStreaming [-input in]",
		"hadoop jar hadoop-streaming.jar streamjob -input in":      "true streaming .HadoopStreaming [-input in]",
		"hadoop jar hadoop-streaming.jar dumptb /in":               "true class .HadoopStreaming [dumptb /in]",
		"hadoop org.apache.hadoop.streaming.HadoopStreaming -io x": "true streaming .HadoopStreaming [-io x]",
		"mapred streaming -input in":                               "true streaming .HadoopStreaming [-input in]",
		"hadoop distcp a b":                                        "true class .DistCp [a b]",
		"mapred archive -p a":                                      "true class .HadoopArchives [-p a]",
		"hadoop com.example.Etl in":                                "true class .Etl [in]",
		"hadoop WordCount in":                                      "true class  [in]",
		"hdfs dfs -ls /":                                           "false dfs .FsShell [-ls /]",
		"hadoop org.apache.hadoop.fs.FsShell -ls":                  "false fs .FsShell [-ls]",
		"yarn application -list":                                   "false application .ApplicationCLI [application -list]",
		"yarn queue -status q":                                     "false queue .QueueCLI [-status q]",
		"mapred queue -list":                                       "false queue .JobQueueClient [-list]",
		"hdfs fs -ls":                                              "false fs  [-ls]",
		"hdfs --daemon start datanode":                             "false --daemon  [start datanode]",
		"hadoop s3guard uploads":                                   "false s3guard  [uploads]",
		"hadoop --config":                                          "false --config  []",
		"hadoop":                                                   "false   []",
	} {
		words := strings.Fields(line)
		call := ReadCall(words[0], words[1:])
		got := fmt.Sprintln(call.SubmitsJobs(), call.Verb, path.Ext(call.Class), call.Args, call.SiteDir, call.LogLevel)
		if got = strings.TrimSpace(got); got != want {
			t.Errorf("%s: read as %q, want %q", line, got, want)
		}
	}
}
