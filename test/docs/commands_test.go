// Package docs holds the manual to its word.
package docs

import (
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/manual"
)

func TestCommandsWork(t *testing.T) {
	manual.RunAll(t, manual.Plain, func(*testing.T) []string { return nil })
}
