package controllers

import (
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestAnEditToTheTTLRetriesNothing(t *testing.T) {
	s := newScene(t, wordCount).started().change(fails(failure.InputMissing, false))
	s.edit(func(s *spec) { s.PodTTLSecondsAfterFinished = new(int32(3600)) }).is(failed, "InputMissing", 1)
	s.edit(retune).is(pending, "Starting", 2)
}
