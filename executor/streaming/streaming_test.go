package streaming

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// manyLines is more than the buffers and pipes between a task and its command hold.
var manyLines = strings.Repeat("key\tsome value to fill a pipe with\n", 100_000)

type outcome struct {
	// output has a | between part files.
	output, notes string
	counters      report.Counters
	err           error
}

type files map[string]string

// run runs a job from "in" to "out", in a new folder that holds files. generic
// has no spaces in its words.
func run(t *testing.T, content files, generic string, options ...string) outcome {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range content {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	c := conf.New()
	c.Set("mapreduce.map.maxattempts", "1")
	c.Set("mapreduce.reduce.maxattempts", "1")
	if _, err := cmdline.ParseInto(c, append([]string{"--scratch", t.TempDir()}, strings.Fields(generic)...)); err != nil {
		t.Fatal(err)
	}
	a, err := attempt.New(c, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	before := c.Names()
	o := outcome{err: Run(attempt.With(t.Context(), a), append([]string{"-input", "in", "-output", "out"}, options...))}
	if !slices.Equal(c.Names(), before) {
		t.Error("the job changed the attempt's settings")
	}
	a.Monitor.Update(func(r *report.Report) {
		o.notes = strings.Join(r.Notes, "\n")
		if len(r.Jobs) > 0 {
			o.counters = r.Jobs[0].Counters
		}
	})
	parts, _ := filepath.Glob("out/part-*")
	for i, part := range parts {
		text, err := os.ReadFile(part)
		if err != nil {
			t.Fatal(err)
		}
		parts[i] = string(text)
	}
	o.output = strings.Join(parts, "|")
	return o
}

func (o outcome) expect(t *testing.T, output string, notes ...string) {
	t.Helper()
	if o.err != nil || o.output != output {
		t.Errorf("output %.200q, want %.200q (%v)", o.output, output, o.err)
	}
	expectWords(t, o.notes, notes)
}

func (o outcome) expectFailure(t *testing.T, reason failure.Reason, words ...string) {
	t.Helper()
	if _, err := os.Stat("out"); failure.ReasonOf(o.err) != reason || !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("got %s (%v) and output %q, want %s and none", failure.ReasonOf(o.err), o.err, o.output, reason)
	}
	expectWords(t, o.err.Error(), words)
}

func expectWords(t *testing.T, text string, words []string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("no %q in:\n%s", word, text)
		}
	}
}

func TestProtocol(t *testing.T) {
	const pairs = "b\t2\na\t1\nc\n"
	for _, c := range []struct{ name, generic, options, want string }{
		{"an empty value keeps its tab", "", "-mapper cat", "a\t1\nb\t2\nc\t\n"},
		{"an empty setting is no setting", "-Dmapred.textoutputformat.separator=", "-mapper cat", "a\t1\nb\t2\nc\t\n"},
		{"keys alone", "-Dstream.map.output=keyonlytext", "-mapper cat", "a\t1\nb\t2\nc\n"},
		{"a reducer sees null values", "-Dstream.map.output=keyonlytext", "-mapper cat -reducer cat", "a\t1\t(null)\nb\t2\t(null)\nc\t(null)\n"},
		{"offsets on request", "-Dstream.map.input.ignoreKey=false", "-mapper cat -reducer NONE", "0\tb\t2\n4\ta\t1\n8\tc\n"},
		{"no mapper keys by offset", "", "-numReduceTasks 3", "0\tb\t2\n|4\ta\t1\n|8\tc\n"},
		{"lazy output", "", "-mapper cat -reducer cat -numReduceTasks 9 -lazyOutput", "a\t1\n|b\t2\n|c\t\n"},
		{"a map-only job needs no other class", "-Dmapred.output.key.comparator.class=x.Y", "-mapper cat -reducer a.Bc -partitioner d.Ef -numReduceTasks 0", "b\t2\na\t1\nc\t\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			run(t, files{"in": pairs}, c.generic, strings.Fields(c.options)...).expect(t, c.want)
		})
	}
}

func TestRecordsLargerThanTheBuffers(t *testing.T) {
	long := "k\t" + strings.Repeat("v", 3*bufferSize) + "\n"
	run(t, files{"in": long + manyLines}, "", "-mapper", "cat", "-combiner", "cat", "-reducer", "cat").expect(t, long+manyLines)
	run(t, files{"in": "x\n"}, "--memory 64Mi", "-mapper", "cat /dev/zero").expectFailure(t, failure.LimitExceeded, "wrote a line of more than")
}

func TestScriptsAsPeopleSaveThem(t *testing.T) {
	content := files{
		"in": "a\n", "my map.sh": "\ufeff#!/bin/sh\r\ntr a b\r\n", "noshebang": "tr b c\n",
		"mapper.R": "#!/bin/sh\ncat\n", "other.py": "#!/no/such/python\n", "empty": "",
	}
	run(t, content, "", "-file", "my map.sh", "noshebang", "-mapper", "'./my map.sh'", "-reducer", "noshebang").
		expect(t, "c\t\n", "byte order mark and CRLF line ends and no run bit")
	run(t, content, "-files mapper.R", "-mapper", "mapper.R").expect(t, "a\t\n")
	run(t, content, "-files empty", "-mapper", "empty").expect(t, "", "empty is empty")
	run(t, content, "-files other.py", "-mapper", "other.py").expectFailure(t, failure.InvalidJob, `interpreter "/no/such/python"`)
	run(t, content, "", "-mapper", "./other.py").expectFailure(t, failure.InvalidJob, "-files ./other.py")
	run(t, content, "", "-mapper", "cat", "-reducer", "absent.py").expectFailure(t, failure.InvalidJob, "absent.py", "PATH")
}

func TestAFailureGivesTaskInputCodeAndStderr(t *testing.T) {
	content := files{"in/data.txt": manyLines}
	o := run(t, content, "", "-mapper", "sh -c 'seq 101 200 >&2; head -c 50000 /dev/zero | tr -c x x >&2; echo >&2; echo last >&2; exit 3'")
	o.expectFailure(t, failure.TaskFailed, "m_000000", "in/data.txt", "exited with code 3", "\n  200\n  xxx", "\n  last")
	if strings.Contains(o.err.Error(), "\n  101") {
		t.Error("the message holds more than the last lines")
	}
	run(t, content, "", "-mapper", "cat", "-reducer", "sh -c 'kill -SEGV $$'").expectFailure(t, failure.TaskFailed, "r_000000", "SIGSEGV")
	run(t, content, "", "-mapper", "cat", "-combiner", "false").expectFailure(t, failure.TaskFailed, "combiner", "code 1")
	run(t, content, "", "-mapper", "true", "-reducer", "false").expectFailure(t, failure.TaskFailed, "r_000000", "code 1")
	run(t, content, "", "-mapper", "cat", "-reducer", "aggregate").expectFailure(t, failure.TaskFailed, `"key"`, "LongValueSum")
}

func TestACommandMayStopReading(t *testing.T) {
	const first = "key\tsome value to fill a pipe with\n"
	run(t, files{"in": manyLines}, "", "-mapper", "head -n 1").expect(t, first)
	run(t, files{"in": manyLines}, "", "-mapper", "cat", "-reducer", "head -n 1").expect(t, first)
	run(t, files{"in": manyLines}, "", "-mapper", "sh -c 'exec <&-; seq 100000'", "-reducer", "wc -l").expect(t, "100000\t\n")
}

func TestASilentCommandTimesOut(t *testing.T) {
	run(t, files{"in": manyLines}, "-Dmapreduce.task.timeout=1000", "-mapper", "sleep 600").
		expectFailure(t, failure.TaskTimedOut, "mapreduce.task.timeout")
}

func TestABackgroundChildCannotHangTheJob(t *testing.T) {
	// The child leaves the process group, and holds all three pipes.
	const script = `#!/usr/bin/env python3
import os, sys, time
child = os.fork()
if child == 0:
    os.setsid()
    time.sleep(600)
else:
    print(child)
`
	o := run(t, files{"in": manyLines, "daemon.py": script}, "-files daemon.py", "-mapper", "daemon.py")
	child, err := strconv.Atoi(strings.TrimSpace(o.output))
	if err != nil {
		t.Fatal(o.output, o.err)
	}
	if err := syscall.Kill(child, syscall.SIGKILL); err != nil {
		t.Errorf("the job waited for the child: %v", err)
	}
	expectWords(t, o.notes, []string{"held its output open"})
}

func TestCounters(t *testing.T) {
	const script = `cat
printf '%s\n' 'say:counter:G,n,2' 'say:counter: G,n,+3, ' 'say:counter:G,n, 4' 'say:status:fine' reporter:counter:G,n,100 >&2`
	o := run(t, files{"in": "a\n", "count": script}, "-files count -Dstream.stderr.reporter.prefix=say:",
		"-mapper", "count", "-reducer", "count", "-numReduceTasks", "2")
	o.expect(t, "a\t\n|", "G,n, 4")
	// The reducer without input counts nothing, as on Hadoop.
	if got := o.counters["G"]["n"]; got != 10 {
		t.Errorf("the counter is %d", got)
	}
}

func TestEnvironment(t *testing.T) {
	t.Setenv("INHERITED", "yes")
	const script = `touch mine "$TMPDIR/t"
echo $(ls) $mapred_task_partition $my_prop $A $B $C $D $E $INHERITED`
	run(t, files{"in/1": "x\n", "in/2": "y\n", "show": script},
		"-files show -Dmy.prop=${env.INHERITED} -Dmapred.child.env=C=1,2,D=$INHERITED -Dmapreduce.map.env.E=e",
		"-mapper", "show", "-reducer", "NONE", "-cmdenv", "A=a lost", "-cmdenv", "B=${my.prop}").
		expect(t, "mine show tmp 0 yes a yes 1,2 yes e yes\t\n|mine show tmp 1 yes a yes 1,2 yes e yes\t\n", "value of A at its first space")
}

func TestOversizedVariablesAreCut(t *testing.T) {
	var generic strings.Builder
	for i := range 30 {
		fmt.Fprintf(&generic, " -Dbig%d=%s", i, strings.Repeat("x", 200_000))
	}
	run(t, files{"in": "x\n"}, generic.String()+" -Dsmall=whole", "-mapper", "printenv small").expect(t, "whole\t\n", "big29 is too long")
	run(t, files{"in": "x\n"}, "-Dstream.jobconf.truncate.limit=2 -Dsmall=été", "-mapper", "printenv small").expect(t, "ét\t\n")
}

func TestAnUnquotedPipeIsAnArgument(t *testing.T) {
	run(t, files{"in": "x\n"}, "", "-mapper", "echo a | sort").expect(t, "a | sort\t\n", "sh -c")
}

func TestJavaIsAskedForBeforeAnyWork(t *testing.T) {
	for _, c := range []struct{ generic, options, want string }{
		{"", "-mapper com.example.Parse", "com.example.Parse"},
		{"-libjars in", "-mapper Parse", "Parse"},
		{"", "-mapper absent -reducer org.apache.hadoop.mapred.lib.LongSumReducer", "LongSumReducer"},
		{"", "-mapper cat -combiner com.example.Sum", "com.example.Sum"},
		{"", "-mapper cat -partitioner com.example.ByDay", "com.example.ByDay"},
		{"", "-mapper cat -inputformat com.example.Avro", "com.example.Avro"},
		{"", "-mapper cat -outputformat com.example.Avro -lazyOutput", "com.example.Avro"},
		{"", "-mapper cat -inputreader StreamXmlRecordReader,begin=a", "StreamXmlRecordReader"},
		{"", "-mapper cat -io typedbytes", "typedbytes"},
		{"", "-inputformat SequenceFileInputFormat", "identity mapper"},
		{"-Dmapred.output.key.comparator.class=com.example.Order", "-mapper cat", "com.example.Order"},
	} {
		run(t, files{"in": "x\n"}, c.generic, strings.Fields(c.options)...).expectFailure(t, failure.NeedsJava, c.want)
	}
	run(t, files{"in": "x\n"}, "", "-reducer", "cat").expectFailure(t, failure.InvalidJob, "-mapper cat")
}
