package commit_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/settings/settingstest"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit"
	"github.com/lifeboat-mr/lifeboat/internal/storage/commit/committest"
	"github.com/lifeboat-mr/lifeboat/internal/storage/faulty"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
	"github.com/lifeboat-mr/lifeboat/internal/storage/storetest"
)

var (
	must       = storetest.Must
	wantReason = storetest.WantReason
)

func newJob(t *testing.T) committest.Job {
	fs, err := router.Open(settingstest.Read(t, conf.New()))
	must(t, err)
	return committest.Job{FS: fs, Output: local.Path(t.TempDir()).Join("out"), Run: "run", Attempt: 1}
}

func TestContract(t *testing.T) {
	j := newJob(t)
	committest.Contract(t, j.FS, j.Output.Dir(), committest.Faults...)
}

// The fixture holds what version 1 leaves behind: a published output, and the
// staging of a Replace that was killed between its two renames.
func TestFixtureOfVersion1(t *testing.T) {
	j := newJob(t)
	must(t, os.CopyFS(j.Output.Dir().Name, os.DirFS("testdata/v1")))
	root := j.Output.Dir()
	j.Run, j.Resource, j.Attempt = "fixture-run", "fixture-resource", 2

	j.Output = root.Join("published", "out")
	if err := j.Do(t); !errors.Is(err, commit.ErrAlreadyWhole) {
		t.Errorf("the marker was not recognised: %v", err)
	}

	j.Output = root.Join("interrupted", "out")
	wantReason(t, j.Do(t), failure.OutputExists)
	j.WantOnly(t, map[string]string{"part-00000": "old\n", "_SUCCESS": ""})
}

func TestEverythingIsSyncedOnceAndBeforeItCounts(t *testing.T) {
	j := newJob(t)
	root := j.Output.Dir()
	fs := faulty.New(j.FS, faulty.Error, faulty.Never)
	j.FS, j.Output = fs, root.Join("new", "out")
	staging, err := j.Stage(t)
	must(t, err)
	must(t, os.WriteFile(staging.Dir().Join("side").Name, []byte("by a script"), 0o644))
	must(t, staging.Publish(t.Context()))

	got := slices.DeleteFunc(slices.Clone(fs.Ops()), func(op string) bool {
		return !strings.HasPrefix(op, "sync") && op != "rename "+staging.Dir().String()
	})
	want := []string{
		"sync " + staging.Dir().Join("side").String(), "sync " + staging.Dir().String(),
		"rename " + staging.Dir().String(), "sync " + j.Output.Dir().String(), "sync " + root.String(),
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestStagingIsHiddenFromGlobsAndHive(t *testing.T) {
	j := newJob(t)
	j.Output, j.Run = j.Output.Dir().Join("day=2026-12-24"), "a=b/c:d"
	staging, err := j.Stage(t)
	must(t, err)
	name, _ := staging.Dir().Rel(j.Output.Dir())
	if !strings.HasPrefix(name, ".lifeboat-") || !strings.HasSuffix(name, "/.new") || strings.Contains(name, "=") {
		t.Errorf("staged in %s", name)
	}
	must(t, staging.Publish(t.Context()))
	if err := j.Retry().Do(t); !errors.Is(err, commit.ErrAlreadyWhole) {
		t.Errorf("the retry gave %v", err)
	}
}

func TestFoldersFollowTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	j := newJob(t)
	must(t, j.Do(t))
	for path, want := range map[storage.Path]os.FileMode{j.Output: 0o750, j.Output.Join("part-00000"): 0o640} {
		if info, err := os.Stat(path.Name); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v; want mode %o", path, info.Mode(), err, want)
		}
	}
}

func TestDamagedStagingIsNotPublished(t *testing.T) {
	for name, damage := range map[string]func(part string) error{
		"removed":   os.Remove,
		"cut short": func(part string) error { return os.Truncate(part, 1) },
	} {
		j := newJob(t)
		staging, err := j.Stage(t)
		must(t, err)
		must(t, damage(staging.Dir().Join("part-00001").Name))
		if err := staging.Publish(t.Context()); err == nil || !strings.Contains(err.Error(), "part-00001") {
			t.Errorf("a part was %s, and Publish gave %v", name, err)
		}
		j.WantOnly(t, nil)
	}
}

func TestPartWithAHoleIsNotKept(t *testing.T) {
	j := newJob(t)
	counter := faulty.New(j.FS, faulty.Error, faulty.Never)
	counted := j
	counted.FS, counted.Output = counter, local.Path(t.TempDir()).Join("out")
	must(t, counted.Do(t))
	firstWrite := slices.IndexFunc(counter.Ops(), func(op string) bool { return strings.HasPrefix(op, "write") })

	for fault, want := range map[faulty.Fault]failure.Reason{faulty.ShortWrite: failure.Unknown, faulty.DiskFull: failure.DiskFull} {
		injected := j
		injected.FS = faulty.New(j.FS, fault, firstWrite)
		staging, err := injected.Begin(t)
		must(t, err)
		part, err := staging.CreatePart(t.Context(), "part-00000")
		must(t, err)
		fmt.Fprint(part, "a careless caller")
		fmt.Fprint(part, " ignores errors")
		wantReason(t, part.Keep(), want)
		must(t, staging.Abort(t.Context()))
		j.WantOnly(t, nil)
	}
}

func TestCancelledAttemptTidiesUp(t *testing.T) {
	j := newJob(t)
	staging, err := j.Stage(t)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := staging.Publish(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("Publish gave %v", err)
	}
	j.WantOnly(t, nil)
}

func TestBadPartNames(t *testing.T) {
	staging, err := newJob(t).Begin(t)
	must(t, err)
	for _, name := range []string{"", ".", "../escape", "/root", "a//b", "_SUCCESS", "_lifeboat.v1.other"} {
		_, err := staging.CreatePart(t.Context(), name)
		wantReason(t, err, failure.InvalidJob)
	}
}

func TestSuccessFileCanBeTurnedOff(t *testing.T) {
	j := newJob(t)
	j.Properties = map[string]string{"mapreduce.fileoutputcommitter.marksuccessfuljobs": "false"}
	must(t, j.Do(t))
	want := j.Whole()
	delete(want, "_SUCCESS")
	if err := j.Retry().Do(t); !errors.Is(err, commit.ErrAlreadyWhole) {
		t.Errorf("the retry gave %v", err)
	}
	j.WantOnly(t, want)
}

func TestProbeDisturbsNothing(t *testing.T) {
	j := newJob(t)
	root := j.Output.Dir()
	j.Output = root.Join("new", "out")
	must(t, j.Probe(t))
	if left := storetest.Names(t, j.FS, root); left != nil {
		t.Errorf("the probe left %q", left)
	}
	staging, err := j.Stage(t)
	must(t, err)
	must(t, j.Retry().Probe(t))
	must(t, staging.Publish(t.Context()))
	j.WantOnly(t, j.Whole())
}

func TestLoserWithSkipIfCompleteSucceeds(t *testing.T) {
	j := newJob(t)
	staging, err := j.Rival("slow", "SkipIfComplete").Stage(t)
	must(t, err)
	must(t, j.Do(t))
	must(t, staging.Publish(t.Context()))
	j.WantOnly(t, j.Whole())
}

func TestPathGuards(t *testing.T) {
	for name, c := range map[string]struct {
		policy, output, persistent string
		inputs                     []string
		want                       string // in the refusal, or empty for none
	}{
		"root":                   {output: "/", want: "root"},
		"below a file":           {output: "logs/day/a/out", want: "which is a file"},
		"a file":                 {policy: "Replace", output: "logs/day/a", want: "as a file"},
		"an empty folder":        {output: "empty", want: "already exists"},
		"replace an empty one":   {policy: "Replace", output: "empty"},
		"the input":              {policy: "Replace", output: "logs/day", inputs: []string{"logs/day"}, want: "overlaps"},
		"above an input":         {policy: "Replace", output: "logs/day", inputs: []string{"logs/day/a"}, want: "overlaps"},
		"inside an input":        {policy: "Replace", output: "logs/day/new", inputs: []string{"logs"}, want: "overlaps"},
		"matched by a glob":      {policy: "Replace", output: "logs/day", inputs: []string{"l*/d?y/*"}, want: "overlaps"},
		"input through a link":   {policy: "Replace", output: "logs/day", inputs: []string{"link/day"}, want: "overlaps"},
		"output through a link":  {policy: "Replace", output: "link/day", inputs: []string{"logs/day"}, want: "overlaps"},
		"beside an input":        {policy: "Replace", output: "logs/day", inputs: []string{"logs/day2", "logs/["}},
		"foreign subfolders":     {policy: "Replace", output: "logs", want: "which Lifeboat did not write"},
		"a link":                 {policy: "Replace", output: "daylink", want: "symbolic link"},
		"on a volume":            {output: "link/new/out", persistent: "empty, logs"},
		"off the volumes":        {output: "logs2/out", persistent: "logs", want: "would vanish"},
		"linked off the volumes": {output: "logs/away/out", persistent: "logs", want: "would vanish"},
		"no volume":              {output: "logs/out", persistent: " ", want: "none is mounted"},
		"the volume itself":      {output: "empty", persistent: "empty", want: "mount point"},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t)
			root := j.Output.Dir()
			t.Chdir(root.Name)
			storetest.Write(t, j.FS, root, map[string]string{"logs/day/a": "data", "logs/day2/b": "data"})
			must(t, errors.Join(os.Mkdir("empty", 0o755), os.Symlink("logs", "link"), os.Symlink("logs/day", "daylink"),
				os.Symlink("../empty", "logs/away")))
			before := storetest.Tree(t, j.FS, root)

			j.Policy = c.policy
			j.Output, _ = j.FS.Resolve(c.output)
			for _, input := range c.inputs {
				j.Inputs = append(j.Inputs, root.Join(input))
			}
			if c.persistent != "" {
				var folders []string
				for _, folder := range strings.Fields(strings.ReplaceAll(c.persistent, ",", "")) {
					folders = append(folders, root.Join(folder).Name)
				}
				j.Properties = map[string]string{settings.PersistentPathsProperty: strings.Join(folders, ", ")}
			}
			if c.want == "" {
				must(t, j.Do(t))
				return
			}
			for _, err := range []error{j.Probe(t), j.Do(t)} {
				if err == nil || !strings.Contains(err.Error(), c.want) || !failure.ReasonOf(err).Permanent() {
					t.Errorf("got %v, want a refusal with %q", err, c.want)
				}
			}
			if after := storetest.Tree(t, j.FS, root); !maps.Equal(after, before) {
				t.Errorf("the files changed to %q", after)
			}
		})
	}
}

func TestReplaceTakesOnlyItsOwnSubfolders(t *testing.T) {
	j := newJob(t)
	staging, err := j.Stage(t)
	must(t, err)
	must(t, committest.WritePart(t.Context(), staging, "_logs/skip/m-0", "bad record"))
	must(t, staging.Publish(t.Context()))
	must(t, j.Rival("second", "Replace").Do(t))

	added, later := j.Output.Join("added").Name, time.Now().Add(time.Minute)
	must(t, errors.Join(os.Mkdir(added, 0o755), os.Chtimes(added, later, later)))
	wantReason(t, j.Rival("third", "Replace").Do(t), failure.InvalidJob)
}

func TestReplaceSparesWhatArrivedMeanwhile(t *testing.T) {
	j := newJob(t)
	must(t, j.Do(t))
	staging, err := j.Rival("second", "Replace").Stage(t)
	must(t, err)
	storetest.Write(t, j.FS, j.Output, map[string]string{"late": "someone's"})
	wantReason(t, staging.Publish(t.Context()), failure.OutputExists)
	want := j.Whole()
	want["late"] = "someone's"
	j.WantOnly(t, want)
}

// A successor may itself be killed while it undoes a swap.
func TestRecoveryOfASwapSurvivesFaults(t *testing.T) {
	j := newJob(t)
	j.Run, j.Resource, j.Attempt, j.Policy = "fixture-run", "fixture-resource", 2, "Replace"
	prepare := func(j committest.Job) { must(t, os.CopyFS(j.Output.Dir().Name, os.DirFS("testdata/v1/interrupted"))) }
	committest.Sweep(t, j, committest.Faults, prepare, func(j committest.Job, _ faulty.Fault, _ error) {
		if staging, err := j.Retry().Begin(t); err == nil {
			must(t, staging.Abort(t.Context()))
		}
		j.WantOnly(t, map[string]string{"part-00000": "old\n", "_SUCCESS": ""}, j.Whole())
	})
}
