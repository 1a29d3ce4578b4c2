package preflight

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

func TestOnlyADiskThatLooksTooSmallGetsAWarning(t *testing.T) {
	dir := t.TempDir()
	output := storage.Path{Scheme: "file", Name: filepath.Join(dir, "not/yet/made")}
	warnings, err := Plan{Scratch: dir, ScratchBytes: 1, Output: output, InputBytes: 1 << 62}.CheckSpace()
	if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], output.Name) || !strings.Contains(warnings[0], "4.0 EiB") {
		t.Errorf("got %q, %v", warnings, err)
	}
}
