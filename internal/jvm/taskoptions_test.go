package jvm

import (
	"slices"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func TestTaskOptionsAreReadAsOnYARN(t *testing.T) {
	t.Setenv("SITE", "north")
	c := conf.New()
	c.Set("mapred.child.java.opts", "-Dignored=yes")
	c.Set("mapreduce.admin.map.child.java.opts", "-Dadmin=1")
	c.Set("mapreduce.map.java.opts", `-Xmx4g -Xss2m -XX:+UseG1GC -XX:MaxRAMPercentage=80 -Xloggc:<LOG_DIR>/gc "-Da=b c" -Dlib=$PWD/lib -Dsite={{SITE}}`)
	c.Set("mapred.child.env", "A=1, B=x,y,C=$A:{{SITE}},HERE=$PWD")
	c.Set("mapreduce.map.env.A", "2")
	options, err := readTaskOptions(c, report.Map, nil)
	if want := []string{"-Dadmin=1", "-Xss2m", "-Da=b c", "-Dlib=/w/lib", "-Dsite=north"}; err != nil || !slices.Equal(inFolder(options.java, "/w"), want) {
		t.Errorf("got %q and %v, want %q", options.java, err, want)
	}
	for _, want := range []string{"A=2", "B=x,y", "C=1:north", "HERE=/w"} {
		if got := options.environment("/w"); !slices.Contains(got, want) {
			t.Errorf("%q lacks %s", got, want)
		}
	}
}

func TestTaskOptionsThatNoShellWouldPassAreRefused(t *testing.T) {
	for _, text := range []string{`-Da='b`, `-Da=b; -Dc=d`} {
		c := conf.New()
		c.Set("mapreduce.reduce.java.opts", text)
		if _, err := readTaskOptions(c, report.Reduce, nil); failure.ReasonOf(err) != failure.InvalidJob {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestWorkersFitTheBudget(t *testing.T) {
	if got := workersWithin(roomForWorkers(512*mebibyte, 0), 4); got != 2 {
		t.Errorf("512 MiB hold %d workers, want 2", got)
	}
	for memory := int64(minMemory); memory < 64<<30; memory += memory / 7 {
		room := roomForWorkers(memory, 0)
		if (room > 0) != (memory >= minMemoryForWorkers) {
			t.Errorf("%d bytes leave %d for workers", memory, room)
		}
		workers := int64(workersWithin(room, 16))
		if heap := workerHeap(room/workers, false); room > 0 && (heap < 48*mebibyte || besideDriverHeap+workers*(heap+besideWorkerHeap) > memory) {
			t.Errorf("%d bytes give %d workers a heap of %d", memory, workers, heap)
		}
	}
}
