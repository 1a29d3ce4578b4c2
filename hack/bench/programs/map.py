"""Writes each word with a count of 1."""

import sys

for line in sys.stdin:
    for word in line.split():
        print(word + "\t1")
