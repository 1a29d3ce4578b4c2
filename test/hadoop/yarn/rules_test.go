//go:build hadoop

package yarn_test

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// roads holds the flags that send a Streaming job down each road. The Go engine
// lacks the partitioner.
var roads = map[report.Engine][]string{
	report.GoEngine:   {},
	report.JavaRunner: {"-D", "mapred.partitioner.class=org.apache.hadoop.mapred.lib.BinaryPartitioner"},
	report.YARN:       {"--placement", "YARN", "--fallback-after", ample, "-D", "mapreduce.job.ubertask.enable=false"},
}

// onRoad runs `lifeboat VERB ARGS...` against the shared cluster, in dir.
func onRoad(t *testing.T, road report.Engine, dir, verb string, args ...string) lifeboat.Result {
	t.Helper()
	confDir, err := group.ConfDir(shared.Site.YARNFiles())
	must(t, err)
	flags := roads[road]
	if verb == "jar" && road == report.JavaRunner {
		flags = nil // A jar takes that road by itself.
	}
	cmd := lifeboat.Command(t, slices.Concat([]string{verb, "--memory", "1Gi", "--report", "report.json"}, flags, args)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Env, "HADOOP_CONF_DIR="+confDir, "HADOOP_USER_NAME="+user,
		"LIFEBOAT_HADOOP_CLASSPATH="+filepath.Join(clientJars, "*"), "JAVA_TOOL_OPTIONS="+servers.QuickJVM)
	return lifeboat.Run(t, cmd)
}

func TestBeforeStartTriesATaskOnceOnEveryRoad(t *testing.T) {
	healthy(t)
	for road := range roads {
		t.Run(string(road), func(t *testing.T) {
			dir := t.TempDir()
			tries := filepath.Join(dir, "tries")
			// The job's own settings ask for more, and must lose.
			mapper := "#!/bin/sh\necho \"$mapreduce_map_speculative $mapreduce_am_max_attempts\" >>'" + tries + "'\nexit 7\n"
			must(t, os.WriteFile(filepath.Join(dir, "map.sh"), []byte(mapper), 0o755))
			result := onRoad(t, road, dir, "streaming", "--retry-policy", "BeforeStart", "-D", "mapreduce.job.maps=1",
				"-D", "mapreduce.map.maxattempts=3", "-D", "mapreduce.map.speculative=true", "-D", "mapreduce.am.max-attempts=2",
				"-files", "map.sh", "-input", "/input", "-output", "/"+rand.Text()+"/out", "-mapper", "map.sh")
			text, err := os.ReadFile(filepath.Join(dir, "report.json"))
			must(t, err)
			final, err := report.Decode(text)
			must(t, err)
			seen, _ := os.ReadFile(tries)
			if result.ExitCode != 1 || lastJob(final).Engine != road || strings.Count(string(seen), "\n") != 1 {
				t.Errorf("exit code %d on %s, after the tries %q:\n%s", result.ExitCode, lastJob(final).Engine, seen, result.Stderr)
			}
			if road == report.YARN && string(seen) != "false 1\n" {
				t.Errorf("YARN was given speculation and masters of %q", seen)
			}
		})
	}
}

func TestRefusalsAreTheSameOnEveryRoad(t *testing.T) {
	healthy(t)
	logs := "/" + rand.Text() + "/logs"
	must(t, files.MkdirAll(logs, 0o777))
	must(t, files.CreateEmptyFile(logs+"/day1"))
	for says, flags := range map[string][]string{
		`lifeboat.retry.policy: "BeforeStrat"`: {"-D", "lifeboat.retry.policy=BeforeStrat"},
		`lifeboat.dry.run: "yes"`:              {"-D", "lifeboat.dry.run=yes"},
		"overlaps the input":                   {"--output-policy", "Replace"},
	} {
		flags = append(flags, "-D", "lifeboat.memroy=1g")
		for road := range roads {
			program := []string{"streaming", "-input", logs, "-output", logs + "/new", "-mapper", "cat"}
			if road != report.GoEngine {
				program = []string{"jar", wordsJar, "no gate", logs, logs + "/new"}
			}
			result := onRoad(t, road, t.TempDir(), program[0], slices.Concat(flags, program[1:])...)
			if result.ExitCode != 2 || !strings.Contains(result.Stderr, says) || !strings.Contains(result.Stderr, "the nearest is lifeboat.memory") {
				t.Errorf("%s on %s: exit code %d, want 2 and %q:\n%s", flags, road, result.ExitCode, says, result.Stderr)
			}
		}
	}
	if left, err := files.ReadDir(logs); err != nil || len(left) != 1 {
		t.Errorf("the input now holds %d entries: %v", len(left), err)
	}
}
