package commit_test

import (
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit/committest"
	"github.com/lifeboat-mr/lifeboat/internal/storage/faulty"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

func TestHadoopsTasksFillTheFolder(t *testing.T) {
	j := newJob(t)
	j.Options.HadoopTasks = true
	staging, err := j.Begin(t)
	must(t, err)
	if _, err := j.FS.Stat(t.Context(), staging.Dir()); err == nil {
		t.Error("the folder exists, which Hadoop would refuse")
	}
	storetest.Write(t, j.FS, staging.Dir(), map[string]string{"by-key/part": "x", "_SUCCESS": "", "_temporary/1/part": "y"})
	must(t, staging.Publish(t.Context()))
	j.WantOnly(t, map[string]string{"by-key/part": "x", "_SUCCESS": "", "_lifeboat.v1.run": ""})
}

func TestFolderThatStaleTasksMadeAgainIsNotPublished(t *testing.T) {
	j := newJob(t)
	j.Options.HadoopTasks = true
	stale, err := j.Begin(t)
	must(t, err)
	successor, err := j.Retry().Begin(t)
	must(t, err)
	must(t, successor.Abort(t.Context()))
	storetest.Write(t, j.FS, stale.Dir(), map[string]string{"part-r-00001": "the last task's", "_SUCCESS": ""})
	wantReason(t, stale.Publish(t.Context()), failure.Fenced)
	j.WantOnly(t, nil)
}

func TestRetriedDriverReplacesOnlyItsOwnOutput(t *testing.T) {
	j := newJob(t)
	j.Options.Own = commit.Redo
	must(t, j.Do(t))
	wantReason(t, j.Rival("other", "").Do(t), failure.OutputExists)
	j = j.Retry()
	must(t, j.Do(t))
	j.WantOnly(t, j.Whole())

	j.Options.Own = commit.Respect
	wantReason(t, j.Do(t), failure.OutputExists)
}

func TestDriversFilesJoinTheOutput(t *testing.T) {
	const name = "_partition.lst"
	j := newJob(t)
	j.Options = commit.Options{Own: commit.Redo, HadoopTasks: true, Keep: []string{name}}
	drive := func(j committest.Job) {
		must(t, j.FS.RemoveAll(t.Context(), j.Output.Join(name)))
		storetest.Write(t, j.FS, j.Output, map[string]string{name: "cut points"})
	}
	for _, replacing := range []bool{false, true} {
		j.Output = j.Output.Join("sweep")
		prepare := func(j committest.Job) {
			if replacing {
				must(t, j.Do(t))
			}
			drive(j)
		}
		committest.Sweep(t, j, committest.Faults, prepare, func(j committest.Job, _ faulty.Fault, _ error) {
			j = j.Retry()
			drive(j)
			if err := j.Do(t); err != nil {
				t.Errorf("the retry failed: %v", err)
			}
			want := j.Whole()
			want[name] = "cut points"
			j.WantOnly(t, want)
		})
	}
}
