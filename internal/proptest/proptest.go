// Package proptest runs a package's tests so that its property tests repeat.
package proptest

import (
	"flag"
	"testing"

	"go.uber.org/goleak"
)

// Main is a TestMain for tests that import rapid. It fixes the seed, and fails if
// the tests leave a goroutine running.
func Main(m *testing.M) {
	// -rapid.seed on the command line, parsed later, replaces this seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}
