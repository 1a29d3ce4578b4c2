//go:build hadoop && long

package jar

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
)

func TestSurvivesManySIGKILLs(t *testing.T) { killSweep(t, 20) }

// withinBudget runs a jar on the JVM's own settings under --memory 768Mi, and adds
// up the resident memory of lifeboat and its children, which come and go, at its peak.
func withinBudget(d *desk, line string) outcome {
	d.t.Helper()
	cmd := d.command("jar -Dlifeboat.java.opts= --memory 768Mi " + line)
	cmd.Env = append(cmd.Env, "LIFEBOAT_CACHE_DIR=")
	must(d.t, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	var peak map[string]int
	total := 0
	for len(ended) == 0 {
		processes := []string{fmt.Sprint(cmd.Process.Pid)}
		threads, _ := filepath.Glob("/proc/" + processes[0] + "/task/*/children")
		for _, thread := range threads {
			children, _ := os.ReadFile(thread)
			processes = append(processes, strings.Fields(string(children))...)
		}
		now, sum := map[string]int{}, 0
		for _, pid := range processes {
			status, _ := os.ReadFile("/proc/" + pid + "/status")
			var kibibytes int
			if _, line, ok := strings.Cut(string(status), "VmRSS:"); ok {
				_, _ = fmt.Sscan(line, &kibibytes)
			}
			now[pid], sum = kibibytes, sum+kibibytes
		}
		if sum>>10 > total {
			peak, total = now, sum>>10
		}
		time.Sleep(20 * time.Millisecond)
	}
	d.t.Logf("peak RSS %d MiB; in KiB by process: %v", total, peak)
	if total > 768 || len(peak) < 2 {
		d.t.Errorf("%d processes held %d MiB", len(peak), total)
	}
	text, err := os.ReadFile(d.report)
	must(d.t, err)
	o := outcome{}
	o.Report, err = report.Decode(text)
	must(d.t, err)
	if err := <-ended; err != nil {
		d.t.Fatalf("%v: %+v", err, o.Failure)
	}
	return o
}

func TestTwoThousandFilesFitTheBudget(t *testing.T) {
	d := newDesk(t, inputs(2000, strings.Repeat("to be 1 ", 500)+"\n"))
	withinBudget(d, "--map-parallelism 4 app.jar app.ClassicWordCount in out")
	d.want(files{"out/part-r-00000": "be\t1000000\nto\t1000000\n", "out/part-r-00001": "1\t1000000\n"})
}

func TestGigabyteTerasortFitsTheBudget(t *testing.T) {
	d := newDesk(t, nil)
	examples := jars.Hadoop(t, "examples", "")
	generated := d.succeeds("jar -Dlifeboat.java.opts= " + examples + " teragen 10000000 rows")
	sorted := withinBudget(d, "--map-parallelism 4 --reduce-parallelism 4 "+examples+" terasort -Dmapreduce.job.reduces=4 rows sorted")
	// The budget has room for three of the four.
	if workers := sorted.Jobs[0].Reduces.Workers; workers != 3 || sorted.counter(0, report.ReduceOutputRecords) != 10_000_000 {
		t.Errorf("the report says %+v", sorted.Jobs[0].Counters)
	}
	d.succeeds("jar -Dlifeboat.java.opts= " + examples + " teravalidate sorted report")
	// TeraGen's counter is the low 64 bits of the sum of its rows' checksums.
	checksum := generated.Jobs[0].Counters["org.apache.hadoop.examples.terasort.TeraGen$Counters"]["CHECKSUM"]
	d.want(files{"report/part-r-00000": fmt.Sprintf("checksum\t%x\n", checksum)})
}
