package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"go.uber.org/goleak"

	"github.com/lifeboat-mr/lifeboat/executor/internal/shuffle"
	"github.com/lifeboat-mr/lifeboat/internal/attempt"
	"github.com/lifeboat-mr/lifeboat/internal/attempt/scratch"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/report/monitor"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage/faulty"
	"github.com/lifeboat-mr/lifeboat/internal/storage/router"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A faultyDisk does to scratch files what faulty.FS does to a store.
type faultyDisk struct {
	fault     faulty.Fault
	at        int64
	ops, open atomic.Int64
	// bypassed counts the files that were to keep out of the page cache.
	bypassed atomic.Int64
}

func (d *faultyDisk) next(needsSpace bool) error {
	switch op := d.ops.Add(1) - 1; {
	case d.at == faulty.Never:
	case d.fault == faulty.DiskFull && (op == d.at || op > d.at && needsSpace):
		return fmt.Errorf("%w: %w", faulty.ErrInjected, syscall.ENOSPC)
	case op == d.at:
		return faulty.ErrInjected
	}
	return nil
}

func (d *faultyDisk) wrap(file scratch.File, err error) (scratch.File, error) {
	if err != nil {
		return nil, err
	}
	d.open.Add(1)
	return faultyFile{file, d}, nil
}

func (d *faultyDisk) Create(path string) (scratch.File, error) {
	if err := d.next(true); err != nil {
		return nil, err
	}
	return d.wrap(scratch.OS{}.Create(path))
}

func (d *faultyDisk) Open(path string) (scratch.File, int64, error) {
	if err := d.next(false); err != nil {
		return nil, 0, err
	}
	file, size, err := scratch.OS{}.Open(path)
	file, err = d.wrap(file, err)
	return file, size, err
}

func (d *faultyDisk) Remove(path string) error {
	if err := d.next(false); err != nil {
		return err
	}
	return scratch.OS{}.Remove(path)
}

type faultyFile struct {
	scratch.File
	disk *faultyDisk
}

// silentDamage is a further fault: a read that succeeds with a wrong bit.
const silentDamage faulty.Fault = -1

func (f faultyFile) ReadAt(data []byte, offset int64) (int, error) {
	n, err := f.File.ReadAt(data, offset)
	if fault := f.disk.next(false); fault != nil {
		if f.disk.fault != silentDamage {
			return 0, fault
		}
		data[n/2] ^= 0x10
	}
	return n, err
}

func (f faultyFile) WriteAt(data []byte, offset int64) (n int, err error) {
	if err = f.disk.next(true); err == nil {
		return f.File.WriteAt(data, offset)
	}
	if f.disk.fault == faulty.ShortWrite {
		n, _ = f.File.WriteAt(data[:len(data)/2], offset)
	}
	return n, err
}

func (f faultyFile) BypassCache() {
	f.disk.bypassed.Add(1)
	f.File.BypassCache()
}

func (f faultyFile) Close() error {
	f.disk.open.Add(-1)
	return errors.Join(f.File.Close(), f.disk.next(false))
}

// A sortJob spills, and merges in several passes.
type sortJob struct {
	t          *testing.T
	dir        string
	properties []string
	passesOn   bool
	want       string
}

func newSortJob(t *testing.T, lines int, passesOn bool, properties ...string) *sortJob {
	j := &sortJob{t: t, dir: t.TempDir(), properties: properties, passesOn: passesOn}
	const files = 3
	var texts [files]strings.Builder
	var want [2]strings.Builder
	for i := range files * lines {
		line := fmt.Sprintf("%07d%056d", i, 0)
		fmt.Fprintln(&texts[i%files], line)
		fmt.Fprint(&want[i%2], line, "\t\n")
	}
	for i := range texts {
		if err := os.WriteFile(filepath.Join(j.dir, fmt.Sprint("in", i)), []byte(texts[i].String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	j.want = want[0].String() + want[1].String()
	return j
}

func (j *sortJob) run(fault faulty.Fault, storeAt int, disk *faultyDisk) (storeOps int, counters report.Counters, err error) {
	c := conf.New()
	pairs := append([]string{
		conf.InputPaths, filepath.Join(j.dir, "in?"), conf.OutputPath, filepath.Join(j.dir, "out"), settings.ScratchProperty, filepath.Join(j.dir, "scratch"),
		conf.Reducers, "2", conf.MapParallelism, "1", conf.ReduceParallelism, "1", settings.DefaultCPUsProperty, "1",
		settings.MemoryProperty, "16384", "mapreduce.task.io.sort.factor", "2", settings.RunIDProperty, "run",
	}, j.properties...)
	for i := 0; i < len(pairs); i += 2 {
		c.Set(pairs[i], pairs[i+1])
	}
	a, err := attempt.New(c, slog.New(slog.DiscardHandler))
	if err != nil {
		j.t.Fatal(err)
	}
	ctx := monitor.With(context.Background(), a.Monitor)
	store, err := router.Open(a.Settings)
	if err != nil {
		j.t.Fatal(err)
	}
	defer store.Close()
	faultyStore := faulty.New(store, fault, storeAt)
	counters, err = Run(ctx, Spec{
		Attempt: a, FS: faultyStore, Disk: disk, PassesOn: j.passesOn,
		Order: shuffle.Order{Partition: func(key, _ []byte, _ int) int { return int(key[6] % 2) }},
		Map: func(t *Task, records *Records) error {
			for records.Next() {
				_ = t.Emit(records.Value, nil) // careless code must not hide a fault
			}
			return nil
		},
		Reduce: func(t *Task, groups *Groups) error {
			for groups.NextGroup() {
				_ = t.Emit(groups.First, []byte{})
			}
			return nil
		},
	})
	return len(faultyStore.Ops()), counters, err
}

// check demands the right output, or else a clear error and no output. It then
// clears the folder for the next run.
func (j *sortJob) check(what string, fault faulty.Fault, disk *faultyDisk, err error) {
	out := filepath.Join(j.dir, "out")
	first, _ := os.ReadFile(filepath.Join(out, "part-r-00000"))
	second, _ := os.ReadFile(filepath.Join(out, "part-r-00001"))
	_, missing := os.Stat(out)
	switch {
	case disk.open.Load() != 0:
		j.t.Errorf("%s: %d scratch files left open", what, disk.open.Load())
	case err == nil && string(first)+string(second) != j.want:
		j.t.Errorf("%s: succeeded with the wrong output", what)
	case err == nil:
	case !errors.Is(missing, fs.ErrNotExist):
		j.t.Errorf("%s: left output after %v", what, err)
	case fault == faulty.DiskFull && failure.ReasonOf(err) != failure.DiskFull:
		j.t.Errorf("%s: %q is not reported as a full disk", what, err)
	case !errors.Is(err, faulty.ErrInjected) && !strings.Contains(err.Error(), "damaged"):
		j.t.Errorf("%s: %q hides the cause", what, err)
	}
	for _, name := range []string{"out", "scratch"} {
		if err := os.RemoveAll(filepath.Join(j.dir, name)); err != nil {
			j.t.Fatal(err)
		}
	}
}

func TestEveryFailedOperationEndsInTheRightOutputOrNone(t *testing.T) {
	for name, variant := range map[string]struct {
		lines      int
		passesOn   bool
		properties []string
	}{
		"retrying":     {24, false, []string{"mapreduce.map.failures.maxpercent", "100", "mapreduce.reduce.failures.maxpercent", "100"}},
		"no retries":   {24, false, []string{"lifeboat.retry.policy", "BeforeStart", "mapreduce.map.failures.maxpercent", "100"}},
		"checkpointed": {24, false, []string{settings.ResumeProperty, "true", settings.DefaultCPUsProperty, "4"}},
		"compressed":   {24, false, []string{"mapreduce.map.output.compress", "true"}},
		"merged ahead": {1500, false, []string{settings.MemoryProperty, "2097152", settings.ResumeProperty, "true", settings.DefaultCPUsProperty, "4"}},
		"copied":       {1500, true, []string{settings.MemoryProperty, "2097152", settings.ResumeProperty, "true", settings.DefaultCPUsProperty, "2", "mapreduce.reduce.failures.maxpercent", "100"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j, clean := newSortJob(t, variant.lines, variant.passesOn, variant.properties...), &faultyDisk{at: faulty.Never}
			storeOps, counters, err := j.run(faulty.Error, faulty.Never, clean)
			if err != nil || counters[report.FrameworkGroup][report.SpilledRecords] == 0 {
				t.Fatalf("the clean run must succeed and spill: %v, %v", counters, err)
			}
			j.check("no fault", faulty.Error, clean, nil)
			t.Logf("%d store operations and %d scratch operations", storeOps, clean.ops.Load())
			for _, fault := range []faulty.Fault{faulty.Error, faulty.ShortWrite, faulty.DiskFull, silentDamage} {
				for op := 0; op < storeOps && fault != silentDamage; op++ {
					disk := &faultyDisk{at: faulty.Never}
					_, _, err := j.run(fault, op, disk)
					j.check(fmt.Sprintf("fault %d at store operation %d", fault, op), fault, disk, err)
				}
				for op := range clean.ops.Load() {
					disk := &faultyDisk{fault: fault, at: op}
					_, _, err := j.run(faulty.Error, faulty.Never, disk)
					j.check(fmt.Sprintf("fault %d at scratch operation %d", fault, op), fault, disk, err)
				}
			}
		})
	}
}

func TestOnlyInputPastTheBudgetBypassesThePageCacheAndSurvivesFaultsThere(t *testing.T) {
	const lines, inputBytes = 600_000, 3 * 600_000 * 64
	j := newSortJob(t, lines, true, settings.DefaultCPUsProperty, "2", "mapreduce.task.io.sort.factor", "100", settings.MemoryProperty, "")
	clean := func(memory int) *faultyDisk {
		disk := &faultyDisk{at: faulty.Never}
		j.properties[len(j.properties)-1] = fmt.Sprint(memory)
		_, counters, err := j.run(faulty.Error, faulty.Never, disk)
		if err != nil || counters[report.FrameworkGroup][report.SpilledRecords] == 0 {
			t.Fatalf("the clean run must succeed and spill: %v, %v", counters, err)
		}
		j.check("no fault", faulty.Error, disk, nil)
		return disk
	}
	if files := clean(inputBytes).bypassed.Load(); files != 0 {
		t.Errorf("%d files bypassed the cache, though the input fits the budget", files)
	}
	// One file is written, and then read in several places.
	disk := clean(inputBytes - 1)
	if files := disk.bypassed.Load(); files < 3 {
		t.Errorf("only %d files bypassed the cache", files)
	}
	for _, fault := range []faulty.Fault{faulty.ShortWrite, faulty.DiskFull, silentDamage} {
		// The first is a write and the second a read.
		for _, op := range []int64{10, disk.ops.Load() - 30} {
			disk := &faultyDisk{fault: fault, at: op}
			_, _, err := j.run(faulty.Error, faulty.Never, disk)
			j.check(fmt.Sprintf("fault %d at scratch operation %d", fault, op), fault, disk, err)
		}
	}
}
