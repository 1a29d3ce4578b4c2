package streaming

import (
	"bytes"

	"github.com/lifeboat-mr/lifeboat/internal/attempt/preflight"
)

// A command that meets a full disk has not failed by its own fault, so its task must
// not be dropped under failures.maxpercent, nor its records skipped as bad.
const (
	// Below fullDisk bytes, a disk is blamed for any failure of a command.
	fullDisk = 64 << 10
	// Below tightDisk bytes, a complaint about space counts even if the command exits
	// with 0, as a pipeline does whose sort has died and removed its temporary files.
	tightDisk = 256 << 20
)

// complainsOfSpace knows the C library's words for ENOSPC and EDQUOT.
func complainsOfSpace(line []byte) bool {
	return bytes.Contains(line, []byte("No space left on device")) || bytes.Contains(line, []byte("isk quota exceeded"))
}

// ranOutOfSpace reports whether a command that has ended met a full disk.
func (k *child) ranOutOfSpace() bool {
	complained := k.messages.complainedOfSpace
	if k.exit == nil && !complained {
		return false
	}
	free, known := preflight.FreeBytes(k.dir)
	if k.exit == nil {
		return known && free < tightDisk
	}
	return complained || known && free < fullDisk
}
