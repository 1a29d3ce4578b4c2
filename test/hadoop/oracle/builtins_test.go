//go:build hadoop

package oracle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTeraProgramsAgreeWithHadoops(t *testing.T) {
	w := newTwin(t)
	w.agree(t, "sparse", "teragen", "-D", "mapreduce.job.maps=4", "2", "sparse")
	w.agree(t, "rows", "teragen", "-D", "mapreduce.job.maps=7", "5k", "rows")
	w.write(t, "rows/part-empty", nil)
	for i, properties := range [][]string{
		{"mapreduce.job.reduces=3"},
		{"mapreduce.job.reduces=7", "mapreduce.input.fileinputformat.split.maxsize=20033", "mapreduce.terasort.partitions.sample=333"},
		{"mapreduce.job.reduces=2", "mapreduce.terasort.num.partitions=3", "mapreduce.terasort.use.terascheduler=false"},
		{"mapreduce.job.reduces=3", "mapreduce.terasort.simplepartitioner=true"},
	} {
		out := fmt.Sprint("sorted", i)
		w.agree(t, out, "terasort", append(defines(properties...), "rows", out)...)
	}
	if report := w.agree(t, "good", "teravalidate", "sorted1", "good")["part-r-00000"]; strings.Contains(report, "error") {
		t.Errorf("sorted rows: %s", report)
	}

	w.agree(t, "few", "teragen", "-D", "mapreduce.job.maps=3", "20", "few")
	got, want := w.run(t, "bad", "teravalidate", "few", "bad")
	if diff := got.WithoutValueOrder().Diff(want.WithoutValueOrder()); diff != "" {
		t.Error(diff)
	}
	if report := got["part-r-00000"]; !strings.Contains(report, "misorder") || !strings.Contains(report, "bad key partitioning") {
		t.Errorf("unsorted rows: %s", report)
	}
}

func TestGrepAgreesWithHadoops(t *testing.T) {
	w := newTwin(t)
	w.write(t, "in/a", []byte("error: disk ERROR\vbaaa\n\ncafé a\u2028b a-b\xffc\r\nid=12 id=7 id=12 [x] $1.50 a^b\n"))
	w.write(t, "more", []byte(strings.Repeat("an error, and errors\n", 11)))
	for i, pattern := range [][]string{
		{`(?i)err[a-z]*`}, {`id=(\d+)`, "1"}, {`\S+`}, {`a.b|b.c`}, {`(?s)a.b`}, {`a*`}, {`^|\d*$`}, {`(a)?(b*)`, "2"},
		{`\p{Punct}\P{Alpha}`}, {`[]\s]+`}, {`\Q$1.\E\d+|caf\u00e9`}, {`\bid\b`}, {`absent`},
	} {
		out := fmt.Sprint("out", i)
		got, want := w.run(t, out, "grep", slices.Concat([]string{"in,{more,none}", out}, pattern)...)
		if diff := got.WithoutValueOrder().Diff(want.WithoutValueOrder()); diff != "" {
			t.Errorf("%q: %s", pattern, diff)
		}
	}
}
