package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPageIsCurrent(t *testing.T) {
	want, err := page()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../docs/crd.md")
	if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
		t.Errorf("run `make generate`: %v\n%s", err, diff)
	}
}
