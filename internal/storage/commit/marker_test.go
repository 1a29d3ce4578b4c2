package commit_test

import (
	"errors"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit/committest"
	"github.com/lifeboat-mr/lifeboat/internal/storage/faulty"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

// plainFS hides the attributes of a store.
type plainFS struct{ storage.FS }

func TestStoreWithoutAttributes(t *testing.T) {
	j := newJob(t)
	j.FS, j.Properties = plainFS{j.FS}, map[string]string{"lifeboat.output.marker": settings.MarkerAttribute}
	wantReason(t, j.Probe(t), failure.Unsupported)
	wantReason(t, j.Do(t), failure.Unsupported)
	j.WantOnly(t, nil)
	j.Properties["lifeboat.output.marker"] = settings.Auto
	must(t, j.Do(t))
	j.WantOnly(t, j.Whole())

	j.Resource, j.Policy = "resource", "Replace"
	newer := j.Retry().Rival("edited", "Replace")
	must(t, newer.Do(t))
	wantReason(t, j.Do(t), failure.Fenced)
	if err := newer.Retry().Do(t); !errors.Is(err, commit.ErrAlreadyWhole) {
		t.Errorf("the retry gave %v", err)
	}
}

// These spellings are in stored outputs, so they never change.
func TestStoredFormsOfTheMarker(t *testing.T) {
	const owner = "4087e15ef486" // the hash of "fixture-resource"
	for name, store := range map[string]func(j committest.Job){
		"attribute": func(j committest.Job) {
			must(t, storage.AttributesOf(j.FS).SetAttribute(t.Context(), j.Output, "user.lifeboat.v1",
				"attempt=2&owner="+owner+"&run=fixture-run&written=2999-01-01T00%3A00%3A00Z"))
		},
		"files": func(j committest.Job) {
			storetest.Write(t, j.FS, j.Output, map[string]string{"_lifeboat.v1.fixture-run": "", "_lifeboat.v1.a91b3eafa2b7@" + owner + "-2": ""})
		},
	} {
		j := newJob(t)
		j.Run, j.Resource = "fixture-run", "fixture-resource"
		storetest.Write(t, j.FS, j.Output, map[string]string{"part-00000": "data", "_SUCCESS": ""})
		store(j)
		wantReason(t, j.Do(t), failure.Fenced)
		if err := j.Retry().Do(t); !errors.Is(err, commit.ErrAlreadyWhole) {
			t.Errorf("%s: the marker was not recognised: %v", name, err)
		}
	}
}

func TestAttributeDoesNotVouchForAFolderThatWasEmptied(t *testing.T) {
	j := newJob(t)
	j.Properties = map[string]string{
		"lifeboat.output.marker": settings.MarkerAttribute, "mapreduce.fileoutputcommitter.marksuccessfuljobs": "false",
	}
	must(t, j.Do(t))
	if err := j.Retry().Do(t); !errors.Is(err, commit.ErrAlreadyWhole) {
		t.Errorf("the retry gave %v", err)
	}
	for _, name := range storetest.Names(t, j.FS, j.Output) {
		must(t, os.Remove(j.Output.Join(name).Name))
	}
	wantReason(t, j.Retry().Do(t), failure.OutputExists)
	storetest.Write(t, j.FS, j.Output, map[string]string{"part-00000": "someone else's"})
	must(t, os.Chtimes(j.Output.Join("part-00000").Name, time.Time{}, time.Now().Add(time.Minute)))
	wantReason(t, j.Retry().Do(t), failure.OutputExists)
}

func TestScriptReplacesWhatItsEarlierAttemptPublished(t *testing.T) {
	j := newJob(t)
	j.Run = "nightly.script.1.aaaa"
	must(t, j.Do(t))
	wantReason(t, j.Rival("nightly.script.1.bbbb", "").Do(t), failure.OutputExists)
	next := j.Retry().Rival("nightly.script.2.cccc", "")
	must(t, next.Do(t))
	j.WantOnly(t, next.Whole())
}

func TestOutputExistsSaysWhatIsThere(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"it is an empty folder":                          {},
		"it has no _SUCCESS, so it may be incomplete":    {"part": "x"},
		"complete by its _SUCCESS, and bears no run's":   {"part": "x", "_SUCCESS": ""},
		`it is complete, and the run "a b" wrote it`:     {"_lifeboat.v1.a+b": "", "_SUCCESS": ""},
		`the run "old" wrote it, and it has no _SUCCESS`: {"_lifeboat.v1.old": ""},
	} {
		j := newJob(t)
		must(t, j.FS.Mkdir(t.Context(), j.Output))
		storetest.Write(t, j.FS, j.Output, files)
		if err := j.Do(t); failure.ReasonOf(err) != failure.OutputExists || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOutputNameWithALineEndIsRefused(t *testing.T) {
	for _, name := range []string{"out\n", "out\r", "day\r/out"} {
		j := newJob(t)
		j.Output = j.Output.Dir().Join(name)
		wantReason(t, j.Do(t), failure.InvalidJob)
	}
}

func TestUnstagedSuccessIsWholeWhateverFails(t *testing.T) {
	j := newJob(t)
	j.Properties = map[string]string{settings.StagingProperty: "false"}
	committest.Sweep(t, j, committest.Faults, func(committest.Job) {}, func(j committest.Job, _ faulty.Fault, err error) {
		got := storetest.Tree(t, j.FS, j.Output)
		if _, marked := got["_SUCCESS"]; (err == nil || marked) && !maps.Equal(got, j.Whole()) {
			t.Errorf("the output is not whole: %q", got)
		}
	})
}
