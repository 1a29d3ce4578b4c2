package placement

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

const sec = time.Second

func TestPlace(t *testing.T) {
	type properties = map[string]string
	const (
		unnamed   = "default:8032 (yarn.resourcemanager.address is not set)"
		onYARN    = "submit staging, publish"
		abandoned = "submit staging, discard, abort"
		killed    = "submit staging, kill app, discard, abort"
	)
	var (
		beforeStart = properties{"lifeboat.retry.policy": "BeforeStart"}
		onlyYARN    = properties{"lifeboat.placement": "YARN"}
		twoHours    = properties{"lifeboat.fallback.queued": "2h"}
		followOnly  = properties{settings.FollowOnlyProperty: "true"}
		noMaster    = &application{State: "FAILED", Verdict: "FAILED", Launched: true, Diagnostics: "exitCode: 1"}
		jobFailed   = &application{State: "FINISHED", Verdict: "FAILED", Launched: true, Diagnostics: "Task failed"}
		cutOff      = failure.New(failure.YARNUnavailable, "NameNode refused")
		predecessor = []application{{ID: "old", Tags: identity{resource: "uid", attempt: 1, process: []byte{1}}.tags(0, "/out")}}
	)
	for name, test := range map[string]struct {
		script     script
		properties properties
		// An unstaged job is an unfenced one that writes to a folder.
		unfenced, unstaged bool
		// want lists the effects. says is part of the error, or else of the fallback's cause.
		want, says, note string
		// kind is checked if it is set.
		reason, kind failure.Reason
		localAt      time.Duration
	}{
		"healthy":                     {want: onYARN},
		"healthy, with no grace":      {script: script{queued: 2 * sec, starting: 30 * sec}, properties: properties{"lifeboat.fallback.after": "0s"}, want: onYARN},
		"refusing beforehand":         {script: script{spells: []spell{{refusing, 0, never}}}, want: "local", localAt: 60 * sec, says: "rm:8032: Connection refused"},
		"silent beforehand":           {script: script{spells: []spell{{silent, 0, never}}}, want: "local", localAt: 60 * sec, says: "rm:8032: timed out"},
		"silent, with a short grace":  {script: script{spells: []spell{{silent, 0, never}}}, properties: properties{"lifeboat.fallback.after": "1s"}, want: "local", localAt: 5 * sec, says: "rm:8032: no answer"},
		"no live node":                {script: script{spells: []spell{{nodeless, 0, never}}}, want: "local", localAt: 60 * sec, says: "rm:8032 has no live node"},
		"causes add up":               {script: script{spells: []spell{{refusing, 0, 40 * sec}, {nodeless, 40 * sec, never}}}, want: "local", localAt: 60 * sec, says: "no live node"},
		"back just in time":           {script: script{spells: []spell{{refusing, 0, 59 * sec}}}, want: onYARN},
		"a short restart in mid-run":  {script: script{spells: []spell{{refusing, 10 * sec, 69 * sec}}}, want: onYARN},
		"restarts far apart":          {script: script{runs: 500 * sec, spells: []spell{{refusing, 10 * sec, 60 * sec}, {refusing, 130 * sec, 180 * sec}}}, want: onYARN},
		"a crash loop":                {script: script{spells: []spell{{refusing, 10 * sec, 51 * sec}, {refusing, 55 * sec, never}}}, want: abandoned + ", local", localAt: 75 * sec, says: "Connection refused"},
		"lost in mid-run":             {script: script{spells: []spell{{silent, 10 * sec, never}}}, want: abandoned + ", local", localAt: 70 * sec, says: "rm:8032"},
		"back during the local run":   {script: script{spells: []spell{{refusing, 10 * sec, 90 * sec}}}, want: abandoned + ", local, kill app", localAt: 70 * sec, says: "rm:8032"},
		"forgotten":                   {script: script{spells: []spell{{amnesiac, 10 * sec, never}}}, want: abandoned + ", local", localAt: 10 * sec, says: "has forgotten"},
		"never scheduled":             {script: script{queued: never}, want: killed + ", local", localAt: 66 * sec, says: "ACCEPTED in queue default at rm:8032"},
		"a master that never starts":  {script: script{starting: never}, want: killed + ", local", localAt: 181 * sec, says: "does not start"},
		"failed for want of nodes":    {script: script{runs: 20 * sec, end: jobFailed, spells: []spell{{nodeless, 10 * sec, never}}}, want: abandoned + ", local", localAt: 20 * sec, says: "app failed, and"},
		"succeeded as the nodes left": {script: script{runs: 20 * sec, spells: []spell{{nodeless, 19 * sec, never}}}, want: onYARN},
		"an unfenced job is warned of": {
			script: script{spells: []spell{{refusing, 10 * sec, never}}}, unfenced: true,
			want: "submit staging, abort, local", localAt: 70 * sec, says: "rm:8032", note: "not fenced",
		},

		"unstaged, down beforehand":           {unstaged: true, script: script{spells: []spell{{refusing, 0, never}}}, want: "local", localAt: 60 * sec, says: "rm:8032"},
		"unstaged, never scheduled":           {unstaged: true, script: script{queued: never}, want: killed + ", local", localAt: 66 * sec, says: "has no container"},
		"unstaged, alive after a long outage": {unstaged: true, script: script{runs: 2 * time.Hour, spells: []spell{{silent, 10 * sec, time.Hour}}}, want: onYARN},
		"unstaged, done during a long outage": {unstaged: true, script: script{spells: []spell{{refusing, 10 * sec, time.Hour}}}, want: onYARN},
		"unstaged, forgotten after a long outage": {
			unstaged: true, script: script{spells: []spell{{refusing, 10 * sec, time.Hour}, {amnesiac, time.Hour, never}}},
			want: "submit staging, abort, unstage, local", localAt: time.Hour + containerAllowance, says: "has forgotten",
		},
		"unstaged, its nodes lost": {
			unstaged: true, script: script{spells: []spell{{nodeless, 10 * sec, never}}},
			want: killed + ", unstage, local", localAt: 70*sec + containerAllowance, says: "no live node",
		},
		"unstaged, YARN only": {
			unstaged: true, script: script{spells: []spell{{refusing, 10 * sec, never}}}, properties: onlyYARN,
			want: "submit staging, abort", reason: failure.YARNUnavailable, says: "rm:8032",
		},

		"queued within queuedSeconds": {script: script{queued: time.Hour}, properties: twoHours, want: onYARN},
		"queued past queuedSeconds":   {script: script{queued: never}, properties: twoHours, want: killed + ", local", localAt: 2*time.Hour + 6*sec, says: "YARN was busy for 2h0m0s", kind: failure.YARNBusy},
		"lost while queued": {
			script: script{queued: never, spells: []spell{{refusing, 100 * sec, never}}}, properties: twoHours,
			want: abandoned + ", local", localAt: 160 * sec, says: "YARN was down for 1m0s", kind: failure.YARNUnavailable,
		},
		"a master that exits":            {script: script{starting: 5 * sec, end: noMaster}, want: abandoned + ", local", localAt: 5 * sec, says: "never started: exitCode: 1", kind: failure.YARNMasterFailed},
		"a master that exits, YARN only": {script: script{starting: 5 * sec, end: noMaster}, properties: onlyYARN, want: abandoned, reason: failure.YARNMasterFailed, says: "exitCode: 1"},
		"a master that dies later":       {script: script{runs: 5 * sec, end: noMaster}, want: abandoned, reason: failure.TaskFailed, says: "exitCode: 1"},
		"no ResourceManager is named":    {script: script{namedAs: unnamed}, want: "local", says: "no site file names"},
		"a YARN at its default address":  {script: script{namedAs: unnamed}, properties: properties{"mapreduce.framework.name": "yarn"}, want: onYARN},
		"a small pod follows":            {properties: followOnly, want: onYARN},
		"a small pod gives way":          {script: script{queued: never}, properties: followOnly, want: killed + ", stop", reason: failure.NeedsLargerPod, says: "busy", kind: failure.YARNBusy},

		"HDFS dies under a job":          {script: script{runs: 20 * sec, end: jobFailed, spells: []spell{{hdfsDown, 15 * sec, never}}}, want: abandoned, reason: failure.HDFSUnavailable, says: "nn:8020"},
		"HDFS is back by the job's end":  {script: script{runs: 90 * sec, end: jobFailed, spells: []spell{{hdfsDown, 15 * sec, 30 * sec}}}, want: abandoned, reason: failure.HDFSUnavailable, says: "nn:8020"},
		"HDFS dies under a master":       {script: script{starting: time.Hour, end: noMaster, spells: []spell{{hdfsDown, 5 * sec, never}}}, want: abandoned, reason: failure.HDFSUnavailable, says: "nn:8020"},
		"a job outlives its HDFS outage": {script: script{spells: []spell{{hdfsDown, 15 * sec, 90 * sec}}}, want: onYARN},
		"HDFS holds up a submission":     {script: script{submitErrs: slices.Repeat([]error{cutOff}, 100), spells: []spell{{hdfsDown, 0, 100 * sec}}}, want: onYARN},
		"HDFS stops a submission": {
			script: script{submitErrs: slices.Repeat([]error{cutOff}, 1000), spells: []spell{{hdfsDown, 0, never}}},
			want:   "discard, abort", reason: failure.HDFSUnavailable, says: "nn:8020",
		},

		"a task fails":      {script: script{end: jobFailed}, want: abandoned, reason: failure.TaskFailed, says: "Error: no such column; Task failed"},
		"killed by someone": {script: script{end: &application{State: "KILLED", Verdict: "KILLED", Diagnostics: "by ada"}}, want: abandoned, reason: failure.YARNKilled, says: "by ada"},
		"an unknown queue":  {script: script{end: &application{State: "FAILED", Verdict: "FAILED", Diagnostics: "unknown queue"}}, want: abandoned, reason: failure.YARNRejected, says: "unknown queue"},
		"a refused login":   {script: script{spells: []spell{{loginRefused, 0, never}}}, reason: failure.LoginRefused, says: "rm:8032"},

		"a refused submission":       {script: script{submitErrs: []error{errors.New("too many tags")}}, want: "discard, abort", reason: failure.YARNRejected, says: "too many tags"},
		"a submission is cut off":    {script: script{submitErrs: []error{cutOff, cutOff}}, want: onYARN},
		"no submission gets through": {script: script{submitErrs: slices.Repeat([]error{cutOff}, 100)}, want: "discard, abort, local", localAt: 61 * sec, says: "NameNode refused"},
		"a submission's lost reply":  {script: script{lostReply: cutOff}, want: onYARN},
		"a master out of reach":      {script: script{hiddenMaster: true}, want: "submit staging, counters lost, publish", note: "final counters"},

		"input at the limit":             {script: script{spells: []spell{{refusing, 0, never}}}, properties: properties{"lifeboat.fallback.max.input.size": "5000"}, want: "local", localAt: 60 * sec, says: "rm:8032"},
		"input over the limit":           {script: script{spells: []spell{{refusing, 0, never}}}, properties: properties{"lifeboat.fallback.max.input.size": "4999"}, reason: failure.LimitExceeded, says: "5000 bytes"},
		"input over the limit is queued": {script: script{queued: time.Hour}, properties: properties{"lifeboat.fallback.max.input.size": "0"}, want: onYARN},

		"YARN only, down":   {script: script{spells: []spell{{refusing, 0, never}}}, properties: onlyYARN, reason: failure.YARNUnavailable, says: "rm:8032"},
		"YARN only, queued": {script: script{queued: time.Hour}, properties: onlyYARN, want: onYARN},

		"BeforeStart, down beforehand": {script: script{spells: []spell{{refusing, 0, never}}}, properties: beforeStart, want: "local", localAt: 60 * sec, says: "rm:8032"},
		"BeforeStart, never scheduled": {script: script{queued: never}, properties: beforeStart, want: killed + ", local", localAt: 66 * sec, says: "has no container"},
		"BeforeStart, lost in mid-run": {script: script{spells: []spell{{refusing, 10 * sec, never}}}, properties: beforeStart, want: abandoned, reason: failure.YARNUnavailable, says: "BeforeStart"},
		"BeforeStart, lost in a queue": {script: script{queued: never, spells: []spell{{refusing, 3 * sec, never}}}, properties: beforeStart, want: abandoned, reason: failure.YARNUnavailable, says: "BeforeStart"},
		"BeforeStart, forgotten":       {script: script{spells: []spell{{amnesiac, 10 * sec, never}}}, properties: beforeStart, want: abandoned, reason: failure.YARNUnavailable, says: "BeforeStart"},
		"BeforeStart, master launched": {script: script{starting: never}, properties: beforeStart, want: killed, reason: failure.YARNUnavailable, says: "BeforeStart"},

		"a predecessor dies first": {script: script{others: predecessor}, properties: properties{settings.ResourceIDProperty: "uid", settings.AttemptProperty: "2"}, want: "kill old, " + onYARN},
		"a predecessor fell back": {
			script: script{others: predecessor}, properties: properties{settings.ResourceIDProperty: "uid", settings.AttemptProperty: "2", settings.FallbackCauseProperty: "it was down"},
			want: "kill old, local", says: "it was down",
		},
		"path mappings": {properties: properties{"lifeboat.path.mapping.0.from": "hdfs://prod", "lifeboat.path.mapping.0.to": "/copy"}, want: "local", says: "path mappings"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				test.script.others = slices.Clone(test.script.others)
				r := newRig(t, test.script, test.properties)
				r.fenced, r.oneAtATime = !test.unfenced && !test.unstaged, !test.unfenced
				err := r.place(t.Context())
				final := r.attempt.Monitor.Snapshot()

				if got := strings.Join(r.yarn.events, ", "); got != test.want {
					t.Errorf("effects: %s\n   want: %s", got, test.want)
				}
				said := final.Jobs[0].Fallback
				if err != nil {
					said = err.Error()
				}
				if (err == nil) != (test.reason == "") || err != nil && failure.ReasonOf(err) != test.reason {
					t.Errorf("got %v (%s), want reason %q", err, failure.ReasonOf(err), test.reason)
				}
				if !strings.Contains(said, test.says) || (said == "") != (test.says == "") {
					t.Errorf("said %q, want %q in it", said, test.says)
				}
				if notes := strings.Join(final.Notes, "\n"); !strings.Contains(notes, test.note) || (notes == "") != (test.note == "") {
					t.Errorf("notes are %q, want %q in them", notes, test.note)
				}
				if got := final.Jobs[0].FallbackKind; test.kind != "" && got != test.kind {
					t.Errorf("the fallback is of kind %q, want %s", got, test.kind)
				}
				if r.localAt != test.localAt {
					t.Errorf("ran locally at %s, want %s", r.localAt, test.localAt)
				}
				if strings.Contains(test.want, "submit") && (!final.WorkBegun || final.Jobs[0].ApplicationID != "app") {
					t.Errorf("the report hides the application: %+v", final)
				}
				if final.Waiting != nil {
					t.Errorf("still waiting for %v", final.Waiting)
				}
			})
		})
	}
}

func TestFallbackIsOneWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, script{spells: []spell{{refusing, 0, 70 * sec}}}, nil)
		for range 2 {
			if err := r.place(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		jobs := r.attempt.Monitor.Snapshot().Jobs
		if !slices.Equal(r.yarn.events, []string{"local", "local"}) || jobs[1].Fallback != jobs[0].Fallback {
			t.Errorf("effects %q, jobs %+v", r.yarn.events, jobs)
		}
	})
}

func TestWaitingNamesTheAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, script{spells: []spell{{refusing, 0, 30 * sec}}}, nil)
		done := make(chan error)
		go func() { done <- r.place(t.Context()) }()
		time.Sleep(10 * sec)
		now := r.attempt.Monitor.Snapshot()
		if w := now.Waiting; w == nil || w.Reason != failure.YARNUnavailable || !strings.Contains(w.Message, "rm:8032") || now.WorkBegun {
			t.Errorf("during the outage: waiting %v, work begun %t", w, now.WorkBegun)
		}
		time.Sleep(30 * sec)
		if w := r.attempt.Monitor.Snapshot().Waiting; w != nil {
			t.Errorf("after the outage: waiting %v", w)
		}
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}

func TestUnstagedJobNamesTheApplicationThatItWaitsFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, script{spells: []spell{{refusing, 10 * time.Second, never}}}, nil)
		r.fenced, r.oneAtATime = false, true
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() { ended <- r.place(ctx) }()
		time.Sleep(time.Hour)
		if waiting := r.attempt.Snapshot().Waiting; waiting == nil || strings.Count(waiting.Message, "app writes straight to /out") != 1 {
			t.Errorf("the job waits for %+v", waiting)
		}
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) || r.localAt != 0 {
			t.Errorf("it ended with %v, and ran locally at %s", err, r.localAt)
		}
	})
}

// Whenever the attempt is stopped and whatever YARN does, the job ends within
// Kubernetes' grace and publishes nothing, and a YARN that answers is left with
// no live application.
func TestStop(t *testing.T) {
	for _, f := range []fault{none, refusing, silent, nodeless} {
		for at := 500 * time.Millisecond; at < 20*sec; at += sec {
			synctest.Test(t, func(t *testing.T) {
				r := newRig(t, script{queued: 3 * sec, spells: []spell{{f, 5 * sec, never}}}, nil)
				stopped := errors.New("stopped")
				ctx, cancel := context.WithTimeoutCause(t.Context(), at, stopped)
				defer cancel()
				err := r.place(ctx)
				if took := time.Since(r.yarn.began) - at; !errors.Is(err, stopped) || took > 15*sec {
					t.Errorf("fault %d, stop at %s: got %v after %s", f, at, err, took)
				}
				reachable := f == none || f == nodeless || at < 5*sec
				if slices.Contains(r.yarn.events, "publish") || r.yarn.application().ended() != reachable {
					t.Errorf("fault %d, stop at %s: effects %q", f, at, r.yarn.events)
				}
			})
		}
	}
}

// Under any faults a job has exactly one source of output, and stays on YARN
// when they last less than the grace.
func TestAnyOutagesGiveOneOutput(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		var s script
		var at, total time.Duration
		for range rapid.IntRange(0, 5).Draw(rt, "spells") {
			from := at + time.Duration(rapid.IntRange(0, 80).Draw(rt, "gap"))*sec
			at = from + time.Duration(rapid.IntRange(1, 80).Draw(rt, "length"))*sec
			f := rapid.SampledFrom([]fault{refusing, silent, nodeless}).Draw(rt, "fault")
			s.spells = append(s.spells, spell{f, from, at})
			total += at - from + pollInterval
			if f == silent {
				total += 15 * sec // The last unanswered question outlasts the fault.
			}
		}
		var events []string
		var err error
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, s, nil)
			err = r.place(t.Context())
			events = r.yarn.events
		})
		published, ranLocally := slices.Contains(events, "publish"), slices.Contains(events, "local")
		if err != nil || published == ranLocally || ranLocally && total < defaultFallbackAfter {
			rt.Fatalf("down for %s: got %v with effects %q", total, err, events)
		}
	})
}

const defaultFallbackAfter = time.Minute

func TestYARNAloneCannotMapPaths(t *testing.T) {
	_, err := Road(&settings.Settings{Placement: settings.YARN, PathMappings: []settings.PathMapping{{From: "hdfs://prod", To: "/copy"}}}, nil, nil)
	if failure.ReasonOf(err) != failure.InvalidJob || !strings.Contains(err.Error(), "path mappings") {
		t.Errorf("got %v", err)
	}
}

func TestBrief(t *testing.T) {
	trace := "Error: wrapped\r\n\tat A.b(A.java:1)\nCaused by: the cause\n\t... 9 more\n\n"
	if got := brief(trace); got != "Error: wrapped; Caused by: the cause" {
		t.Errorf("got %q", got)
	}
}

func TestOutputOnOtherDisksIsNotPublished(t *testing.T) {
	dir := t.TempDir()
	for output, want := range map[string]bool{"": true, "hdfs://nn/out": true, "file://" + dir: true, "file://" + dir + "/.new": false} {
		if err := checkShared(output); (err == nil) != want {
			t.Errorf("%q: got %v", output, err)
		}
	}
}
