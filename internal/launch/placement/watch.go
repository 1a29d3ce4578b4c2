package placement

import (
	"context"
	"fmt"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
)

// pollInterval is how often Hadoop's own client asks about a job.
const pollInterval = time.Second

// A watch asks YARN how it is, and keeps the account of its downtime.
type watch struct {
	yarn    client
	monitor *monitor.Monitor
	address string
	outage  outage
	// followed is the application to look at, if that is not the job's own.
	followed string
	// asked is when the latest look began, and reached whether it was answered.
	asked   time.Time
	reached bool
	// trouble is what the latest look found wrong.
	trouble string
	// shown is what the report says that the job waits for.
	shown report.Cause
}

// look asks once. It returns what keeps YARN from running jobs, if anything. An
// error, such as a refused login, is not an outage.
func (w *watch) look(ctx context.Context) (seen view, trouble string, err error) {
	w.asked = time.Now()
	bounded, cancel := context.WithTimeout(ctx, w.outage.patience(w.asked))
	defer cancel()
	seen, err = w.yarn.look(bounded, w.followed)
	wasSilent := w.trouble != "" && !w.reached
	w.reached = err == nil

	const inactive = "no active ResourceManager at %s: %v"
	switch {
	case ctx.Err() != nil:
		return view{}, "", context.Cause(ctx)
	case err == nil && seen.LiveNodes == 0:
		return seen, fmt.Sprintf("the ResourceManager at %s has no live node", w.address), nil
	case err == nil:
		return seen, "", nil
	case bounded.Err() != nil && wasSilent:
		// The last look of an outage is cut short, and knows less than the one before.
		return view{}, w.trouble, nil
	case bounded.Err() != nil:
		return view{}, fmt.Sprintf(inactive, w.address, "no answer"), nil
	case failure.ReasonOf(err) == failure.YARNUnavailable:
		return view{}, fmt.Sprintf(inactive, w.address, err), nil
	}
	return view{}, "", fmt.Errorf("ask the ResourceManager at %s: %w", w.address, err)
}

// record enters the verdict on the latest look. It returns a *downError once
// YARN has been down for too long.
func (w *watch) record(trouble string) error {
	if trouble == "" {
		if w.trouble != "" {
			w.monitor.Log.Info("YARN is well again")
		}
		w.outage.well(time.Now())
		w.trouble = ""
		return nil
	}
	if w.trouble == "" {
		w.monitor.Log.Warn(fmt.Sprintf("waiting up to %s for YARN: %s", (w.outage.limit - w.outage.total).Round(time.Second), trouble))
	}
	w.trouble = trouble
	w.showWait(failure.YARNUnavailable, trouble)
	w.outage.down(w.asked, time.Now())
	if w.outage.expired() {
		return &downError{kind: failure.YARNUnavailable, cause: fmt.Sprintf("YARN was down for %s: %s", w.outage.total.Round(time.Second), trouble)}
	}
	return nil
}

func (w *watch) showWait(reason failure.Reason, message string) {
	// record logs the start of an outage of YARN itself.
	if reason != w.shown.Reason && reason != failure.YARNUnavailable {
		w.monitor.Log.Warn("waiting: " + message)
	}
	w.shown = report.Cause{Reason: reason, Message: message}
	w.monitor.Waiting(new(w.shown))
}

func (w *watch) stopWaiting() {
	if w.shown.Reason != "" {
		w.shown = report.Cause{}
		w.monitor.Waiting(nil)
	}
}
