#!/bin/bash
set -euo pipefail
hadoop fs -test -s "$INPUT"
if hdfs dfs -test -d "$WORK/counts"; then exit 9; fi
: >open
hadoop jar "$HADOOP_HOME"/share/hadoop/tools/lib/hadoop-streaming-*.jar -files split.sh,sum.sh -cmdenv "GATE=$PWD/open" \
	-input "$INPUT" -output "$WORK/counts" -mapper split.sh -reducer sum.sh >&2
yarn jar "$WORDS_JAR" "$GATE" "$WORK/counts" "$WORK/again" >&2
hadoop fs -getmerge "$WORK/again" report.tsv
cat report.tsv
