package harness

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/render"
)

// maxTerminationBytes is all that the kubelet keeps of a termination message.
const maxTerminationBytes = 4096

// checkReportFile finds a bad --report before the work rather than after it.
func (h *harness) checkReportFile() error {
	if h.ReportFile == "" {
		return nil
	}
	file, err := os.OpenFile(h.ReportFile, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		h.ReportFile = ""
		return failure.New(failure.InvalidJob, "cannot write the report: %w", err)
	}
	return file.Close()
}

// writeFiles only warns when it fails, because the job's output stands.
func (h *harness) writeFiles(r report.Report) {
	var err error
	if h.TerminationFile != "" {
		err = os.WriteFile(h.TerminationFile, report.Compact(r, maxTerminationBytes), 0o666)
	}
	if h.ReportFile != "" {
		err = errors.Join(err, writeReport(h.ReportFile, r))
	}
	if err != nil {
		h.Log.Warn("Cannot write the report: " + err.Error())
	}
}

func writeReport(name string, r report.Report) error {
	if ending := strings.ToLower(filepath.Ext(name)); ending != ".html" && ending != ".htm" {
		return os.WriteFile(name, report.Encode(r), 0o666)
	}
	var page bytes.Buffer
	if err := render.Page(&page, r, r.Finished); err != nil {
		return err
	}
	return os.WriteFile(name, page.Bytes(), 0o666)
}
