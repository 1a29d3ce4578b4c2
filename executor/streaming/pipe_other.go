//go:build !linux

package streaming

import "os"

// enlarge does nothing: only Linux lets a program choose a pipe's size.
func enlarge(*os.File) {}
