package render

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

var start = time.Date(2026, 12, 24, 3, 0, 0, 0, time.UTC)

func at(seconds float64) time.Time { return start.Add(time.Duration(seconds * float64(time.Second))) }

// mapsTaking returns a finished job in which each worker ran tasks of the given
// lengths, back to back.
func mapsTaking(workers ...[]float64) report.Report {
	job := report.Job{Outcome: report.Succeeded, Started: start, Maps: report.Phase{Workers: len(workers)}}
	end := 0.0
	for worker, lengths := range workers {
		now := 0.0
		for _, length := range lengths {
			job.Tasks = append(job.Tasks, report.Task{Kind: report.Map, Worker: worker, Outcome: report.Succeeded, Started: at(now), Finished: at(now + length)})
			now += length
		}
		end = max(end, now)
	}
	job.Maps.Tasks, job.Maps.Done, job.Finished = len(job.Tasks), len(job.Tasks), at(end)
	return report.Report{Outcome: report.Succeeded, Started: start, Finished: at(end), CPUs: 8, CPUSeconds: end, Jobs: []report.Job{job}}
}

func page(t *testing.T, r report.Report) string {
	t.Helper()
	var out bytes.Buffer
	if err := Page(&out, r, at(100)); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(out.String(), "NaN") || strings.Contains(out.String(), "Inf") {
		t.Errorf("the page divides by zero:\n%s", &out)
	}
	return out.String()
}

func TestPageSaysWhetherMoreWorkersWouldHelp(t *testing.T) {
	cpuBound := mapsTaking([]float64{5, 5}, []float64{5, 5})
	cpuBound.CPUSeconds = 78
	for want, r := range map[string]report.Report{
		"A higher map parallelism helps": mapsTaking([]float64{5, 5}, []float64{5, 5}),
		"<dd>1.5 of 2</dd>":              mapsTaking([]float64{5, 5}, []float64{5}),
		"only with more CPUs":            cpuBound,
		"only with more tasks":           mapsTaking([]float64{5}, []float64{5}),
		"One task took 30s":              mapsTaking([]float64{30}, []float64{1, 1}),
		"often idle":                     mapsTaking([]float64{5, 5, 5}, []float64{1}),
		"1 of 1 map tasks done":          mapsTaking([]float64{0}),
	} {
		if got := page(t, r); !strings.Contains(got, want) {
			t.Errorf("the page lacks %q:\n%s", want, got)
		}
	}
}

// withText returns a report that uses every part of the page.
func withText(text string) report.Report {
	r := mapsTaking([]float64{3, 4}, []float64{5})
	r.Run, r.Notes = text, []string{text}
	r.Failure, r.Waiting = &report.Cause{Reason: failure.Reason(text), Message: text}, &report.Cause{Message: text}
	job := &r.Jobs[0]
	job.Name, job.Output, job.Fallback, job.Diagnostics, job.TrackingURL, job.ApplicationID = text, text, text, text, text, text
	job.Counters, job.Reduces = report.Counters{text: {text: 1}}, report.Phase{Tasks: 2}
	job.Tasks[0].Input, job.Tasks[0].Error = text, text
	for i, records := range []int64{1000, 3000} {
		job.Tasks = append(job.Tasks, report.Task{Kind: report.Reduce, Index: i, Outcome: report.Succeeded, Records: records, Started: at(6), Finished: at(7)})
	}
	return r
}

func TestTextCannotChangeThePagesStructure(t *testing.T) {
	structure := func(text string) (elements []string) {
		root, err := html.Parse(strings.NewReader(page(t, withText(text))))
		if err != nil {
			t.Fatal(err)
		}
		for node := range root.Descendants() {
			if node.Type != html.TextNode {
				elements = append(elements, node.Data)
			}
			for _, attribute := range node.Attr {
				elements = append(elements, attribute.Key+"="+attribute.Val)
			}
		}
		return elements
	}
	hostile := `</title></pre></svg></style>"'><script>alert(1)</script><img src=x onerror=alert(1)><!--{{.}}`
	if diff := cmp.Diff(structure("plain"), structure(hostile)); diff != "" {
		t.Error(diff)
	}
}

func TestPageShowsSkew(t *testing.T) {
	if got := page(t, withText("x")); !strings.Contains(got, "read 1.5 times the mean") || !strings.Contains(got, "3,000") {
		t.Error(got)
	}
}

func TestMeterGivesRateAndTimeLeftForEachPhase(t *testing.T) {
	var meter Meter
	job := report.Job{Started: start, InputBytes: 400 << 20, Reduces: report.Phase{Tasks: 1}}
	for _, step := range []struct {
		seconds, maps, reduces float64
		want                   string
	}{
		{1, 0, 0, "map 0% reduce 0%"},
		{8, 0.25, 0, "map 25% reduce 0% (12.5 MiB/s, 25s left in maps)"},
		{32, 1, 0, "map 100% reduce 0%"},
		{34, 1, 0.5, "map 100% reduce 50% (100.0 MiB/s, 3s left in reduces)"},
	} {
		job.Maps.Progress, job.Reduces.Progress = step.maps, step.reduces
		if got := meter.Line(job, at(step.seconds)); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
	for width := 1; width < 200; width++ {
		if bars := meter.Bars(job, at(34), width); len(bars) >= width || width >= 80 && !strings.HasSuffix(bars, "in reduces") {
			t.Errorf("in %d columns: %q", width, bars)
		}
	}
}

func TestConsoleKeepsTheStatusBelowTheLog(t *testing.T) {
	var out strings.Builder
	console := NewConsole(&out)
	console.Print("one\n")
	console.SetStatus("10%")
	console.Print("two\n")
	console.SetStatus("")
	if want := "one\n10%" + eraseLine + "two\n10%" + eraseLine; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestCountersKeepHadoopsOrderAndOneLineEach(t *testing.T) {
	got := Counters(report.Counters{
		"Apples":              {"a\n\t\tb": -1},
		report.FrameworkGroup: {"Bytes": 3, report.CombineInputRecords: 2, report.MapInputRecords: 1},
	})
	want := "Counters: 4\n\tMap-Reduce Framework\n\t\tMap input records=1\n\t\tCombine input records=2\n\t\tBytes=3\n\tApples\n\t\ta \t\tb=-1\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
