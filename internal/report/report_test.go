package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestCompactFitsAndKeepsTheVerdict(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := func() string {
			return strings.Repeat([]string{"a", "é", "\x00", "\"", "\xff", "\n"}[random.IntN(6)], random.IntN(1<<random.IntN(12)))
		}
		r := Report{Version: Version, Outcome: Failed, WorkBegun: true, Run: text(), Failure: &Cause{failure.DiskFull, text()}}
		for range random.IntN(8) {
			job := Job{Name: text(), Fallback: text(), Diagnostics: text(), Outcome: Failed, Counters: Counters{}, Tasks: make([]Task, 3)}
			for i := range random.IntN(40) {
				job.Counters.Add(fmt.Sprint("group", i%5), text(), 1)
			}
			r.Jobs, r.Notes = append(r.Jobs, job), append(r.Notes, text())
		}
		before, limit := string(Encode(r)), 512<<random.IntN(5)
		data := Compact(r, limit)
		got, err := Decode(data)
		if err != nil || len(data) > limit || got.Outcome != Failed || !got.WorkBegun || got.Failure.Reason != failure.DiskFull {
			t.Fatalf("seed %d: %d bytes for a limit of %d, %v: %s", seed, len(data), limit, err, data)
		}
		if string(Encode(r)) != before {
			t.Fatalf("seed %d: Compact changed its argument", seed)
		}
	}
}

func TestCompactPrefersRecordCountsAndTheFallback(t *testing.T) {
	r := Report{Version: Version, Outcome: Succeeded, Jobs: make([]Job, 200)}
	r.Jobs[0].Fallback = "rm:8032 refused"
	last := &r.Jobs[199]
	last.Counters = Counters{FrameworkGroup: {MapInputRecords: 12}}
	for i := range 500 {
		last.Counters.Add("Mine", fmt.Sprint("counter ", i), 1)
	}
	got, err := Decode(Compact(r, 4096))
	if err != nil {
		t.Fatal(err)
	}
	if job := got.Jobs[len(got.Jobs)-1]; !got.Truncated || job.Fallback != "rm:8032 refused" || job.Counters[FrameworkGroup][MapInputRecords] != 12 {
		t.Errorf("got %+v", got)
	}
}

func TestEncodeSurvivesNaN(t *testing.T) {
	r := Report{Version: Version, Outcome: Running, Jobs: []Job{{Maps: Phase{Progress: math.NaN()}, Reduces: Phase{Progress: math.Inf(1)}}}}
	if _, err := Decode(Encode(r)); err != nil {
		t.Error(err)
	}
}

func TestDecodeTamesHostileValues(t *testing.T) {
	got, err := Decode([]byte(`{"version":1,"outcome":"Failed","later":1,"failure":{"reason":"no good!","message":"\u001b[2Jx\u202e"},
		"jobs":[{"outcome":"?","engine":"?","inputBytes":-1,"maps":{"tasks":2,"done":9,"progress":7},"reduces":{"tasks":-4,"progress":-1}}]}`))
	want := Report{Version: 1, Outcome: Failed, Failure: &Cause{failure.Unknown, "\ufffd[2Jx\ufffd"},
		Jobs: []Job{{Outcome: Failed, Maps: Phase{Tasks: 2, Done: 2, Progress: 1}, Counters: Counters{}}}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestDecodeRefuses(t *testing.T) {
	for data, want := range map[string]string{
		``:                                 "not a report",
		`{"version":1,"outcome":"Succ`:     "not a report",
		`{"version":2,"outcome":"Failed"}`: "version 2",
		`{"version":1,"outcome":"Fine"}`:   `"Fine"`,
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Decode(%q) gave %v, want %q", data, err, want)
		}
	}
}
