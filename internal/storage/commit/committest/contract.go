package committest

import (
	"errors"
	"io"
	"strconv"
	"sync"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/faulty"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

var (
	must       = storetest.Must
	wantReason = storetest.WantReason
)

// Contract checks the commit rules, in new folders below root. It injects each
// of faults at each step.
func Contract(t *testing.T, fs storage.FS, root storage.Path, faults ...faulty.Fault) {
	checks := map[string]func(*testing.T, Job){
		"OnlyKeptPartsArePublished": onlyKeptPartsArePublished,
		"AbortLeavesNothing":        abortLeavesNothing,
		"Policies":                  policies,
		"LaterAttemptFences":        laterAttemptFences,
		"OneOfTwoRunsWins":          func(t *testing.T, j Job) { race(t, j, "ErrorIfExists") },
		"MarkerWithNoFile":          markerWithNoFile,
		"Unstaged":                  unstaged,
		"StalledAttemptLoses":       stalledAttemptLoses,
		"FaultAtEachStep":           func(t *testing.T, j Job) { faultAtEachStep(t, j, faults) },
	}
	if fs.Bucket(root) == nil {
		checks["OlderAttemptNeverReplaces"] = olderAttemptNeverReplaces
		checks["OneOfTwoReplacesWins"] = func(t *testing.T, j Job) { race(t, j, "Replace") }
		checks["ReplaceInterruptedAtEachStep"] = func(t *testing.T, j Job) { replaceInterruptedAtEachStep(t, j, faults) }
	}
	for name, check := range checks {
		t.Run(name, func(t *testing.T) { check(t, Job{FS: fs, Output: root.Join(name, "out"), Run: "run", Attempt: 1}) })
	}
}

func onlyKeptPartsArePublished(t *testing.T, j Job) {
	ctx := j.context(t)
	must(t, j.Probe(t))
	staging, err := j.Stage(t)
	must(t, err)
	failed, err := staging.CreatePart(ctx, "part-00000")
	must(t, err)
	_, err = io.WriteString(failed, "a try that failed")
	must(t, err)
	failed.Discard()
	want := j.Whole()
	for name, content := range map[string]string{"part-00002": "", "_logs/skip/m-0": "bad record"} {
		must(t, WritePart(ctx, staging, name, "an earlier try"))
		must(t, WritePart(ctx, staging, name, content))
		want[name] = content
	}
	if seen := storetest.Tree(t, j.FS, j.Output); len(seen) > 0 {
		t.Errorf("seen before publishing: %q", seen)
	}
	must(t, staging.Publish(ctx))
	must(t, staging.Abort(ctx))
	j.WantOnly(t, want)
}

func abortLeavesNothing(t *testing.T, j Job) {
	staging, err := j.Stage(t)
	must(t, err)
	must(t, staging.Abort(t.Context()))
	if staging.Publish(t.Context()) == nil {
		t.Error("published after Abort")
	}
	j.WantOnly(t, nil)
}

func policies(t *testing.T, j Job) {
	must(t, j.Do(t))
	for _, again := range []Job{j.Retry(), j.Rival("other", "SkipIfComplete"), j.Rival("other", " skipifcomplete ")} {
		if err, probed := again.Do(t), again.Probe(t); !errors.Is(err, commit.ErrAlreadyWhole) || !errors.Is(probed, err) {
			t.Errorf("run %s: %v, and the probe says %v", again.Run, err, probed)
		}
	}
	wantReason(t, j.Rival("other", "").Do(t), failure.OutputExists)
	wantReason(t, j.Rival("other", "").Probe(t), failure.OutputExists)
	j.WantOnly(t, j.Whole())

	must(t, j.FS.RemoveAll(t.Context(), j.Output.Join("_SUCCESS")))
	wantReason(t, j.Rival("other", "SkipIfComplete").Do(t), failure.OutputExists)
	wantReason(t, j.Retry().Do(t), failure.OutputExists)

	replacer := j.Rival("other", "Replace")
	if j.FS.Bucket(j.Output) != nil {
		wantReason(t, replacer.Do(t), failure.Unsupported)
		return
	}
	must(t, replacer.Do(t))
	j.WantOnly(t, replacer.Whole())
}

func laterAttemptFences(t *testing.T, j Job) {
	j.Resource = "resource"
	stale, err := j.Stage(t)
	must(t, err)
	// The resource was edited, so the next attempt belongs to a new run.
	next := j.Retry().Rival("edited", "")
	current, err := next.Stage(t)
	must(t, err)
	wantReason(t, stale.Publish(j.context(t)), failure.Fenced)
	wantReason(t, j.Do(t), failure.Fenced)
	must(t, current.Publish(j.context(t)))
	j.WantOnly(t, next.Whole())
}

// race has two runs stage, and then publish at the same moment.
func race(t *testing.T, j Job, policy string) {
	for round := range 5 {
		j.Output = j.Output.Dir().Join("..", "race"+policy+strconv.Itoa(round), "out")
		if policy == "Replace" {
			must(t, j.Do(t))
		}
		rivals := []Job{j.Rival("a", policy), j.Rival("b", policy)}
		var racers sync.WaitGroup
		start, errs := make(chan struct{}), make([]error, len(rivals))
		for i, rival := range rivals {
			staging, err := rival.Stage(t)
			must(t, err)
			racers.Go(func() {
				<-start
				errs[i] = staging.Publish(rival.context(t))
			})
		}
		close(start)
		racers.Wait()
		winner := 0
		if errs[0] != nil {
			winner = 1
		}
		must(t, errs[winner])
		wantReason(t, errs[1-winner], failure.OutputExists)
		j.WantOnly(t, rivals[winner].Whole())
	}
}
