//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/report"
)

// The first attempt fails after its first job. The second must redo that job, and
// then be refused the output that it has written itself.
func TestRepeatableScript(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withData()
	s.put("in", strings.NewReader("first\n"))
	s.apply(`
apiVersion: v1
kind: ConfigMap
metadata: {name: nightly}
data:
  count.sh: |
    #!/bin/sh
    uniq -c
  nightly.sh: |
    #!/bin/bash
    set -eu
    count() { mapred streaming -D "mapreduce.job.name=$1" -files count.sh -input hdfs://down/in -output "hdfs://down/$1" -mapper cat -reducer count.sh; }
    count out
    if grep -q first /data/in; then printf 'b\nb\n' >/data/in; exit 7; fi
    count out && exit 8
    count last
    hadoop fs -getmerge hdfs://down/out report.tsv
    read -r count word <report.tsv
    echo "$count $word" >"/data/$1"
`)
	s.submit("nightly", `
  script: {command: [./nightly.sh, report], repeatable: true}
  files: [{configMapRef: {name: nightly}}]
  hadoop: {pathMappings: [{from: "hdfs://down/", to: "file:///data/"}]}
  pod: {%s}`, mountData)
	status := s.succeeds("nightly").Status

	if got := s.read("report"); got != "2 b\n" {
		t.Errorf("the script wrote %q", got)
	}
	if status.Attempt != 2 || status.LastFailure == nil || !strings.Contains(status.LastFailure.Message, "exit status 7") ||
		status.JobName != "last" || status.JobsFinished != 3 || status.Counters[report.FrameworkGroup][report.MapInputRecords] != 2 {
		t.Errorf("the status is %+v", status)
	}
}
