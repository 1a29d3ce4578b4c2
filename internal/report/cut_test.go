package report

import (
	"bytes"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestAReportCutAnywhereKeepsWhatIsWhole(t *testing.T) {
	cause := Cause{Reason: failure.InputMissing, Message: `no "input"`}
	data := bytes.TrimSpace(Encode(Report{Version: Version, Outcome: Failed, Failure: &cause, Run: "r", Notes: []string{"a note"}}))
	verdictEnds, runEnds := bytes.Index(data, []byte(`,"run"`)), bytes.Index(data, []byte(`,"notes"`))
	for size := range len(data) + 1 {
		r, err := DecodeStart(data[:size])
		if size >= verdictEnds && (err != nil || *r.Failure != cause) {
			t.Fatalf("%s gives %+v, %v", data[:size], r, err)
		}
		if err == nil && (r.WorkBegun != (size < runEnds) || r.Truncated != (size < len(data))) {
			t.Errorf("%s gives %+v", data[:size], r)
		}
	}
}
