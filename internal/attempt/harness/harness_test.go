package harness

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/cmdline"
)

// works are what the test binary runs under the harness when it is started again.
var works = map[string]func(context.Context, *attempt.Attempt) error{
	"counts": func(_ context.Context, a *attempt.Attempt) error {
		a.Log.Info("stderr was:\n\t\tFake=1\x1b[2J")
		job := a.Monitor.StartJob("words", report.GoEngine)
		job.Update(func(j *report.Job) { j.Counters.Add(report.FrameworkGroup, report.MapInputRecords, 3) })
		job.Finish(nil)
		return nil
	},
	"leaks": func(_ context.Context, a *attempt.Attempt) error {
		const text = "in-the-conf in-the-args in-the-env"
		a.Note(text)
		a.Log.Info("said", "text", text)
		a.Monitor.StartJob(text, report.GoEngine).StartTask(report.Task{Input: text})(0, 0, errors.New(text))
		return failure.New(failure.InputMissing, text)
	},
	"computes": func(context.Context, *attempt.Attempt) error {
		useCPU(cpuOfWork)
		return nil
	},
	"panics": func(context.Context, *attempt.Attempt) error { panic("oh no") },
	"obeys": func(ctx context.Context, a *attempt.Attempt) error {
		a.Monitor.StartJob("slow", report.GoEngine).StartTask(report.Task{Kind: report.Map, Input: "first.txt"})
		a.Log.Info("ready")
		<-ctx.Done()
		return ctx.Err()
	},
	"follows": func(ctx context.Context, a *attempt.Attempt) error {
		a.Monitor.StartJob("on YARN", report.YARN).Update(func(j *report.Job) { j.Adoptable = true })
		a.Log.Info("ready")
		<-ctx.Done()
		a.Log.Info(fmt.Sprint("handed on: ", errors.Is(context.Cause(ctx), attempt.ErrSuccessorFollows)))
		return ctx.Err()
	},
	"ignores": func(_ context.Context, a *attempt.Attempt) error {
		a.Log.Info("ready")
		select {}
	},
}

const cpuOfStartUp, cpuOfWork = 300 * time.Millisecond, 20 * time.Millisecond

func useCPU(amount time.Duration) {
	for until := cpuTime() + amount; cpuTime() < until; {
		runtime.Gosched()
	}
}

func TestMain(m *testing.M) {
	work := works[os.Getenv("WORK")]
	if work == nil {
		goleak.VerifyTestMain(m)
		return
	}
	c, _, err := cmdline.Parse(os.Args[1:])
	if err != nil {
		panic(err)
	}
	if os.Getenv("WORK") == "computes" {
		useCPU(cpuOfStartUp)
	}
	os.Exit(Run(c, nil, work))
}

type child struct {
	t *testing.T
	*exec.Cmd
	stderr      *bufio.Reader
	termination string
}

func start(t *testing.T, work string, args ...string) child {
	t.Helper()
	c := child{t: t, termination: filepath.Join(t.TempDir(), "termination")}
	c.Cmd = exec.CommandContext(t.Context(), os.Args[0], append([]string{"-D" + settings.TerminationFileProperty + "=" + c.termination}, args...)...)
	c.Env = []string{"WORK=" + work, "API_TOKEN=in-the-env"}
	stderr, err := c.StderrPipe()
	if err := errors.Join(err, c.Start()); err != nil {
		t.Fatal(err)
	}
	c.stderr = bufio.NewReader(stderr)
	return c
}

// await returns what follows text on the next line that holds it.
func (c child) await(text string) string {
	c.t.Helper()
	for {
		line, err := c.stderr.ReadString('\n')
		if err != nil {
			c.t.Fatalf("the log ended without %q", text)
		}
		if _, rest, ok := strings.Cut(line, text); ok {
			return strings.TrimSpace(rest)
		}
	}
}

func (c child) end(wantCode int, wantReason failure.Reason) (log string, final report.Report) {
	c.t.Helper()
	rest, _ := io.ReadAll(c.stderr)
	if err := c.Wait(); c.ProcessState.ExitCode() != wantCode {
		c.t.Fatalf("%v, want exit code %d\n%s", err, wantCode, rest)
	}
	final, err := report.Decode([]byte(read(c.t, c.termination)))
	if err != nil || wantReason != "" && final.Failure.Reason != wantReason {
		c.t.Fatalf("termination message %+v, %v; want reason %q", final, err, wantReason)
	}
	return string(rest), final
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestOnlyCountersLookLikeCounters(t *testing.T) {
	log, final := start(t, "counts").end(0, "")
	got := regexp.MustCompile(`(?m)^\s+.*=\d+`).FindAllString(log, -1)
	if len(got) != 1 || !strings.Contains(log, "Counters: 1\n\tMap-Reduce Framework\n\t\tMap input records=3\n") || strings.Contains(log, "\x1b") {
		t.Errorf("log:\n%s", log)
	}
	if final.Outcome != report.Succeeded {
		t.Errorf("final report: %+v", final)
	}
}

func TestCPUTimeIsTheAttemptsOwn(t *testing.T) {
	_, final := start(t, "computes").end(0, "")
	if got := final.CPUSeconds; got < cpuOfWork.Seconds() || got >= cpuOfStartUp.Seconds() {
		t.Errorf("%.3f s of CPU, want the %v of the work without the %v before it", got, cpuOfWork, cpuOfStartUp)
	}
}

func TestNoCredentialLeaves(t *testing.T) {
	for name, prefix := range map[string]string{"report.json": `{"version":1`, "report.HTML": "<!DOCTYPE html>"} {
		file := filepath.Join(t.TempDir(), name)
		c := start(t, "leaks", "--report", file, "-D", "fs.s3a.secret.key=in-the-conf", "app.jar", "-Ddb.password=in-the-args")
		log, _ := c.end(ExitBlocked, failure.InputMissing)
		for _, text := range []string{log, read(t, file), read(t, c.termination)} {
			if strings.Contains(text, "in-the-") || !strings.Contains(text, "redacted") {
				t.Errorf("not redacted:\n%s", text)
			}
		}
		if !strings.HasPrefix(read(t, file), prefix) {
			t.Errorf("%s does not start with %s", name, prefix)
		}
	}
}

func TestUnwritableReportStopsTheJobBeforeItStarts(t *testing.T) {
	log, final := start(t, "counts", "--report", filepath.Join(t.TempDir(), "missing", "r.json")).end(ExitUsage, failure.InvalidJob)
	if len(final.Jobs) > 0 || !strings.Contains(log, "missing/r.json") {
		t.Errorf("log:\n%s", log)
	}
}

func TestPanicIsReported(t *testing.T) {
	if _, final := start(t, "panics").end(ExitFailed, failure.Unknown); !strings.Contains(final.Failure.Message, "oh no") {
		t.Errorf("message: %s", final.Failure.Message)
	}
}

func TestServesUntilTerminated(t *testing.T) {
	c := start(t, "obeys", "-D"+settings.ProgressAddressProperty+"=127.0.0.1:0")
	address := c.await("address=")
	c.await("ready")
	for path, want := range map[string]string{"/": "<h2>slow", "/report.json": "first.txt", "/progress": `"workBegun":true`, "/other": "404"} {
		response, err := http.Get("http://" + address + path)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if !strings.Contains(string(body), want) {
			t.Errorf("%s lacks %q:\n%s", path, want, body)
		}
	}
	_ = c.Process.Signal(syscall.SIGTERM)
	if _, final := c.end(143, failure.Interrupted); final.Jobs[0].Outcome != report.Failed {
		t.Errorf("the job is %s", final.Jobs[0].Outcome)
	}
}

func TestSecondSignalAbandonsTheWork(t *testing.T) {
	c := start(t, "ignores")
	c.await("ready")
	_ = c.Process.Signal(syscall.SIGTERM)
	c.await("Stopping")
	_ = c.Process.Signal(syscall.SIGTERM)
	c.end(143, failure.Interrupted)
}

func TestExitCode(t *testing.T) {
	exit42 := exec.Command("sh", "-c", "exit 42").Run()
	for reason, want := range map[failure.Reason]int{
		failure.DriverFailed: 42, failure.TaskFailed: 1, failure.Unknown: 1, failure.Unsupported: 2, failure.OutputExists: 3,
	} {
		if got := ExitCode(fmt.Errorf("job: %w", failure.New(reason, "%w", exit42))); got != want {
			t.Errorf("%s exits with %d, want %d", reason, got, want)
		}
	}
}

func TestOnlyTheOperatorsWordAfterTheSignalSparesAnApplication(t *testing.T) {
	for word, want := range map[string]string{"uid": "true", report.NoSuccessor: "false", "another job's": "false", "": "false"} {
		t.Run(word, func(t *testing.T) {
			t.Parallel()
			c := start(t, "follows", "-D"+settings.ProgressAddressProperty+"=127.0.0.1:0", "-D"+settings.ResourceIDProperty+"=uid")
			address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(c.await("Serving progress"))
			client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
			say := func(word string) bool {
				response, err := client.Get("http://" + address + "/progress?" + url.Values{report.SuccessorQuery: {word}}.Encode())
				return err == nil && response.Body.Close() == nil
			}
			c.await("ready")
			if !say("uid") || c.Process.Signal(syscall.SIGTERM) != nil {
				t.Fatal("it has ended early")
			}
			for word != "" && say(word) {
				time.Sleep(10 * time.Millisecond)
			}
			if got := strings.TrimSpace(c.await("handed on:")); got != want {
				t.Errorf("handed on: %s", got)
			}
			if _ = c.Wait(); c.ProcessState.ExitCode() != 143 {
				t.Errorf("it ended with %s", c.ProcessState)
			}
		})
	}
}
