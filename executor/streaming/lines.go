package streaming

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

var errLongLine = errors.New("line too long")

// eachLine calls yield for each line of r, which as in Hadoop ends at LF, CR or
// CRLF. A line is never nil, and is valid only during the call. At a line of more
// than maxLine bytes it returns errLongLine.
func eachLine(r io.Reader, buffer []byte, maxLine int, yield func(line []byte) error) error {
	held := 0        // bytes at the buffer's start that belong to an unfinished line
	afterCR := false // the last byte read was a CR, so an LF belongs to it
	for {
		if held > maxLine {
			return errLongLine
		}
		if held == len(buffer) {
			buffer = slices.Grow(buffer, min(held, maxLine+1-held))
			buffer = buffer[:cap(buffer)]
		}
		n, readErr := r.Read(buffer[held:])
		text, start, from := buffer[:held+n], 0, held
		if afterCR && n > 0 && text[0] == '\n' {
			start, from = 1, 1
		}
		afterCR = n == 0 && afterCR || n > 0 && text[len(text)-1] == '\r'

		// Most output has no CR, so one search for it serves many lines.
		for nextCR, nextLF := -1, -1; ; from = start {
			if nextCR < from {
				nextCR = indexFrom(text, from, '\r')
			}
			if nextLF < from {
				nextLF = indexFrom(text, from, '\n')
			}
			end := min(nextCR, nextLF)
			if end == len(text) {
				break
			}
			if err := yield(text[start:end]); err != nil {
				return err
			}
			if start = end + 1; start == nextLF && start < len(text) {
				start++
			}
		}
		if held = len(text) - start; start > 0 {
			copy(buffer, text[start:])
		}
		switch {
		case readErr == io.EOF && held > 0:
			return yield(buffer[:held])
		case readErr == io.EOF:
			return nil
		case readErr != nil:
			return readErr
		}
	}
}

// indexFrom returns the place of the next b, or the length of text.
func indexFrom(text []byte, from int, b byte) int {
	if at := bytes.IndexByte(text[from:], b); at >= 0 {
		return from + at
	}
	return len(text)
}
