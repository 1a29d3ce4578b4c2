package render

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

//go:embed page.html
var pageSource string

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"bytes": Bytes, "duration": Duration, "grouped": grouped,
		"percent": func(share float64) string { return fmt.Sprintf("%.3f%%", share*100) },
	}).Parse(pageSource))
})

// maxFailedTries is how many failures a page quotes for one job.
const maxFailedTries = 20

type pageView struct {
	report.Report
	Took time.Duration
	// BusyCPUs is the average number in use, or 0 when it is not known.
	BusyCPUs float64
	Jobs     []jobView
}

type jobView struct {
	report.Job
	Took   time.Duration
	Rate   int64 // input bytes a second
	Phases []phaseView
	Ticks  []time.Duration
	Skew   *skewView
	Failed []report.Task
	Groups []counterGroup
}

// Page writes r, as it stands at now, as one HTML page that loads nothing and
// runs no script.
func Page(w io.Writer, r report.Report, now time.Time) error {
	r = r.Rewrite(report.Printable)
	end := cmp.Or(r.Finished, now)
	page := pageView{Report: r, Took: end.Sub(r.Started)}
	if page.Took > 0 {
		page.BusyCPUs = r.CPUSeconds / page.Took.Seconds()
	}
	cpusFull := r.CPUs > 0 && page.BusyCPUs >= saturated*float64(r.CPUs)
	for _, job := range r.Jobs {
		page.Jobs = append(page.Jobs, viewJob(job, cmp.Or(job.Finished, end), cpusFull))
	}
	return pageTemplate().Execute(w, page)
}

func viewJob(job report.Job, end time.Time, cpusFull bool) jobView {
	view := jobView{Job: job, Took: max(end.Sub(job.Started), time.Microsecond), Groups: inOrder(job.Counters), Skew: viewSkew(job.Tasks)}
	if job.Outcome == report.Succeeded && !job.Reused {
		view.Rate = int64(float64(job.InputBytes) / view.Took.Seconds())
	}
	for i := range 5 {
		view.Ticks = append(view.Ticks, view.Took*time.Duration(i)/4)
	}
	for _, phase := range []phaseView{{Kind: report.Map, Phase: job.Maps}, {Kind: report.Reduce, Phase: job.Reduces}} {
		if phase.Tasks > 0 {
			phase.measure(job, view.Took)
			phase.advise(cpusFull)
			view.Phases = append(view.Phases, phase)
		}
	}
	view.Failed = slices.DeleteFunc(slices.Clone(job.Tasks), func(task report.Task) bool { return task.Error == "" })
	view.Failed = view.Failed[:min(len(view.Failed), maxFailedTries)]
	return view
}
