package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
)

// Encode returns r as one line of JSON.
func Encode(r Report) []byte {
	// JSON has no NaN, which is what the progress through nothing comes to.
	r.Jobs = each(r.Jobs, func(job Job) Job {
		for _, p := range []*Phase{&job.Maps, &job.Reduces} {
			if !(p.Progress >= 0) {
				p.Progress = 0
			}
			p.clamp()
		}
		return job
	})
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r) // Only a time beyond the year 9999 could fail now.
	return out.Bytes()
}

// Compact encodes r without its tasks and each job's own failure in at most
// maxBytes, which must be 512 or more. It gives up the least telling details first
// and the verdict never. Truncated says whether anything else is missing.
func Compact(r Report, maxBytes int) []byte {
	r.Jobs = each(r.Jobs, func(job Job) Job { job.Tasks, job.Failure = nil, nil; return job })
	r = r.Rewrite(Printable)
	r.Truncated = false
	data := Encode(r)
	r.Truncated = true
	for _, cut := range []func(*Report) bool{
		clipText(maxBytes / 3),
		dropEarlierCounters,
		dropNotes(3),
		dropEarlierJobs,
		dropCounters(FrameworkGroup),
		dropNotes(0),
		clipText(maxBytes / 6),
		dropCounters(""),
		clipText(maxBytes / 16),
		func(r *Report) bool { r.Jobs, r.Waiting, r.Run = nil, nil, ""; return false },
	} {
		for more := true; more && len(data) > maxBytes; {
			more = cut(&r)
			data = Encode(r)
		}
	}
	return data
}

// Each cut below reports whether calling it again would cut more.

func clipText(maxBytes int) func(*Report) bool {
	return func(r *Report) bool {
		*r = r.Rewrite(func(text string) string { return Clip(text, maxBytes) })
		return false
	}
}

func dropEarlierCounters(r *Report) bool {
	for i := range len(r.Jobs) - 1 {
		r.Jobs[i].Counters = nil
	}
	return false
}

func dropNotes(keep int) func(*Report) bool {
	return func(r *Report) bool {
		r.Notes = r.Notes[:min(keep, len(r.Notes))]
		return false
	}
}

// dropEarlierJobs drops the older half. A fallback lasts for the rest of the
// run, so its reason passes to the first job that stays.
func dropEarlierJobs(r *Report) bool {
	half := len(r.Jobs) / 2
	for _, job := range r.Jobs[:half] {
		r.Jobs[half].Fallback = cmp.Or(r.Jobs[half].Fallback, job.Fallback)
		r.Jobs[half].FallbackKind = cmp.Or(r.Jobs[half].FallbackKind, job.FallbackKind)
	}
	r.Jobs, r.DroppedJobs = r.Jobs[half:], r.DroppedJobs+half
	return len(r.Jobs) > 1
}

// dropCounters halves the largest group, other than spared, of the last job.
func dropCounters(spared string) func(*Report) bool {
	return func(r *Report) bool {
		if len(r.Jobs) == 0 {
			return false
		}
		counters := r.Jobs[len(r.Jobs)-1].Counters
		groups := slices.DeleteFunc(slices.Sorted(maps.Keys(counters)), func(group string) bool { return group == spared })
		if len(groups) == 0 {
			return false
		}
		group := slices.MaxFunc(groups, func(a, b string) int { return len(counters[a]) - len(counters[b]) })
		names := slices.Sorted(maps.Keys(counters[group]))
		for _, name := range names[len(names)/2:] {
			delete(counters[group], name)
		}
		if len(names) <= 1 {
			delete(counters, group)
		}
		return true
	}
}
