package report

import (
	"strings"
	"unicode"
)

// Printable replaces what a terminal would obey, or what would reorder the
// text around it, with U+FFFD. Tabs and line ends stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// Clip cuts the middle out of a text longer than maxBytes, since an error
// names its task at the start and its cause at the end.
func Clip(text string, maxBytes int) string {
	const gap = " ... "
	if len(text) <= maxBytes {
		return text
	}
	keep := max(maxBytes-len(gap), 0) / 2
	return strings.ToValidUTF8(text[:keep]+gap+text[len(text)-keep:], "")
}

// Rewrite returns a copy of r, sharing nothing with it, in which change has
// been applied to all text that may have come from a job.
func (r Report) Rewrite(change func(string) string) Report {
	cause := func(c *Cause) *Cause {
		if c == nil {
			return nil
		}
		return &Cause{c.Reason, change(c.Message)}
	}
	r.Failure, r.Waiting = cause(r.Failure), cause(r.Waiting)
	r.Standby, r.Notes = change(r.Standby), each(r.Notes, change)
	r.Jobs = each(r.Jobs, func(job Job) Job {
		for _, text := range []*string{&job.Name, &job.Fallback, &job.ApplicationID, &job.TrackingURL, &job.Diagnostics, &job.Output} {
			*text = change(*text)
		}
		job.Failure = cause(job.Failure)
		job.Tasks = each(job.Tasks, func(task Task) Task {
			task.Input, task.Error = change(task.Input), change(task.Error)
			return task
		})
		counters := Counters{}
		for group, values := range job.Counters {
			for name, n := range values {
				counters.Add(change(group), change(name), n)
			}
		}
		job.Counters = counters
		return job
	})
	return r
}

func each[T any](items []T, change func(T) T) []T {
	var changed []T
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}
