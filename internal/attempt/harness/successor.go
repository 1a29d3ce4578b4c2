package harness

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// wordWithin is how long a pod that must stop waits to hear whether another follows.
const wordWithin = 10 * time.Second

// hear passes on what a poll says about a successor, if explainStop is waiting for
// it. An earlier word may be out of date by the time that a signal comes.
func (h *harness) hear(poll *http.Request) {
	if query := poll.URL.Query(); query.Has(report.SuccessorQuery) {
		select {
		case h.word <- query.Get(report.SuccessorQuery):
		default:
		}
	}
}

// explainStop adds attempt.ErrSuccessorFollows to stopped if the operator says so.
// Only a pod with an application to hand on waits for the word.
func (h *harness) explainStop(stopped error) error {
	adoptable := slices.ContainsFunc(h.Monitor.Snapshot().Jobs, func(job report.Job) bool { return job.Adoptable })
	if !adoptable || h.ResourceID == "" || h.ProgressAddress == "" {
		return stopped
	}
	select {
	case word := <-h.word:
		if word == h.ResourceID {
			return fmt.Errorf("%w, and %w", stopped, attempt.ErrSuccessorFollows)
		}
	case <-time.After(wordWithin):
	}
	return stopped
}
