package harness

import (
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

const (
	barInterval  = 200 * time.Millisecond
	lineInterval = 5 * time.Second
)

// showProgress draws bars on a terminal and logs lines elsewhere, until stop.
func (h *harness) showProgress() (stop func()) {
	var meter render.Meter
	var logged [2]report.Phase
	interval, show := lineInterval, func(job report.Job, running bool) {
		if phases := [2]report.Phase{job.Maps, job.Reduces}; running && phases != logged {
			logged = phases
			h.Log.Info(meter.Line(job, time.Now()))
		}
	}
	if h.console.Width() > 0 {
		interval, show = barInterval, func(job report.Job, running bool) {
			status := ""
			if width := h.console.Width(); running && width > 0 {
				status = meter.Bars(job, time.Now(), width)
			}
			h.console.SetStatus(status)
		}
	}

	stopTicking := monitor.Every(interval, func() { show(h.runningJob()) })
	return func() {
		stopTicking()
		h.console.SetStatus("")
	}
}

// runningJob returns the first running job without the parts that are costly
// to copy.
func (h *harness) runningJob() (job report.Job, ok bool) {
	h.Monitor.Update(func(r *report.Report) {
		for _, job = range r.Jobs {
			if ok = job.Outcome == report.Running; ok {
				break
			}
		}
		job.Tasks, job.Counters = nil, nil
	})
	return job, ok
}
