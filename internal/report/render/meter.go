package render

import (
	"fmt"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// A Meter describes a running job's progress. It remembers when the current
// phase began, which the rate and the time left depend on.
type Meter struct {
	job      time.Time // when the job that it follows started
	reducing bool
	since    time.Time
	from     float64 // the phase's progress at since
}

// Line returns the progress as words, starting as Hadoop's progress line does.
func (m *Meter) Line(job report.Job, now time.Time) string {
	line := fmt.Sprintf("map %d%% reduce %d%%", percent(job.Maps), percent(job.Reduces))
	if pace := m.pace(job, now); pace != "" {
		line += " (" + pace + ")"
	}
	return line
}

// Bars returns the progress as one line of fewer than width columns.
func (m *Meter) Bars(job report.Job, now time.Time, width int) string {
	const textWidth = 66
	cells := min(max((width-textWidth)/2, 4), 30)
	bar := func(name string, phase report.Phase) string {
		full := percent(phase) * cells / 100
		return fmt.Sprintf("%s [%s%s] %3d%%  ", name, strings.Repeat("#", full), strings.Repeat("-", cells-full), percent(phase))
	}
	line := bar("map", job.Maps)
	if job.Reduces.Tasks > 0 {
		line += bar("reduce", job.Reduces)
	}
	line += m.pace(job, now)
	return line[:min(len(line), width-1)]
}

func percent(phase report.Phase) int {
	if phase.Progress > 0 {
		return int(min(phase.Progress, 1) * 100)
	}
	return 0
}

func (m *Meter) pace(job report.Job, now time.Time) string {
	if !m.job.Equal(job.Started) {
		*m = Meter{job: job.Started, since: job.Started}
	}
	if !m.reducing && job.Maps.Progress >= 1 {
		m.reducing, m.since, m.from = true, now, job.Reduces.Progress
	}
	phase, name := job.Maps, "maps"
	if m.reducing {
		phase, name = job.Reduces, "reduces"
	}
	elapsed := now.Sub(m.since).Seconds()
	if !(phase.Progress > m.from && phase.Progress < 1 && elapsed > 0) {
		return ""
	}
	speed := (phase.Progress - m.from) / elapsed
	const longest = 1000 * time.Hour // Keeps a first sliver of progress from overflowing.
	left := time.Duration(min((1-phase.Progress)/speed, longest.Seconds())+1) * time.Second
	pace := fmt.Sprintf("%s left in %s", left, name)
	if job.InputBytes > 0 {
		pace = Bytes(int64(speed*float64(job.InputBytes))) + "/s, " + pace
	}
	return pace
}
