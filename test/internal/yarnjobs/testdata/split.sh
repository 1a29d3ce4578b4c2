#!/bin/sh
# Words.Split, for Streaming.
order=
if [ -n "$CONTAINER_ID" ]; then
	echo >>"$GATE.reached"
	until [ -e "$GATE" ]; do sleep 0.2; done
	order=$(cat "$GATE")
fi
if [ "$order" = fail ]; then exit 7; fi
{ echo "$order"; cat; } | awk '{ for (i = 1; i <= NF; i++) print $i "\t1" }'
