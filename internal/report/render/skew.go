package render

import (
	"cmp"
	"slices"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// maxSkewBars is how many of the largest reducers a page draws.
const maxSkewBars = 12

// A skewView shows how evenly the finished reducers shared the records.
type skewView struct {
	Reducers int
	// Ratio is the largest reducer's records over the mean.
	Ratio   float64
	Largest []skewBar
}

type skewBar struct {
	report.Task
	Share float64 // of the largest
}

// viewSkew returns nil when there is nothing to compare.
func viewSkew(tasks []report.Task) *skewView {
	var bars []skewBar
	var total int64
	for _, task := range tasks {
		if task.Kind == report.Reduce && task.Outcome == report.Succeeded {
			bars, total = append(bars, skewBar{Task: task}), total+task.Records
		}
	}
	if len(bars) < 2 || total == 0 {
		return nil
	}
	slices.SortFunc(bars, func(a, b skewBar) int { return cmp.Or(cmp.Compare(b.Records, a.Records), a.Index-b.Index) })
	most := float64(bars[0].Records)
	for i := range bars {
		bars[i].Share = float64(bars[i].Records) / most
	}
	return &skewView{len(bars), most * float64(len(bars)) / float64(total), bars[:min(len(bars), maxSkewBars)]}
}
