#!/bin/sh
awk -F '\t' '
	NR > 1 && $1 != word { print word "\t" sum; sum = 0 }
	{ word = $1; sum += $2 }
	END { if (NR) print word "\t" sum }'
