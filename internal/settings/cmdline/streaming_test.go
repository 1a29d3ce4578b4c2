package cmdline

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestParseStreaming(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("map.py", nil, 0o644); err != nil {
		t.Fatal(err)
	}
	got, err := ParseStreaming([]string{
		"-input", "a,{b,c}", "d", "--input", "e", "-output", "out", "-mapper", "./map.py -v", "-mapper", "cat", "-lazyOutput",
		"-reducer", `"uniq -c"`, "-combiner", `"a" "b"`, "-file", "map.py", "-cmdenv", "A=1,2", "-numReduceTasks", "2",
	})
	want := &Streaming{
		Input: []string{"a", "{b,c}", "d", "e"}, Output: "out", Mapper: "map.py -v", Reducer: "uniq -c", Combiner: `"a" "b"`,
		Files: []string{"map.py"}, CmdEnv: []string{"A=1,2"}, NumReduceTasks: "2", LazyOutput: true, Repeated: []string{"-mapper"},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

func TestStreamingMistakes(t *testing.T) {
	for line, want := range map[string]string{
		"-input a":                              "-output",
		"-input a -output":                      "-output needs a value",
		"-input -output b":                      "-input needs a value",
		"-input a -Dmy.password=hidden":         "-Dmy.password must come before",
		"-input a -output b -maper cat":         "-maper is not a streaming option",
		"-input a -output b -mapper python x.y": `unexpected "x.y"`,
	} {
		_, err := ParseStreaming(strings.Fields(line))
		if failure.ReasonOf(err) != failure.InvalidJob || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}
