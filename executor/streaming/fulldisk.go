package streaming

import (
	"bytes"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/preflight"
)

// A command that meets a full disk has not failed by its own fault, so its task must
// not be dropped under failures.maxpercent, nor its records skipped as bad.
const (
	// Below fullDisk bytes, a disk is blamed for any failure of a command.
	fullDisk = 64 << 10
	// A pipeline exits with 0 even if its sort has died, but the words on stderr might
	// be data. They count below tightDisk bytes, or if they name the task's folder.
	tightDisk = 256 << 20
)

// complainsOfSpace knows the C library's words for ENOSPC and EDQUOT.
func complainsOfSpace(line []byte) bool {
	return bytes.Contains(line, []byte("No space left on device")) || bytes.Contains(line, []byte("isk quota exceeded"))
}

// ranOutOfSpace reports whether a command that has ended met a full disk.
func (k *child) ranOutOfSpace() bool {
	complained := k.messages.spaceComplaint != ""
	if k.exit == nil && !complained {
		return false
	}
	free, known := preflight.FreeBytes(k.dir)
	if k.exit == nil {
		return known && free < tightDisk || strings.Contains(k.messages.spaceComplaint, k.dir)
	}
	return complained || known && free < fullDisk
}
