package harness

import (
	"context"
	"log/slog"

	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// A Voice tells of an attempt in place of Lifeboat's own log, bars and summary.
type Voice struct {
	// NewLog returns the attempt's log, which must apply redact to all its text.
	NewLog func(console *render.Console, redact func(string) string) *slog.Logger
	// Show is given the report several times a second, and last the final one.
	// Calls do not overlap.
	Show func(report.Report)
}

// RunAs is Run in another voice. It leaves the last words and the exit code to its caller.
func RunAs(voice Voice, c *conf.Conf, badOption error, work func(context.Context, *attempt.Attempt) error) (final report.Report, err error) {
	h := newHarness(c)
	final, _, err = h.run(c, voice.NewLog(h.console, h.redact), badOption, work, func() (stop func()) {
		return monitor.Every(barInterval, func() { voice.Show(h.snapshot()) })
	})
	voice.Show(final)
	h.stopHistory()
	return final, err
}
