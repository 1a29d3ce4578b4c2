//go:build !linux

package streaming

import "os"

// findLeftovers sees nothing without /proc, so only output counts as work.
func findLeftovers(_, _ *os.File) leftovers { return leftovers{} }
