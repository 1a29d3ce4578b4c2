#!/bin/bash
exec "$PYTHON" often.py -r hadoop --no-conf --python-bin "$PYTHON" --no-bootstrap-mrjob --hadoop-tmp-dir "$WORK" --cleanup NONE \
	--cmdenv "GATE=$GATE" "$@" "$INPUT"
