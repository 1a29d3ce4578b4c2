"""Adds up the counts of each word."""

import sys

current: str = ""
total: int = 0
for line in sys.stdin:
    word, count = line.rstrip("\n").split("\t")
    if word != current:
        if total:
            print(f"{current}\t{total}")
        current, total = word, 0
    total += int(count)
if total:
    print(f"{current}\t{total}")
