package commit_test

import (
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit/committest"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

const offer = "digest-application_1_0001"

// offered returns an attempt whose application has written a part.
func offered(t *testing.T) (committest.Job, *commit.Staging) {
	t.Helper()
	j := newJob(t)
	j.Resource, j.Attempt, j.Options.HadoopTasks = "uid", 1, true
	staging, err := j.Begin(t)
	must(t, err)
	must(t, staging.Offer(t.Context(), offer))
	storetest.Write(t, j.FS, staging.Dir(), map[string]string{"part": "x"})
	return j, staging
}

var adoptedOutput = map[string]string{"part": "x", "_SUCCESS": "", "_lifeboat.v1.run": ""}

// adopt calls meanwhile between its look at the token and its rename.
func adopt(t *testing.T, j committest.Job, meanwhile func()) (*commit.Staging, error) {
	return commit.Adopt(t.Context(), j.FS, j.Settings(t), j.Output, nil, j.Options, func(got string) (bool, error) {
		meanwhile()
		return got == offer, nil
	})
}

func TestOnlyTheLastAdopterHasASay(t *testing.T) {
	j, first := offered(t)
	second, err := adopt(t, j.Retry(), func() {})
	must(t, err)
	third, err := adopt(t, j.Retry().Retry(), func() {})
	must(t, err)
	if third.Dir() != first.Dir() {
		t.Fatalf("the folder moved from %s to %s", first.Dir(), third.Dir())
	}
	wantReason(t, first.Withdraw(t.Context()), failure.Fenced)
	must(t, first.Abort(t.Context()))
	wantReason(t, second.Offer(t.Context(), offer), failure.Fenced)
	wantReason(t, second.Publish(t.Context()), failure.Fenced)

	// The folder's name says attempt 1, so only its token can stop a late attempt 2.
	_, err = adopt(t, j.Retry(), func() {})
	wantReason(t, err, failure.Fenced)
	_, err = j.Retry().Begin(t)
	wantReason(t, err, failure.Fenced)

	must(t, third.Publish(t.Context()))
	j.WantOnly(t, adoptedOutput)
}

func TestHolderThatWithdrawsFirstKeepsItsStaging(t *testing.T) {
	j, holder := offered(t)
	for range 2 { // First during the adoption, and then before it.
		if late, err := adopt(t, j.Retry(), func() { must(t, holder.Withdraw(t.Context())) }); late != nil || err != nil {
			t.Fatalf("adopted %v, %v", late, err)
		}
	}
	must(t, holder.Publish(t.Context()))
	j.WantOnly(t, adoptedOutput)
}

func TestBequeathedStagingIsAdoptedOrFenced(t *testing.T) {
	j, holder := offered(t)
	holder.Bequeath()
	must(t, holder.Abort(t.Context()))
	edited := j.Retry().Rival("edited", "")
	if other, err := adopt(t, edited, func() { t.Error("another run was shown the offer") }); other != nil || err != nil {
		t.Fatalf("adopted %v, %v", other, err)
	}
	if names := storetest.Names(t, j.FS, holder.Dir()); len(names) != 1 {
		t.Fatalf("the staging holds %q", names)
	}
	must(t, edited.Do(t))
	j.WantOnly(t, edited.Whole())
}
