package streaming

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestWhatAPipelineWritesAfterItsCommandExitsIsKept(t *testing.T) {
	for name, c := range map[string]struct{ generic, script string }{
		"a stage that sleeps past the idle limit": {"-Dstream.joindelay.milli=200", "exec > >(sleep 1; wc -l)\ncat"},
		"a later stage of it":                     {"-Dstream.joindelay.milli=200", "exec > >( (sleep 1; cat) | wc -l)\ncat"},
		"a background job that reads the input":   {"", "(sleep 1.2; wc -l) <&0 &"},
		"a background job that computes":          {"-Dstream.joindelay.milli=500", "n=$(wc -l)\n(while ((SECONDS < 3)); do :; done; echo $n) &"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.generic != "" && runtime.GOOS != "linux" {
				c.generic = "" // Without /proc, only the default limit covers these pauses.
			}
			input := manyLines
			if strings.HasPrefix(c.script, "exec") {
				input = strings.Repeat("x\n", 1000) // It fits in the pipe, so the command can exit.
			}
			o := run(t, files{"in": input, "m": "#!/bin/bash\n" + c.script + "\n"}, "-files m "+c.generic, "-mapper", "m", "-reducer", "NONE")
			if got, want := strings.TrimSpace(o.output), fmt.Sprint(strings.Count(input, "\n")); got != want || strings.Contains(o.notes, "unread") {
				t.Errorf("got %q, want %s (%v) %s", got, want, o.err, o.notes)
			}
		})
	}
}

func TestAHeartbeatLoopIsCutOff(t *testing.T) {
	const script = "#!/bin/sh\n(while echo reporter:status:alive >&2; do sleep 0.3; done) &\ncat\n"
	run(t, files{"in": "a\n", "m": script}, "-files m -Dstream.joindelay.milli=500", "-mapper", "m").expect(t, "a\t\n", "held its output open")
}

func TestALeftoverThatNeverEndsItsWorkFailsTheTask(t *testing.T) {
	const script = "#!/bin/bash\nexec > >(while echo reporter:status:alive >&2; do sleep 0.1; done; cat)\ncat\n"
	run(t, files{"in": "a\n", "m": script}, "-files m -Dmapreduce.task.timeout=1000", "-mapper", "m").
		expectFailure(t, failure.TaskTimedOut, "mapreduce.task.timeout")
}

func TestUnreadInputGetsAWarning(t *testing.T) {
	const warning = "left input unread"
	run(t, files{"in": "a\nb\n"}, "", "-mapper", "sh -c 'read x; echo $x'").expect(t, "a\t\n", warning)
	run(t, files{"in": "a\nb\n"}, "", "-mapper", "cat", "-reducer", "true").expect(t, "", warning)
	run(t, files{"in": manyLines}, "", "-mapper", "true").expect(t, "", warning)
	if o := run(t, files{"in": manyLines}, "", "-mapper", "cat", "-reducer", "cat", "-numReduceTasks", "2"); o.notes != "" || o.err != nil {
		t.Errorf("commands that read everything gave %q, %v", o.notes, o.err)
	}
}

func TestAFailureGivesTheRecordThatWasReached(t *testing.T) {
	// The shell's read takes one byte at a time, so it never reads ahead.
	run(t, files{"in": "a\nb\nbad\n" + manyLines}, "", "-mapper", "sh -c 'while read x; do [ $x != bad ] || exit 4; done'").
		expectFailure(t, failure.TaskFailed, "code 4 after reading up to line 3 of its input")
	run(t, files{"in": "a\n"}, "", "-mapper", "false").expectFailure(t, failure.TaskFailed, "before it had read a record")
}

func TestACommandOutOfSpaceIsNeverDropped(t *testing.T) {
	const mapper = "sh -c 'echo sort: write failed: No space left on device >&2; exit 2'"
	for _, generic := range []string{"-Dmapreduce.map.failures.maxpercent=100", "-Dstream.non.zero.exit.is.failure=false"} {
		run(t, files{"in": "a\n"}, generic, "-mapper", mapper).expectFailure(t, failure.DiskFull, "ran out of disk space")
	}
}

func TestAKilledCommandIsNeverDropped(t *testing.T) {
	for _, generic := range []string{"-Dmapreduce.map.failures.maxpercent=100", "-Dstream.non.zero.exit.is.failure=false"} {
		run(t, files{"in": "a\n"}, generic, "-mapper", "sh -c 'kill -9 $$'").expectFailure(t, failure.TaskFailed, "SIGKILL")
		run(t, files{"in": "a\n", "script": "sh -c 'kill -9 $$'; exit $?"}, generic, "-mapper", "sh script", "-file", "script").
			expectFailure(t, failure.TaskFailed, "code 137")
	}
}

func TestAPipelineWhoseSortRanOutOfSpaceFails(t *testing.T) {
	const mapper = `sh -c 'echo sort: write failed: $TMPDIR/sort1: No space left on device >&2 | cat'`
	run(t, files{"in": "a\n"}, "", "-mapper", mapper).expectFailure(t, failure.DiskFull, "exited with code 0")
}

func TestAJobWhoseScratchWasTakenPublishesNothing(t *testing.T) {
	const mapper = `sh -c 'rm -r "${PWD%/*/*}"; exit 1'`
	run(t, files{"in": "a\n"}, "-Dmapreduce.map.failures.maxpercent=100", "-mapper", mapper, "-reducer", "NONE").
		expectFailure(t, failure.Fenced, "scratch folder")
}

func TestZeroInputRecordsGetAWarning(t *testing.T) {
	run(t, files{"in/empty": ""}, "", "-mapper", "cat").expect(t, "", "read no input records")
	run(t, files{"in/_SUCCESS": ""}, "", "-mapper", "cat").expect(t, "", "read no input records")
}

func TestAScriptThatWritesIntoItsOutputByName(t *testing.T) {
	const write = `echo own >"${mapreduce_output_fileoutputformat_outputdir#file:}/side" && cat`
	content := files{"in": "a\n", "plain": write, "careful": `mkdir -p "${mapreduce_output_fileoutputformat_outputdir#file:}"; ` + write}
	run(t, content, "-files plain", "-mapper", "plain").expectFailure(t, failure.TaskFailed, "lifeboat.output.staging=false")
	if o := run(t, content, "-files careful", "-mapper", "careful"); failure.ReasonOf(o.err) != failure.OutputExists {
		t.Errorf("got %v", o.err)
	} else {
		expectWords(t, o.err.Error(), []string{"lifeboat.output.staging=false"})
	}
	run(t, content, "-files plain -Dlifeboat.output.staging=false", "-mapper", "plain").expect(t, "a\t\n")
	if side, err := os.ReadFile("out/side"); string(side) != "own\n" {
		t.Errorf("the script's file holds %q, %v", side, err)
	}
}

func TestJobVariablesHoldWholeURIs(t *testing.T) {
	t.Setenv("HADOOP_USER_NAME", "etl")
	const script = `cat "${mapreduce_job_cache_local_files%%,*}"
for name in mapreduce_input_fileinputformat_inputdir mapreduce_output_fileoutputformat_outputdir mapreduce_job_cache_files \
  mapreduce_job_working_dir mapreduce_job_user_name mapreduce_job_submithostname; do printenv $name; done`
	o := run(t, files{"in": "", "show": script, "words": "shipped\n"}, "-files words#alias,show", "-mapper", "show", "-reducer", "NONE")
	dir, _ := filepath.Abs(".")
	host, _ := os.Hostname()
	o.expect(t, strings.ReplaceAll("shipped\t\n@/in\t\n@/out\t\n@/words#alias,@/show\t\n@\t\netl\t\n"+host+"\t\n", "@", "file:"+dir))
}

func TestAggregateCountsMoreValuesThanFitInMemory(t *testing.T) {
	var input strings.Builder
	for i := range 60_000 {
		fmt.Fprintf(&input, "UniqValueCount:k\tuser%d\nValueHistogram:h\tuser%[1]d\n", i%30_000)
	}
	run(t, files{"in": input.String()}, "--memory 16Mi", "-mapper", "cat", "-reducer", "aggregate").
		expect(t, "k\t30000\nh\t30000\t2\t2\t2\t2.0\t0.0\n")
}
