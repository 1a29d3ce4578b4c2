//go:build linux && hadoop

package sweep

import (
	"bytes"
	cryptorand "crypto/rand"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
	"github.com/lifeboat-mr/lifeboat/test/internal/disks"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

const (
	// The input is a file of three splits, and two of one split each.
	splitSize, wordsPerSplit = 24 << 10, 24 << 10 / len("w00000\n")
	// hangLimit is far more than any trial needs on a slow machine.
	hangLimit = 5 * time.Minute
)

// A trial is one word count that meets one fault.
type trial struct {
	*testing.T
	*rand.Rand
	world *world
	road  road
	store *store
	// scratch holds the spills. data holds the input and output of a local trial.
	scratch, data disks.Disk
	// dir holds the folders "in" and "out".
	dir     storage.Path
	confDir string

	policy   string
	reducers int
	runID    string
	options  []string

	input map[string]string
	// right holds each result that a job could rightly give, and old is what the
	// output held before. A result is the part files in order, with a | after each.
	right []string
	old   string
}

func (w *world) newTrial(t *testing.T, r road, random *rand.Rand) *trial {
	x := &trial{
		T: t, Rand: random, world: w, road: r, store: w.store(t, r.store), confDir: t.TempDir(),
		policy: "ErrorIfExists", reducers: 2, runID: "first",
	}
	scratchSize := 4 << 20
	if jarMemory[r.program] != "" {
		scratchSize = 128 << 20
	}
	x.scratch, x.data = disks.Mount(t, t.TempDir(), scratchSize), disks.Mount(t, t.TempDir(), 2<<20)
	name := "/" + cryptorand.Text()
	if r.store == "local" {
		name = x.data.Dir + name
	}
	var err error
	x.dir, err = x.store.fs.Resolve(x.store.root + name)
	must(t, err)
	t.Cleanup(func() { _ = x.store.fs.RemoveAll(w.t.Context(), x.dir) })
	x.input = map[string]string{"large": x.words(3 * wordsPerSplit), "a": x.words(wordsPerSplit / 2), "b": x.words(10)}
	storetest.Write(t, x.store.fs, x.dir.Join("in"), x.input)
	x.right = []string{x.count()}
	x.configure(x.store.site)
	return x
}

func (x *trial) configure(site servers.Site) {
	for name, content := range site.Files() {
		must(x, os.WriteFile(filepath.Join(x.confDir, name), []byte(content.XML()), 0o644))
	}
}

func (x *trial) words(n int) string {
	var text strings.Builder
	for range n {
		fmt.Fprintf(&text, "w%05d\n", x.IntN(20_000))
	}
	return text.String()
}

// count is the model: the counts of the input's words, dealt as Hadoop hashes a Text.
func (x *trial) count() string {
	counts := map[string]int{}
	for _, text := range x.input {
		for word := range strings.FieldsSeq(text) {
			counts[word]++
		}
	}
	parts := make([][]byte, x.reducers)
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		hash := int32(1)
		for _, b := range []byte(word) {
			hash = 31*hash + int32(b)
		}
		part := &parts[int(hash&math.MaxInt32)%x.reducers]
		*part = fmt.Appendf(*part, "%s\t%d\n", word, counts[word])
	}
	return string(bytes.Join(parts, []byte("|"))) + "|"
}

func pick[T any](x *trial, choices ...T) T { return choices[x.IntN(len(choices))] }

// vary chooses everything but the road and the fault.
func (x *trial) vary() {
	x.configure(x.store.site.With(impatient))
	x.policy = pick(x, "ErrorIfExists", "SkipIfComplete", "Replace")
	if x.road.store == "s3" && x.policy == "Replace" {
		x.policy = "ErrorIfExists"
	}
	// Under the other policies an old output ends the job before any fault can matter.
	if x.IntN(10) < map[bool]int{true: 8, false: 1}[x.policy == "Replace"] {
		x.old = "last night's|"
		storetest.Write(x, x.store.fs, x.dir.Join("out"), map[string]string{"part-00000": "last night's", "_SUCCESS": ""})
	}
	percent := pick(x, "0", "50", "100")
	x.options = []string{
		"-D", "mapreduce.map.failures.maxpercent=" + percent, "-D", "mapreduce.reduce.failures.maxpercent=" + percent,
		"-D", "mapreduce.map.maxattempts=" + pick(x, "1", "2"), "-D", "mapreduce.reduce.maxattempts=" + pick(x, "1", "2"),
		"-D", "lifeboat.resume=" + pick(x, "true", "false"), "-D", "lifeboat.output.marker=" + pick(x, "File", "Auto"),
		"--map-parallelism", pick(x, "1", "2"),
	}
	if jarMemory[x.road.program] == "" {
		x.options = append(x.options, "--memory", pick(x, "1Mi", "128Mi"))
	}
}

// A job is one attempt, running in the background.
type job struct {
	*exec.Cmd
	log   bytes.Buffer
	ended chan struct{}
	err   error
}

func (x *trial) start(attempt int) *job {
	in, out := x.store.jobRoot+x.dir.Name+"/in", x.store.jobRoot+x.dir.Name+"/out"
	flags := append([]string{
		"--run-id", x.runID, "--scratch", x.scratch.Dir, "--output-policy", x.policy,
		"-D", "lifeboat.resource.id=sweep", "-D", fmt.Sprint("lifeboat.attempt=", attempt),
		"-D", fmt.Sprint("mapreduce.job.reduces=", x.reducers),
		"-D", fmt.Sprint("mapreduce.input.fileinputformat.split.maxsize=", splitSize), "-D", "mapreduce.job.maps=4",
	}, x.options...)
	var args []string
	switch x.road.program {
	case "builtin":
		args = slices.Concat([]string{"builtin"}, flags, []string{"wordcount", in, out})
	case "jar", "small jar":
		args = slices.Concat([]string{"jar", "--memory", jarMemory[x.road.program], "-Dlifeboat.java.opts=" + servers.QuickJVM}, flags, []string{x.world.examples, "wordcount", in, out})
	default:
		// With so small a buffer, the mapper itself needs room on the scratch disk.
		args = slices.Concat([]string{"streaming"}, flags, []string{
			"-input", in, "-output", out, "-cmdenv", "LC_ALL=C", "-mapper", "sort -S 100K",
			"-reducer", `sh -c 'uniq -c | awk "{print \$2 \"\t\" \$1}"'`,
		})
	}
	j := &job{Cmd: lifeboat.Command(x, args...), ended: make(chan struct{})}
	j.Env = append(j.Env, "HADOOP_CONF_DIR="+x.confDir, "LIFEBOAT_HADOOP_CLASSPATH="+x.world.classPath, "LIFEBOAT_CACHE_DIR="+x.world.sharedClasses)
	j.Dir, j.Stderr, j.WaitDelay = x.confDir, &j.log, time.Second
	must(x, j.Start())
	hung := time.AfterFunc(hangLimit, func() {
		x.Errorf("attempt %d hangs", attempt)
		_ = j.Process.Kill()
	})
	go func() {
		j.err = j.Wait()
		hung.Stop()
		close(j.ended)
	}()
	return j
}

func (j *job) wait() { <-j.ended }

// waitAtMost returns early if the job ends.
func (j *job) waitAtMost(d time.Duration) {
	select {
	case <-j.ended:
	case <-time.After(d):
	}
}

// run lets the fault strike at a seeded share of a clean run's duration. After a
// failure, the next attempt is judged too, since it builds on what was left.
func (x *trial) run(f fault, duration time.Duration) (outcome string) {
	j := x.start(1)
	j.waitAtMost(time.Duration(x.Float64() * float64(duration)))
	f.strike(x, j, duration)
	j.wait()
	if x.judge(j, f.mayHideSuccess); j.err == nil {
		return "succeeded"
	}
	if x.old != "" && x.policy == "ErrorIfExists" {
		return "refused, since the output exists"
	}
	retry := x.start(3)
	retry.wait()
	x.judge(retry, true)
	if retry.err == nil {
		return "failed, and a retry succeeded"
	}
	x.Logf("the retry failed:\n%s", &retry.log)
	return "failed, and so did a retry"
}

// output returns "" for none. In a bucket, parts appear before _SUCCESS and do not
// count without it.
func (x *trial) output() string {
	files := storetest.Tree(x, x.store.fs, x.dir.Join("out"))
	if _, marked := files["_SUCCESS"]; !marked && (len(files) == 0 || x.road.store == "s3") {
		return ""
	} else if !marked {
		return "parts with no _SUCCESS"
	}
	var result strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name[0] != '_' && name[0] != '.' {
			result.WriteString(files[name] + "|")
		}
	}
	return result.String()
}

// judge applies the rule. If mayHideSuccess is set, a job may also fail with the right
// bytes in place, because it was killed or cut off between publishing and exiting.
func (x *trial) judge(j *job, mayHideSuccess bool) {
	var allowed []string
	switch {
	case x.old != "" && x.policy == "SkipIfComplete":
		allowed = []string{x.old}
	case x.old != "" && x.policy == "ErrorIfExists":
		if j.err != nil {
			allowed = []string{x.old}
		}
	case j.err == nil:
		allowed = x.right
	case mayHideSuccess:
		allowed = append([]string{x.old, ""}, x.right...)
	default:
		allowed = []string{x.old, ""}
	}
	if got := x.output(); !slices.Contains(allowed, got) {
		x.Fatalf("%q\nended with %v and left %d bytes, %.60q; the right ones are %d\n%s", j.Args, j.err, len(got), got, len(x.right[0]), &j.log)
	}
}
