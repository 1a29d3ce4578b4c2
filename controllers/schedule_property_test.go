package controllers

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
)

// Each case runs one daily schedule for more than a year. The operator is down for
// hours or weeks, crashes between any two writes, and is replaced by leaders whose
// caches are days old. Meanwhile jobs fail, overrun and expire, and the spec is edited.
//
// The oracle is the calendar and not the timetable: each date must get one job.
func TestEveryDueTimeGetsOneJob(t *testing.T) {
	const days = 400
	for seed := range uint64(15) {
		missed := []v1alpha1.MissedPolicy{v1alpha1.MissedAll, v1alpha1.MissedLatest, v1alpha1.MissedNone}[seed%3]
		t.Run(fmt.Sprint(missed, seed), func(t *testing.T) {
			t.Parallel()
			y := newHardYear(t, seed, missed)
			first := y.now
			for y.now.Before(first.AddDate(0, 0, days)) {
				y.step()
			}
			y.catchUp()

			jobsOn := map[string]int{}
			for name, count := range y.created {
				at, err := time.Parse("etl-20060102-1504", name)
				if err != nil {
					t.Fatal(err)
				}
				jobsOn[at.In(y.zone).Format(time.DateOnly)] += count
			}
			var without int64
			for noon := first.Add(12 * time.Hour); noon.Before(y.now); noon = noon.AddDate(0, 0, 1) {
				if date := noon.Format(time.DateOnly); jobsOn[date] > 1 {
					t.Errorf("%s has had %d jobs", date, jobsOn[date])
				} else if jobsOn[date] == 0 {
					without++
				}
			}
			if status := y.schedule.Status; without != status.Skipped || missed == v1alpha1.MissedAll && without > 0 || len(y.created) < days/10 {
				t.Errorf("%d dates had a job, %d had none, and %d are counted as skipped", len(y.created), without, status.Skipped)
			}
			if spec := y.schedule.Spec; len(y.jobs) > int(*spec.SuccessfulJobsHistoryLimit+*spec.FailedJobsHistoryLimit) {
				t.Errorf("%d jobs are left", len(y.jobs))
			}
		})
	}
}

// A hardYear is a scheduleWorld in which things go wrong at random.
type hardYear struct {
	*scheduleWorld
	random *rand.Rand
	zone   *time.Location
	// old holds states that a lagging cache may still show.
	old []*snapshot
}

func newHardYear(t rapid.TB, seed uint64, missed v1alpha1.MissedPolicy) *hardYear {
	// Each time is one that its zone skips or repeats.
	times := [][2]string{
		{"30 2 * * *", "Europe/Berlin"}, {"30 1 * * *", "America/New_York"}, {"0 0 * * *", "America/Havana"},
		{"30 23 * * *", "America/Nuuk"}, {"15 2 * * *", "Australia/Lord_Howe"},
	}
	spec, chosen := nightlySpec(missed), times[seed%uint64(len(times))]
	spec.Schedule, spec.TimeZone = chosen[0], chosen[1]
	zone, err := time.LoadLocation(spec.TimeZone)
	if err != nil {
		t.Fatal(err)
	}
	start := time.Date(2025+int(seed), 1, 10, 0, 0, 0, 0, zone)
	return &hardYear{scheduleWorld: newScheduleWorld(t, start, spec), random: rand.New(rand.NewPCG(seed, 0)), zone: zone}
}

func (y *hardYear) oneIn(n int) bool { return y.random.IntN(n) == 0 }

func (y *hardYear) step() {
	switch next := y.schedule.Status.NextScheduleTime; {
	case y.oneIn(100):
		y.now = y.now.Add(time.Duration(y.random.IntN(14*24)) * time.Hour)
	case next != nil && next.After(y.now) && y.oneIn(2):
		y.now = next.Time
	default:
		y.now = y.now.Add(time.Duration(y.random.IntN(8*3600)) * time.Second)
	}
	if y.oneIn(15) {
		y.edit(func(spec *v1alpha1.MapReduceScheduleSpec) {
			spec.Suspend = y.oneIn(5)
			spec.Concurrency = 1 + y.random.Int32N(3)
			spec.SuccessfulJobsHistoryLimit, spec.FailedJobsHistoryLimit = new(y.random.Int32N(3)), new(y.random.Int32N(2))
			// The template is sometimes broken, and the expression is sometimes spelt another way.
			spec.JobTemplate.Spec.Rerun = []string{"a", "b", "c", "@{%F}", "@{"}[y.random.IntN(5)]
			spec.Schedule = spec.Schedule[:len(spec.Schedule)-1] + []string{"*", "?"}[y.random.IntN(2)]
		})
	}
	for range 1 + y.random.IntN(3) {
		y.old = append(y.old[max(0, len(y.old)-20):], y.copy())
		cache := y.copy()
		if y.oneIn(4) {
			// The two kinds are watched apart, so each lags by its own amount.
			cache = &snapshot{y.old[y.random.IntN(len(y.old))].schedule, y.old[y.random.IntN(len(y.old))].jobs}
		}
		if y.oneIn(5) {
			y.crashAt = y.writes + 1 + y.random.IntN(2)
		}
		y.pass(cache)
		if y.oneIn(2) {
			y.finish([]v1alpha1.Phase{v1alpha1.PhaseSucceeded, v1alpha1.PhaseFailed}[y.random.IntN(2)])
		}
		if y.oneIn(3) {
			y.expire(cache)
		}
	}
	// A cache is current again before the clock moves on, and with it concurrency must hold.
	before := len(y.running())
	if y.pass(y.copy()); len(y.running()) > max(before, int(y.schedule.Spec.Concurrency)) {
		y.t.Fatalf("at %v these run: %v", y.now, y.running())
	}
}

// catchUp mends the schedule, goes to the end of the day, and lets all jobs finish.
func (y *hardYear) catchUp() {
	local := y.now.In(y.zone)
	y.now = time.Date(local.Year(), local.Month(), local.Day(), 23, 59, 59, 0, y.zone)
	y.edit(func(spec *v1alpha1.MapReduceScheduleSpec) { spec.Suspend, spec.JobTemplate.Spec.Rerun = false, "" })
	for len(y.settle().running()) > 0 {
		y.finish(v1alpha1.PhaseSucceeded)
	}
}
