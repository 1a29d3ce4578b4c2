//go:build hadoop

package jar

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/results"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

func exampleInputs() files {
	random := rand.New(rand.NewPCG(4, 0))
	var text, numbers [3]strings.Builder
	var left, right strings.Builder
	for i := range 3000 {
		// Each word has its own frequency, so that grep's order is defined.
		fmt.Fprintf(&text[i%3], "w%d é%d\n", len(fmt.Sprintf("%b", i)), random.IntN(500))
		fmt.Fprintf(&numbers[i%3], "%d %d\n", random.IntN(200)-100, random.Int32()-1<<30)
		if i%2 == 0 {
			fmt.Fprintf(&left, "%05d\tleft%d\n", i, i)
		}
		if i%3 == 0 {
			fmt.Fprintf(&right, "%05d\tright%d\n", i, i)
		}
	}
	contents := files{"left/a": left.String(), "right/a": right.String()}
	for i := range 3 {
		contents[fmt.Sprint("text/", i)], contents[fmt.Sprint("numbers/", i)] = text[i].String(), numbers[i].String()
	}
	return contents
}

// stockHadoop runs `hadoop jar` in local mode, with only its waits shortened.
func stockHadoop(d *desk, jar, line string) lifeboat.Result {
	d.t.Helper()
	d.put(files{
		"conf/mapred-site.xml": servers.Site{
			"hadoop.tmp.dir": d.t.TempDir(), "mapreduce.jobtracker.staging.root.dir": d.t.TempDir(),
			"mapreduce.client.completion.pollinterval": "20", "mapreduce.client.progressmonitor.pollinterval": "20",
		}.XML(),
		"conf/log4j.properties": "log4j.rootLogger=INFO,e\nlog4j.appender.e=org.apache.log4j.ConsoleAppender\n" +
			"log4j.appender.e.target=System.err\nlog4j.appender.e.layout=org.apache.log4j.SimpleLayout\n",
	})
	cmd := exec.Command("java", append([]string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m",
		"-cp", "conf:" + built.classPath, "org.apache.hadoop.util.RunJar", jar}, strings.Fields(line)...)...)
	cmd.Dir = d.dir
	return lifeboat.Succeed(d.t, cmd)
}

func TestHadoopsExamplesGiveHadoopsAnswers(t *testing.T) {
	t.Parallel()
	const (
		keyValueText = " -inFormat org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat" +
			" -outFormat org.apache.hadoop.mapreduce.lib.output.TextOutputFormat -outKey org.apache.hadoop.io.Text"
		three = " -Dmapreduce.job.reduces=3"
	)
	for name, c := range map[string]struct {
		lines, outputs []string
		// answer matches what the driver prints of its result.
		answer string
	}{
		"wordcount":     {lines: []string{"wordcount" + three + " text out"}, outputs: []string{"out"}},
		"grep":          {lines: []string{"grep text out w([3-9]|1[0-2])\\b"}, outputs: []string{"out"}},
		"sort":          {lines: []string{"sort -r 2" + keyValueText + " -outValue org.apache.hadoop.io.Text numbers out"}, outputs: []string{"out"}},
		"secondarysort": {lines: []string{"secondarysort" + three + " numbers out"}, outputs: []string{"out"}},
		"join":          {lines: []string{"join -joinOp outer" + keyValueText + " left right out"}, outputs: []string{"out"}},
		"pi":            {lines: []string{"pi 4 1000"}, answer: `Estimated value of Pi is .*`},
		"wordmean":      {lines: []string{"wordmean text out"}, outputs: []string{"out"}, answer: `The mean is: .*`},
		"terasort": {
			// Local mode ignores any other number of maps, which Lifeboat and a cluster respect.
			lines:   []string{"teragen -Dmapreduce.job.maps=1 20000 rows", "terasort" + three + " rows sorted", "teravalidate sorted report"},
			outputs: []string{"rows", "sorted", "report"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			examples := jars.Hadoop(t, "examples", "")
			ours, stock := newDesk(t, exampleInputs()), newDesk(t, exampleInputs())
			for _, line := range c.lines {
				got, want := ours.succeeds("jar "+examples+" "+line), stockHadoop(stock, examples, line)
				if answer := regexp.MustCompile(c.answer); answer.FindString(got.Stdout) != answer.FindString(want.Stdout) || !answer.MatchString(want.Stdout) {
					t.Errorf("the driver printed %q, and on Hadoop %q", got.Stdout, want.Stdout)
				}
				gotCounters, wantCounters := results.Counters(got.Stderr), results.Counters(want.Stderr)
				for _, counter := range []string{"Map input records", "Map output records", "Map output bytes", "Reduce input groups", "Reduce output records"} {
					if gotCounters[counter] != wantCounters[counter] || wantCounters["Map input records"] == 0 {
						t.Errorf("%s: %s is %d, and on Hadoop %d", line, counter, gotCounters[counter], wantCounters[counter])
					}
				}
			}
			for _, output := range c.outputs {
				if diff := results.ReadParts(t, ours.path(output)).Diff(results.ReadParts(t, stock.path(output))); diff != "" {
					t.Errorf("%s: %s", output, diff)
				}
			}
			if name == "terasort" {
				// Its driver writes into the output before it submits, and does again in a retry.
				ours.succeeds("jar --output-policy Replace " + examples + " " + c.lines[1])
				ours.want(files{"sorted/_partition.lst": stock.read("sorted/_partition.lst"), "sorted/part-r-00001": stock.read("sorted/part-r-00001")})
			}
		})
	}
}
