package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// Bounds on what Decode returns. They are above anything that Compact writes
// for an operator, and below what a status can hold.
const (
	maxDecodedText   = 4096
	maxDecodedReason = 64
	maxDecodedTasks  = 1<<31 - 1
)

// Decode reads a report that anyone may have written; the caller bounds its
// size. In the result all text is printable and at most 4 KiB long, reasons are
// valid in a condition, and numbers are in range.
func Decode(data []byte) (Report, error) {
	var r Report
	if err := json.Unmarshal(data, &r); err != nil {
		return Report{}, fmt.Errorf("not a report: %w", err)
	}
	if r.Version != Version {
		return Report{}, fmt.Errorf("the report has version %d, and this build reads version %d", r.Version, Version)
	}
	if !r.Outcome.known() {
		return Report{}, fmt.Errorf("the report has the unknown outcome %.40q", r.Outcome)
	}
	tidy := func(text string) string { return Clip(Printable(text), maxDecodedText) }
	r = r.Rewrite(tidy)
	r.Run, r.DroppedJobs = tidy(r.Run), min(max(r.DroppedJobs, 0), maxDecodedTasks)
	for _, cause := range []*Cause{r.Failure, r.Waiting} {
		if cause != nil && !isWord(string(cause.Reason)) {
			cause.Reason = failure.Unknown
		}
	}
	for i := range r.Jobs {
		job := &r.Jobs[i]
		if !job.Outcome.known() {
			job.Outcome = r.Outcome
		}
		if job.Engine != GoEngine && job.Engine != JavaRunner && job.Engine != YARN {
			job.Engine = ""
		}
		if !isWord(string(job.FallbackKind)) {
			job.FallbackKind = ""
		}
		job.InputBytes, job.MemoryBytes = max(job.InputBytes, 0), max(job.MemoryBytes, 0)
		job.Maps.clamp()
		job.Reduces.clamp()
	}
	return r, nil
}

func (o Outcome) known() bool { return o == Running || o == Succeeded || o == Failed }

func (p *Phase) clamp() {
	p.Tasks = min(max(p.Tasks, 0), maxDecodedTasks)
	p.Done = min(max(p.Done, 0), p.Tasks)
	p.Workers = min(max(p.Workers, 0), maxDecodedTasks)
	p.Progress = min(max(p.Progress, 0), 1)
}

func isWord(text string) bool {
	return text != "" && len(text) <= maxDecodedReason && !strings.ContainsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}
