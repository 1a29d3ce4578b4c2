package history

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings/settingstest"
)

func TestALongLogKeepsItsEndsAndIsCutBetweenLines(t *testing.T) {
	var log transcript
	written := 0
	for i := range 300_000 {
		n, _ := fmt.Fprintf(&log, "line %d of many\n", i)
		written += n
	}
	text := log.all()
	gap := regexp.MustCompile(`many\n(\[(\d+) bytes are left out\]\n)line`).FindStringSubmatch(text)
	if gap == nil || gap[2] != fmt.Sprint(written-len(text)+len(gap[1])) || len(text) > headBytes+2*tailBytes ||
		!strings.HasPrefix(text, "line 0 ") || !strings.HasSuffix(text, "line 299999 of many\n") {
		t.Errorf("%d of %d bytes are kept, around %q", len(text), written, gap)
	}
	fmt.Fprint(&log, "half a sec")
	if got := log.wholeLines(); !strings.HasSuffix(got, "many\n") {
		t.Errorf("a save in mid-run ends with %q", got[len(got)-20:])
	}
}

func TestReadFindsAnAttemptOfAnEarlierRun(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"old/attempt-1.log": "first\x1b[2J", "old/attempt-2.log": "stale", "new/attempt-2.log": "second", "stray": ""} {
		file := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for attempt, want := range map[int]string{1: "first", 2: "second", 3: ""} {
		var got strings.Builder
		err := Read(t.Context(), settingstest.Read(t, conf.New()), folder, "new", attempt, &got)
		if !strings.HasPrefix(got.String(), want) || strings.Contains(got.String(), "\x1b") || (want == "") != (failure.ReasonOf(err) == failure.InputMissing) {
			t.Errorf("attempt %d: got %q, %v", attempt, &got, err)
		}
	}
}
