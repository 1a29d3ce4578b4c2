//go:build !linux

package scratch

import "os"

func setDirect(*os.File, bool) bool { return false }
