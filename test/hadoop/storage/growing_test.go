//go:build hadoop

package storage

import (
	"io"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

func TestHDFSFileThatIsStillBeingWritten(t *testing.T) {
	h := cluster(t)
	store, dir := open(t, h.Site)
	storetest.Write(t, store, dir, map[string]string{"log": "first\nsecond\nthi"})
	copyTo := func(out string) lifeboat.Result {
		return lifeboat.Run(t, command(t, h.Site, "streaming", "-D", "mapreduce.map.failures.maxpercent=100", "-D", "mapreduce.job.maps=1",
			"-input", dir.Join("log").Name, "-output", dir.Join(out).Name, "-mapper", "cat", "-reducer", "NONE"))
	}
	if result := copyTo("closed"); result.ExitCode != 0 || strings.Contains(result.Stderr, "WARN") {
		t.Errorf("a closed file may lack its last line end, but gave:\n%s", result.Stderr)
	}

	writer, err := superuser(t, h).Append(dir.Join("log").Name)
	must(t, err)
	defer writer.Close()
	write := func(text string) {
		_, err := io.WriteString(writer, text)
		must(t, err)
		must(t, writer.Flush())
	}
	write("r")
	if result := copyTo("cut"); result.ExitCode != 1 || !strings.Contains(result.Stderr, "InputChanged") {
		t.Errorf("half a line gave exit code %d:\n%s", result.ExitCode, result.Stderr)
	}
	write("d\n")
	result := copyTo("whole")
	if result.ExitCode != 0 || !strings.Contains(result.Stderr, "still being written") {
		t.Fatalf("whole lines gave exit code %d:\n%s", result.ExitCode, result.Stderr)
	}
	if got := storetest.Read(t, store, dir.Join("whole", "part-00000")); got != "first\t\nsecond\t\nthird\t\n" {
		t.Errorf("the output is %q", got)
	}
}
