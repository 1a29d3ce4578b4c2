//go:build hadoop

package oracle_test

import (
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
)

func TestACommandSeesTheJobsVariablesAsOnHadoop(t *testing.T) {
	w := newTwin(t)
	w.write(t, "in put/a", []byte("x\n"))
	w.write(t, "b,c", []byte("y\n"))
	w.write(t, "words", []byte("shipped\n"))
	w.write(t, "lib.zip", jars.Entries{"inside": []byte("unpacked\n")}.Jar(t))
	// The two sides work in different folders, so the script writes its own as DIR.
	// Local mode gives the shipped copies as URIs, and YARN as plain paths.
	w.write(t, "show", []byte(`#!/bin/sh
cat >/dev/null
first=${mapreduce_job_cache_local_files%%,*}
cat "${first#file:}" "${mapreduce_job_cache_local_archives#file:}/inside"
env | grep -E '^(mapreduce_(input_fileinputformat_inputdir|output_fileoutputformat_outputdir|job_(cache_(files|archives)|user_name|queuename))|user_name|fs_defaultFS)=' |
  sed "s|${mapreduce_job_working_dir#file:}|DIR|g" | sort
echo "${mapreduce_job_submithostname:+host} ${mapreduce_job_submithostaddress:+address} ${mapreduce_cluster_local_dir:+dir}"
`))
	w.agree(t, "out", "streaming", "-files", "words#alias,show", "-archives", "lib.zip",
		"-input", "in put", "-input", "b*c", "-output", "out", "-mapper", "show", "-reducer", "NONE")
}
