#!/bin/bash
set -euo pipefail
cat >luigi.cfg <<END
[hadoop]
streaming_jar=$(echo "$HADOOP_HOME"/share/hadoop/tools/lib/hadoop-streaming*.jar)
python_executable=$PYTHON
[retcode]
missing_data=1
task_failed=1
scheduling_error=1
END
PYTHONPATH=. "$PYTHON" -m luigi --module pipeline CountAgain --local-scheduler --log-level INFO
hadoop fs -cat "$WORK/again/part-*"
