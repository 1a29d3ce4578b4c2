package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/compat"
)

func TestPagesAreCurrent(t *testing.T) {
	crd, err := crdPage()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"crd.md": crd, "settings.md": settingsPage(), "compatibility.md": compat.Page()} {
		got, err := os.ReadFile("../../docs/" + name)
		if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
			t.Errorf("%s is stale; run `make generate`: %v\n%s", name, err, diff)
		}
	}
}
