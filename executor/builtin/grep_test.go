package builtin

import (
	"os"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestGrep(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("in", []byte("id=b id=\xff id=c\nid=c id=a other\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	parts, err := runIn(t, conf.Reducers, "3", "grep", "in", "out", `id=(\S)`, "1")
	if want := "2\tc\n1\ta\n1\tb\n1\t\ufffd\n"; err != nil || len(parts) != 1 || string(parts[0]) != want {
		t.Errorf("got %q, %v", parts, err)
	}
	for _, pattern := range [][]string{{"id", "1"}, {"(id)", "one"}, {"(id)|other", "1"}, {}} {
		if _, err := runIn(t, conf.Reducers, "1", "grep", append([]string{"in", "failed"}, pattern...)...); failure.ReasonOf(err) != failure.InvalidJob {
			t.Errorf("%q: got %v", pattern, err)
		}
	}
}
