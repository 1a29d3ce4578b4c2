//go:build !linux

package servers

import "errors"

// Isolate needs network namespaces, which only Linux has.
func Isolate() error { return errors.New("the YARN tests need Linux") }
